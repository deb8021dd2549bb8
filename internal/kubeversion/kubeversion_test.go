package kubeversion

import "testing"

func TestNarrows(t *testing.T) {
	for _, tc := range []struct {
		before, after string
		want          bool
	}{
		{"", ">=1.31.0-0", true},
		{">=1.25.0-0", "", false},
		{">=1.25.0-0", ">= 1.25", false},
		{">=1.25.3", ">=1.25.4", true},
		{">=1.25.0", ">=1.22.0 <1.33.0", true},
		{"1.25 - 1.30", "^1.20", false},
	} {
		if got := Narrows(tc.before, tc.after); got != tc.want {
			t.Errorf("from %q to %q: got %v", tc.before, tc.after, got)
		}
	}
}

func TestAVendorsSuffixIsNoPreRelease(t *testing.T) {
	if !Accepts(">=1.30.0", "v1.30.2-eks-1") || Accepts(">=1.30.0", "1.29") {
		t.Error("the range is misjudged")
	}
}
