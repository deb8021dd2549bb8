package report

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

var update = flag.Bool("update", false, "rewrite the files in testdata/golden")

func TestGolden(t *testing.T) {
	files := map[string]Format{
		"release.txt": Text, "release.md": Markdown, "uses.txt": Text, "uses.md": Markdown, "history.txt": Text, "history.md": Markdown,
		"bump.txt": Text, "bump.md": Markdown, "bump.sarif": SARIF, "bump.xml": JUnit, "uses.log": GitHub, "uses.gitlab": GitLab,
	}
	for name, format := range files {
		t.Run(name, func(t *testing.T) {
			got := written(t, format, samples()[strings.TrimSuffix(name, filepath.Ext(name))], Options{})
			path := filepath.Join("testdata", "golden", name)
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if d := cmp.Diff(string(want), got); d != "" {
				t.Errorf("-want +got (run with -update to accept):\n%s", d)
			}
		})
	}
}

func TestVerdict(t *testing.T) {
	type with = diff.Change
	of := func(changes ...diff.Change) *diff.Result {
		return result("acme", "1.0.0", "1.1.0", diff.Minor, changes...)
	}
	used := func(found bool, r *diff.Result) *diff.Result {
		r.Usage = &diff.Usage{Files: 2, Found: found}
		return checked(r)
	}
	for want, r := range map[string]*diff.Result{
		"No API changes.": of(),
		"No API changes. 1 documentation edit not shown (`--docs all` lists it).": of(nameEdited(with{})),
		"No breaking API changes. 1 addition.":                                    of(rulesAdded(with{})),
		"1 breaking change. Also 1 addition.":                                     judged(of(portRequired(with{}), rulesAdded(with{})), diff.Gate{FailOn: diff.FailOnNever}),
		"Passed: no breaking API changes. There are no API changes at all.":       checked(of()),
		"Failed: 2 breaking changes.":                                             checked(of(portRequired(with{}), alphaRemoved(with{}))),
		"Failed: 1 breaking change, only in alpha APIs.":                          checked(of(alphaRemoved(with{}))),
		"Failed: 1 documentation edit.":                                           judged(of(nameEdited(with{})), diff.Gate{FailOn: diff.FailOnAny}),
		"Passed: the version number allows for the changes. 1 breaking change.":   judged(of(alphaRemoved(with{})), diff.Gate{FailOn: diff.FailOnSemver}),

		"Passed: no breaking API changes in beta or stable APIs. 1 breaking change.": judged(of(alphaRemoved(with{})),
			diff.Gate{FailOn: diff.FailOnBreaking, MinStability: model.Beta}),
		"Passed: no breaking API changes, other than those accepted. 1 breaking change accepted.": checked(of(
			portRequired(with{Accepted: &diff.Acceptance{Reason: "known"}}))),
		"Failed: 1 breaking change may affect your code.": used(true, of(portRequired(with{Impact: diff.Maybe}))),
		"Passed: no breaking API changes affect your code. Found no use of this package in the 2 files read. " +
			"1 breaking change does not affect your code (a run without `--uses` lists it).": used(false, of(portRequired(with{Impact: diff.Unused}))),
		"This is a downgrade: 1.0.0 is older than 1.1.0. No API changes.": result("acme", "1.1.0", "1.0.0", diff.Downgrade),
	} {
		if got := wording.Verdict(alone(r).view(Options{})).String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestDowngradeIsSaidFirst(t *testing.T) {
	doc := alone(result("acme", "1.1.0", "1.0.0", diff.Downgrade, portRequired(diff.Change{})))
	for _, format := range []Format{Text, Markdown} {
		wantAll(t, strings.Split(written(t, format, doc, Options{}), "\n\n")[1], "This is a downgrade")
	}
}

func TestFailingChangesAreMarkedWhereOthersPass(t *testing.T) {
	r := result("acme", "1.0.0", "1.1.0", diff.Minor, portRequired(diff.Change{}), alphaRemoved(diff.Change{}))
	out := written(t, Text, alone(judged(r, diff.Gate{FailOn: diff.FailOnBreaking, MinStability: model.Stable})), Options{})
	for line := range strings.Lines(out) {
		if strings.Contains(line, "Fails the gate.") != strings.Contains(line, "ServiceSpec.port") {
			t.Errorf("wrongly marked: %s", line)
		}
	}
}

func TestFieldsShareALineOnlyIfTheyChangeAlike(t *testing.T) {
	out := written(t, Markdown, alone(result("acme", "1.0.0", "2.0.0", diff.Major,
		change(diff.FieldRemoved, diff.Breaking, "apps/v1:Spec.host", "Removed.", diff.Change{}),
		change(diff.FieldRequired, diff.Breaking, "apps/v1:Spec.name", "Now required.", diff.Change{}),
		change(diff.FieldRemoved, diff.Breaking, "apps/v1:Spec.port", "Removed.", diff.Change{}),
	)), Options{})
	wantAll(t, out, "- `host` and `port` are removed.\n", "- `name` is now required.\n")
}

func TestDocs(t *testing.T) {
	for _, format := range []Format{Text, Markdown, JSON, HTML} {
		out := func(docs Docs) string { return written(t, format, alone(release()), Options{Docs: docs}) }
		edit := map[Format]string{Text: "[-the-] {+this+}", Markdown: "~~the~~ **this**", JSON: `"op": "insert"`, HTML: "<del>the</del> <ins>this</ins>"}[format]
		wantAll(t, out(DocsAll), "FastScaling", edit)
		wantNone(t, out(DocsNone), "FastScaling", edit)
		wantAll(t, out(""), "FastScaling")
		if holds := strings.Contains(out(DocsNotable), edit); holds != (format == JSON || format == HTML) {
			t.Errorf("%s holds an edit to wording by default: %v", format, holds)
		}
		failing := alone(judged(release(), diff.Gate{FailOn: diff.FailOnAny}))
		wantAll(t, written(t, format, failing, Options{Docs: DocsNone}), edit)
	}
}

func TestEmbedded(t *testing.T) {
	out := written(t, Markdown, alone(release()), Options{Embedded: true})
	wantAll(t, out, "\n### Breaking\n", "1 more documentation edit not shown.")
	wantNone(t, out, "acme 2.3.0", "--docs", "call for")

	passed := alone(checked(result("acme", "1.0.0", "1.0.1", diff.Patch)))
	wantNone(t, written(t, Markdown, passed, Options{Embedded: true}), "Passed")
	wantAll(t, written(t, Text, passed, Options{Embedded: true}), "Passed")
}

func TestMaxBytes(t *testing.T) {
	for name, doc := range samples() {
		whole := written(t, Markdown, doc, Options{})
		for limit := 1; limit < len(whole); limit += 7 {
			if out := written(t, Markdown, doc, Options{MaxBytes: limit}); len(out) > limit || limit > 20 && !strings.Contains(out, "Shortened") && !strings.Contains(out, "Left out") {
				t.Fatalf("%s in %d bytes has %d:\n%s", name, limit, len(out), out)
			}
		}
		if written(t, Markdown, doc, Options{MaxBytes: len(whole)}) != whole {
			t.Errorf("%s was shortened although it fits", name)
		}
	}

	out := written(t, Markdown, many(10_000), Options{MaxBytes: 65_000})
	shown := strings.Count(out, "`field")
	wantAll(t, out, "**Failed: 2,500 breaking changes.**", "Left out for length: "+english.Number(2500-shown)+" breaking changes, 2,500 warnings and 2,500 additions.")
	wantNone(t, out, "### Added", "### Changed")
	if len(out) < 64_000 {
		t.Errorf("only %d bytes of 65,000 are used", len(out))
	}

	// The breaking change of the last package comes before the additions of the first.
	doc := bump()
	out = written(t, Markdown, doc, Options{MaxBytes: len(written(t, Markdown, doc, Options{})) - 10})
	wantAll(t, out, "infra/main.py:12", "pulumi-quiet", "Left out for length: 1 addition.")
}

func TestTerminal(t *testing.T) {
	for name, doc := range samples() {
		plain := written(t, Text, doc, Options{Width: 72})
		colored := written(t, Text, doc, Options{Width: 72, Color: true})
		if d := cmp.Diff(plain, regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "")); d != "" || plain == colored {
			t.Errorf("%s: colour must add escapes and nothing else:\n%s", name, d)
		}
		if d := cmp.Diff(strings.Fields(written(t, Text, doc, Options{})), strings.Fields(plain)); d != "" {
			t.Errorf("%s: wrapping changed the words:\n%s", name, d)
		}
		for line := range strings.Lines(plain) {
			if utf8.RuneCountInString(line) > 73 && !strings.ContainsAny(line, "│─") {
				t.Errorf("%s: too long: %s", name, line)
			}
		}
	}
}

func TestWritingIsRepeatableAndChangesNothing(t *testing.T) {
	for name, doc := range samples() {
		for _, format := range Formats() {
			for _, docs := range []Docs{DocsNone, DocsAll} {
				out := written(t, format, doc, Options{Docs: docs})
				if out != written(t, format, doc, Options{Docs: docs}) {
					t.Errorf("%s as %s differs between runs", name, format)
				}
				wantNone(t, strings.ToLower(out), "safe")
			}
		}
		if d := cmp.Diff(samples()[name], doc); d != "" {
			t.Errorf("%s was changed:\n%s", name, d)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestErrors(t *testing.T) {
	short := history()
	short.History.Kinds[0].In = nil
	for want, doc := range map[string]*Document{
		"no result":      nil,
		"0 comparisons":  {},
		"not both":       {Bump: &Bump{}, History: &History{}},
		"has 0 steps":    {History: &History{Releases: []string{"1", "2"}}},
		"for each relea": short,
	} {
		wantAll(t, fmt.Sprint(Write(io.Discard, Text, doc, Options{})), want)
	}
	wantAll(t, fmt.Sprint(Write(io.Discard, "pdf", bump(), Options{})), `unknown format "pdf": use text, markdown,`)
	wantAll(t, fmt.Sprint(new(Format).UnmarshalText([]byte("md")), new(Docs).UnmarshalText([]byte("some"))), `"md"`, `"some"`)
	for _, format := range Formats() {
		if err := Write(fullDisk{}, format, bump(), Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s lost the error of its writer: %v", format, err)
		}
	}
}

func TestRules(t *testing.T) {
	rules := []diff.Rule{{ID: "field-required", Summary: "It must be given.", Cases: []diff.Case{{When: "made required", Input: diff.Breaking, Output: diff.Compatible}}}}
	for format, want := range map[Format]string{
		Text:     "field-required\n  It must be given.\n    Made required: breaking on an input, compatible on an output.\n",
		Markdown: "## field-required\n\nIt must be given.\n\n| When | On an input | On an output |\n| --- | --- | --- |\n| Made required | breaking | compatible |\n",
		JSON:     `"input": "breaking"`,
	} {
		var b strings.Builder
		if err := WriteRules(&b, format, rules, Options{}); err != nil {
			t.Fatal(err)
		}
		wantAll(t, b.String(), want)
	}
	wantAll(t, fmt.Sprint(WriteRules(io.Discard, SARIF, rules, Options{})), "use text, markdown or json")
}

func BenchmarkWrite(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		doc := many(n)
		for _, format := range Formats() {
			b.Run(fmt.Sprint(format, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					if err := Write(io.Discard, format, doc, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestThePictureDrawsARenamedKindOnce(t *testing.T) {
	doc := history()
	doc.History.Kinds[1].Kind.Name, doc.History.Kinds[1].Formerly = "Daemon", []model.Name{doc.History.Kinds[1].Kind}
	out := written(t, HTML, doc, Options{})
	wantAll(t, out, `aria-label="apps/v1:Daemon in 1.2.1: breaking"`)
	wantNone(t, out, `<th scope="row">Service`, "Daemon in 1.2.1: added")
}
