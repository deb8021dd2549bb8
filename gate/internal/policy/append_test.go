package policy

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/diff"
)

func entry(reason string, subjects ...string) []Entry {
	return []Entry{{Rule: diff.Deprecated, Subjects: subjects, Acceptance: diff.Acceptance{Reason: reason}}}
}

const (
	oldEntry = "- {rule: kind-added,   subject: x, reason: 'y'} # why\n"
	newEntry = "  - rule: deprecated\n    subject: a:B.c\n    reason: fine\n"
)

var layouts = []struct{ name, before, after string }{
	{"empty", "", "accept:\n" + newEntry},
	{"only a comment", "# note", "# note\naccept:\n" + newEntry},
	{"no list", "# top\n\ndocs:   all # why\n", "# top\n\ndocs:   all # why\naccept:\n" + newEntry},
	{"no value", "accept: # none yet\n\n# next\ndocs: all\n", "accept: # none yet\n" + newEntry + "\n# next\ndocs: all\n"},
	{"empty list", "accept: [] # none yet\n\ndocs: all\n", "accept: # none yet\n" + newEntry + "\ndocs: all\n"},
	{"list", "accept:\n  " + oldEntry + "  # more\n\n# next\ndocs: all\n", "accept:\n  " + oldEntry + "  # more\n" + newEntry + "\n# next\ndocs: all\n"},
	{"list at the margin", "accept:\n" + oldEntry, "accept:\n" + oldEntry + "- rule: deprecated\n  subject: a:B.c\n  reason: fine\n"},
	{"end marker", "---\ndocs: all\n...\n", "---\ndocs: all\naccept:\n" + newEntry + "...\n"},
	{"CRLF", "docs: all\r\n", "docs: all\r\naccept:\r\n" + strings.ReplaceAll(newEntry, "\n", "\r\n")},
	{"BOM", "\ufeffdocs: all\n", "docs: all\naccept:\n" + newEntry},
	{"JSON", `{"docs": "all"}`, "\"docs\": \"all\"\naccept:\n" + newEntry},
	{
		"flow list", "# top\naccept: [{rule: kind-added, subject: x, reason: z}] # why\n",
		"# top\naccept: # why\n  - {rule: kind-added, subject: x, reason: z}\n" + newEntry,
	},
}

func TestAppendKeepsTheFile(t *testing.T) {
	for _, test := range layouts {
		got, err := withEntries("p", []byte(test.before), entry("fine", "a:B.c"))
		if d := cmp.Diff(test.after, string(got)); err != nil || d != "" {
			t.Errorf("%s: %v\n%s", test.name, err, d)
		}
	}
}

func TestAppendedTextStaysText(t *testing.T) {
	hostile := []string{"*.x", "", "a: b", "# c", "x\nfail-on: never", "null", "200", "\x1b[31m", "é", "- a", " a "}
	got := must(parse("p", must(withEntries("p", nil, entry("yes\n- no: 'x'", hostile...)))))
	if d := cmp.Diff(&Policy{Path: "p", Accept: entry("yes\n- no: 'x'", hostile...)}, got, ignoreLines); d != "" {
		t.Error(d)
	}
}

func FuzzAppend(f *testing.F) {
	for _, test := range layouts {
		f.Add(test.before, "a:B.c")
	}
	f.Add(string(must(os.ReadFile(storedPolicy))), "*")
	f.Fuzz(func(t *testing.T, text, subject string) {
		edited, err := withEntries("p", []byte(text), entry("fine", subject))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "p:") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		before, after := must(parse("p", []byte(text))), must(parse("p", edited))
		if n := len(before.Accept); len(after.Accept) != n+1 || !slices.Equal(after.Accept[n].Subjects, []string{subject}) {
			t.Fatalf("%q became %q", text, edited)
		}
	})
}
