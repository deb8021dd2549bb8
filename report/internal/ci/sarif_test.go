package ci

import "testing"

func TestFileURI(t *testing.T) {
	for file, want := range map[string]string{"a b/é#.py": "a%20b/%C3%A9%23.py", "git:v1:api.yaml": "git%3Av1%3Aapi.yaml"} {
		if got := fileURI(file); got != want {
			t.Errorf("fileURI(%q) = %q, want %q", file, got, want)
		}
	}
}
