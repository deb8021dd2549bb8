package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report/internal/markdown"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// Template is a report in a house style: a [text/template] over the fields of the JSON report, by their Go names.
//
// Its data is a [diff.Result] for one comparison, and a [Document] for a bump or a history. Besides the built-in
// functions it has these:
//
//	section NAME CHANGES  the changes of a section: breaking, deprecated, added, changed or documentation
//	level NAME CHANGES    the changes of a level
//	rule ID CHANGES       the changes under a rule
//	describe CHANGE       the whole change as a sentence of Markdown
//	markdown TEXT         a message, or any other text, as inert Markdown
//	code TEXT             text as a Markdown code span
//	join SEPARATOR LIST   the strings of a list as one
type Template struct{ parsed *template.Template }

// ParseTemplate reads a template. The name stands in its errors.
func ParseTemplate(name, text string) (*Template, error) {
	parsed, err := template.New(name).Funcs(template.FuncMap{
		"section":  selectSection,
		"level":    selectLevel,
		"rule":     selectRule,
		"describe": func(c diff.Change) string { return markdown.Inline(wording.Statement(view.NewEntry(&c))) },
		"markdown": func(s string) string { return markdown.Inline(phrase.FromMessage(s)) },
		"code":     func(s string) string { return markdown.Inline(phrase.Code(s)) },
		"join":     func(separator string, list []string) string { return strings.Join(list, separator) },
	}).Parse(strings.TrimPrefix(text, "\ufeff"))
	if err != nil {
		return nil, err
	}
	return &Template{parsed}, nil
}

// Write renders a document, and writes nothing if the template fails. Control characters and the commands of CI runners
// are made inert in all that it prints; escaping markup is up to the template.
func (t *Template) Write(w io.Writer, doc *Document, opts Options) error {
	if err := doc.validate(); err != nil {
		return err
	}
	var out bytes.Buffer
	if err := t.parsed.Execute(&out, published(doc, opts)); err != nil {
		return err
	}
	_, err := io.WriteString(w, plaintext.Lines(out.String()))
	return err
}

func selectSection(name string, changes []diff.Change) ([]diff.Change, error) {
	sections := [view.NumCategories]string{"breaking", "changed", "deprecated", "added", "changed", "documentation"}
	if !slices.Contains(sections[:], name) {
		return nil, fmt.Errorf("unknown section %q: use breaking, deprecated, added, changed or documentation", name)
	}
	return selectChanges(changes, func(c *diff.Change) bool { return sections[view.Categorize(c)] == name }), nil
}

func selectLevel(name string, changes []diff.Change) ([]diff.Change, error) {
	var level diff.Level
	if err := level.UnmarshalText([]byte(name)); err != nil {
		return nil, err
	}
	return selectChanges(changes, func(c *diff.Change) bool { return c.Level == level }), nil
}

func selectRule(id diff.RuleID, changes []diff.Change) ([]diff.Change, error) {
	if !slices.ContainsFunc(diff.Rules(), func(r diff.Rule) bool { return r.ID == id }) {
		return nil, fmt.Errorf("unknown rule %q", id)
	}
	return selectChanges(changes, func(c *diff.Change) bool { return c.Rule == id }), nil
}

func selectChanges(changes []diff.Change, keep func(*diff.Change) bool) (kept []diff.Change) {
	for i := range changes {
		if keep(&changes[i]) {
			kept = append(kept, changes[i])
		}
	}
	return kept
}
