package html

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

const (
	// chunkSize is how many changes share a list. The browser lays out only the lists that are on the screen.
	chunkSize = 100
	// excerptMargin is how many unchanged words stand on each side of an edit to a docstring.
	excerptMargin = 25
)

func (w *writer) comparison(index int, v *view.Comparison) {
	tag := "h2"
	w.raw(`<section class="comparison">`, "\n")
	if !w.doc.IsSingle() {
		tag = "h3"
		w.element("h2", wording.TitleOf(w.doc, index, v))
		w.blocks(outline.WithoutNil(append([]*outline.Node{
			outline.Paragraph(outline.RankOverview, phrase.Sentences(wording.Downgrade(v), wording.PageVerdict(v))),
			outline.Unexamined(v.Unexamined),
		}, outline.Notes(v.Notes)...)), 3)
	}
	var affected, upstream, quiet []*view.Entry
	var by [view.NumCategories][]*view.Entry
	for _, e := range v.OnPage() {
		switch {
		case v.IsQuiet(e):
			quiet = append(quiet, e)
		case e.IsUpstream():
			upstream = append(upstream, e)
		case v.Usage != nil && e.Impact != diff.Unused:
			affected = append(affected, e)
		default:
			by[e.Category] = append(by[e.Category], e)
		}
	}
	open := v.Usage == nil
	for _, s := range []struct {
		title   string
		entries []*view.Entry
		open    bool
	}{
		{"Affects your code", affected, true},
		{"Breaking", by[view.Breaking], open},
		{"Deprecated", by[view.Deprecation], open},
		{"Added", by[view.Addition], open},
		{"Changed", slices.Concat(by[view.Warning], by[view.OtherChange]), open},
		{"Documentation", by[view.Documentation], open},
		{"In embedded Kubernetes types", upstream, false},
		{"Documentation: wording", quiet, false},
	} {
		if len(s.entries) > 0 {
			w.section(index, tag, s.title, s.entries, s.open)
		}
	}
	w.raw("</section>\n")
}

func (w *writer) section(index int, tag, title string, entries []*view.Entry, open bool) {
	w.raw(`<details class="section"`)
	if open {
		w.raw(" open")
	}
	w.raw("><summary><", tag, ">", title, ` <span class="count">`, english.Number(len(entries)), "</span></", tag, "></summary>\n")
	for chunk := range slices.Chunk(entries, chunkSize) {
		if len(entries) > chunkSize {
			w.raw(`<ul class="changes long">`, "\n")
		} else {
			w.raw(`<ul class="changes">`, "\n")
		}
		for _, e := range chunk {
			w.change(index, chipOf(w.doc.Comparisons[index], e), e)
		}
		w.raw("</ul>\n")
	}
	w.raw("</details>\n")
}

// anchor returns the escaped ID of a change's element. One change can occur in several comparisons.
func (w *writer) anchor(index int, e *view.Entry) string {
	if w.doc.IsSingle() {
		return escape(e.ID)
	}
	return strconv.Itoa(len(w.doc.Comparisons)-index) + "-" + escape(e.ID)
}

func (w *writer) change(index int, c chip, e *view.Entry) {
	id, level := w.anchor(index, e), e.Level.String()
	groups := strings.Join(lists.Map(e.Groups(), func(g string) string { return strconv.Itoa(w.groups[g]) }), " ")
	w.raw(`<li id="`, id, `" data-level="`, level, `" data-chip="`, c.value, `" data-groups="`, groups, `" data-impact="`, escape(string(e.Impact)), `">`,
		`<span class="level `, level, `">`, level, "</span> <div>")
	for _, part := range e.Parts()[1:] {
		w.raw(`<span id="`, w.anchor(index, part), `"></span>`)
	}
	var failing phrase.Phrase
	if e.Fails {
		failing = phrase.Stress(phrase.ToneBad, "Fails the gate.")
	}
	note, differences := outline.Migration(e)
	w.element("p", phrase.Sentences(wording.Statement(e), wording.ReachedFrom(e), failing, wording.Acceptance(e), note))
	w.blocks(differences, 0)
	if edit := wording.Excerpt(e.Words, excerptMargin); len(edit) > 0 && e.Rule != diff.Deprecated {
		w.element("blockquote", edit)
	}
	w.blocks(lists.Map(e.Uses, func(use diff.Use) *outline.Node { return outline.Item(wording.UseLine(use)) }), 0)
	w.examples(e)
	w.names(e)
	facts := phrase.Join(" · ", phrase.Words(string(e.Rule)), stability(e), phrase.Optional("", string(e.Impact)),
		optionalName(e.Upstream), optionalName(wording.Position(e.Location)))
	w.raw("<small>")
	w.inline(facts)
	w.raw(` · <a href="#`, id, `">Link to this change</a></small></div></li>`, "\n")
}

// examples folds away the inputs that show a break.
func (w *writer) examples(e *view.Entry) {
	for _, part := range e.Parts() {
		var text bytes.Buffer
		if json.Indent(&text, part.Example, "", "  ") != nil {
			continue // It has none.
		}
		w.raw("<details><summary>An input that no longer works", escape(phrase.Optional(", for ", part.ExampleFor).String()), "</summary><pre>",
			strings.Join(lists.Map(strings.Split(text.String(), "\n"), escape), "&#10;"), "</pre></details>")
	}
}

func optionalName(s string) phrase.Phrase {
	if s == "" {
		return nil
	}
	return phrase.Name(s)
}

func stability(e *view.Entry) phrase.Phrase {
	if e.Stability == model.Stable {
		return nil
	}
	return phrase.Words(e.Stability.String())
}

// names lists every subject, kind and value of a change. The sentence above gives only some, or gives them in parts,
// and a search must find each whole.
func (w *writer) names(e *view.Entry) {
	var subjects, values []string
	for _, part := range e.Parts() {
		subjects, values = append(subjects, part.Subjects()...), append(values, part.Values...)
	}
	if len(subjects) > 1 {
		w.list("place", subjects, len(e.Places()) > 1)
	}
	kinds := lists.Map(e.ReachingKinds(), model.Name.String)
	switch {
	case e.ReachedByMore():
		w.list("kind", kinds, false) // These are not all, so they only serve the search.
	case e.Owner.Group == "":
		w.list("operation", kinds, len(kinds) > 2)
	default:
		w.list("kind", kinds, len(kinds) > wording.FewNames)
	}
	w.list("value", values, len(values) > wording.FewNames)
}

// list folds away some names, one on each line. If the reader has seen them all, only the search needs the list.
func (w *writer) list(noun string, names []string, offered bool) {
	slices.Sort(names)
	names = slices.Compact(names)
	// A real line break would let a name start a line, where a CI runner reads commands.
	text := strings.Join(lists.Map(names, escape), "&#10;")
	switch {
	case offered:
		w.raw("<details><summary>All ", english.Count(len(names), noun), `</summary><p class="names">`, text, "</p></details>")
	case len(names) > 0:
		w.raw(`<p class="names" hidden>`, text, "</p>")
	}
}
