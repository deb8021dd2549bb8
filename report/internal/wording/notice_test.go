package wording

import (
	"strings"
	"testing"
)

func TestNotice(t *testing.T) {
	for notice, want := range map[string]string{
		"acl is deprecated. Use BucketAcl instead.":                            "Deprecated. Use BucketAcl instead.",
		"s3.BucketV2 has been deprecated in favor of s3.Bucket":                "Deprecated in favor of s3.Bucket.",
		"!> **WARNING:** _This resource is deprecated and will go._ [See](a).": "Deprecated and will go. See (a).",
		"The annotation on this field is deprecated.":                          "Deprecated: “The annotation on this field is deprecated.”",
		"Use `rules[0]` (or [none]).":                                          "Deprecated: “Use `rules[0]` (or [none]).”",
		"Bytes to keep > Deprecated: Use size. > It will go.":                  "Deprecated: “Use size. It will go.”",
		"example.com/v1beta2 Kiln is deprecated, upgrade to v1":                "Deprecated, upgrade to v1.",
		"Version v1beta2 of the Kiln API is deprecated. Use v1.":               "Deprecated. Use v1.",
		"The old API is deprecated.":                                           "Deprecated: “The old API is deprecated.”",
		"This part of the kiln is deprecated.":                                 "Deprecated: “This part of the kiln is deprecated.”",
		"**Note:**":                                                            "Deprecated.",

		`See [it](https://example.com/a_(b) "Title"), [this](#top).`: "Deprecated: “See it (https://example.com/a_(b)), this.”",
		"[https://example.com/a](https://example.com/a)":             "Deprecated: “https://example.com/a”",
		strings.Repeat("Old. ", 90) + "See https://example.com/a":    "Deprecated: “" + strings.Repeat("Old. ", 80) + "… https://example.com/a”",
	} {
		if got := deprecation(notice).Alone.String(); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", notice, got, want)
		}
	}
}
