package changelog

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report"
)

func step(from, to string, changes ...diff.Change) *diff.Result {
	r := &diff.Result{Old: diff.Release{Version: from}, New: diff.Release{Version: to}}
	r.SetChanges(changes)
	return r
}

func alone(r *diff.Result) *report.Document { return &report.Document{Comparisons: []*diff.Result{r}} }

const block = beginMark + "\n\n**No API changes.**\n\n" + endMark + "\n"

// In a page, ⟦ and ⟧ enclose what an update to 1.2.0 adds, and @ stands for the block.
var pages = map[string]string{
	"no file":             "⟦# Changelog\n\n## [1.2.0]\n\n@⟧",
	"no final line break": "# Log⟦\n\n## [1.2.0]\n\n@⟧",
	"below Unreleased":    "# Log\n\n## [Unreleased]\n\n- mine  \n\n⟦## [1.2.0]\n\n@\n⟧## [1.1.0] - 2024-05-01\n\n[1.1.0]: https://example.com\n",
	"by version":          "## v1.10.0 (June)\n⟦\n## [1.2.0]\n\n@\n⟧## acme 1.2.0-rc.1\n",
	"above the links":     "# Log\n\n## [2.0.0]\n\n[a]: b\n\ntext\n\n⟦## [1.2.0]\n\n@\n⟧[2.0.0]: https://example.com\n\n[x]: y\n",
	"an existing section": "## [v1.2.0] - 2024-06-01\n\n### Fixed\n\n- mine\n\n⟦@\n⟧## [1.1.0]\n",
	"the last section":    "## 1.2.0\n- mine\n⟦\n@⟧",
	"underlined headings": "Log\n===\n\n⟦## [1.2.0]\n\n@\n⟧1.1.0 (May)\n-----------\n",
	"a heading in code":   "# Log\n\n````\n## [1.2.0]\n```\n````\n<!--\n## [1.2.0]\n-->\n\n⟦## [1.2.0]\n\n@\n⟧## [1.1.0]\n",
	"other headings":      "## About\n\ncaf\xe9\n\n⟦## [1.2.0]\n\n@\n⟧## [1.1.0]\n\n" + block,
}

func TestUpdate(t *testing.T) {
	for name, page := range pages {
		for _, variant := range [][2]string{{"", "\n"}, {bom, "\r\n"}} {
			head, rest, _ := strings.Cut(page, "⟦")
			added, tail, _ := strings.Cut(rest, "⟧")
			saved := func(s string) string {
				if !strings.Contains(head+tail, "\n") {
					return variant[0] + s
				}
				return variant[0] + strings.ReplaceAll(s, "\n", variant[1])
			}
			file, want := []byte(saved(head+tail)), saved(head+strings.Replace(added, "@", block, 1)+tail)
			for run := range 2 {
				var err error
				if file, err = Update(file, alone(step("1.1.0", "1.2.0")), report.Options{}); err != nil {
					t.Fatalf("%s: %v", name, err)
				}
				if d := cmp.Diff(want, string(file)); d != "" {
					t.Errorf("%s, run %d:\n%s", name, run+1, d)
				}
			}
		}
	}
}

func TestUpdateReplacesOnlyItsOwnWords(t *testing.T) {
	r := step("1.1.0", "1.2.0", diff.Change{
		Rule: diff.KindRemoved, Level: diff.Breaking, Subject: "batch/v1:Job", Message: "Removed.", Statement: diff.Statement{One: "is removed."},
		Impact: diff.Unused, Accepted: &diff.Acceptance{Reason: "ours"},
	})
	r.Usage = &diff.Usage{}
	if err := r.Judge(diff.Gate{FailOn: diff.FailOnBreaking}); err != nil {
		t.Fatal(err)
	}
	got, err := Update([]byte("## [1.2.0] - today\nbefore\n"+block+"after\n"), alone(r), report.Options{})
	want := "## [1.2.0] - today\nbefore\n" + beginMark + "\n\n**1 breaking change.**\n\n### Breaking\n\n- `batch/v1` Job is removed.\n\n" + endMark + "\nafter\n"
	if d := cmp.Diff(want, string(got)); d != "" || err != nil {
		t.Error(d, err)
	}
}

func TestVersions(t *testing.T) {
	history := &report.Document{Comparisons: []*diff.Result{step("1.1.0", "1.2.0"), step("1.0.0", "1.1.0")}, History: &report.History{}}
	for _, c := range []struct {
		doc  *report.Document
		want string
	}{
		{alone(step("", "")), "## [Unreleased]\n\n@\n"},
		{alone(step("1.0.0", "1.0.0")), "## [Unreleased]\n\n@\n"},
		{alone(step("1.0.0", "x](y)\n# z")), "## [Unreleased]\n\n@\n"},
		{history, "## [1.2.0]\n\n@\n## [1.1.0]\n\n@\n"},
	} {
		got, err := Update([]byte("## [1.0.0]\n"), c.doc, report.Options{})
		if d := cmp.Diff(strings.ReplaceAll(c.want, "@", block)+"## [1.0.0]\n", string(got)); d != "" || err != nil {
			t.Error(d, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	downgrade := step("2.0.0", "1.0.0")
	downgrade.Versioning.Declared = diff.Downgrade
	usual := alone(step("1.1.0", "1.2.0"))
	for _, c := range []struct {
		file string
		doc  *report.Document
		want string
	}{
		{"", &report.Document{Bump: &report.Bump{}}, "one API"},
		{"", alone(downgrade), "1.0.0 is older than 2.0.0"},
		{"", &report.Document{Comparisons: []*diff.Result{step("", ""), step("", "")}, History: &report.History{}}, "no versions"},
		{"\xff\xfe#\x00", usual, "UTF-8"},
		{"## [1.2.0]\n" + beginMark + "\nmine\n", usual, "line 2: " + beginMark + " is never closed"},
		{"## [1.2.0]\n" + beginMark + "\n## [1.1.0]\n" + block, usual, "line 3: " + beginMark + " and " + endMark + " do not pair up"},
		{"```\n", usual, "line 1: ``` is never closed"},
	} {
		if out, err := Update([]byte(c.file), c.doc, report.Options{}); out != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q gives %q, %v; want %q", c.file, out, err, c.want)
		}
	}
}

func FuzzUpdate(f *testing.F) {
	for _, page := range pages {
		f.Add([]byte(strings.NewReplacer("⟦", "", "⟧", "", "@", "").Replace(page)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		doc := alone(step("1.1.0", "1.2.0"))
		once, err := Update(file, doc, report.Options{})
		if err != nil {
			return
		}
		if twice, err := Update(once, doc, report.Options{}); err != nil || !bytes.Equal(once, twice) {
			t.Fatalf("%q becomes %q, and then %q, %v", file, once, twice, err)
		}
		same := 0
		for same < min(len(file), len(once)) && file[same] == once[same] {
			same++
		}
		if !bytes.Contains(file, []byte(beginMark)) && !bytes.HasSuffix(once, file[same:]) {
			t.Fatalf("%q becomes %q, which is more than an insertion", file, once)
		}
	})
}
