package html

import (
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
			outline.Paragraph(outline.RankOverview, phrase.Sentences(wording.Downgrade(v), wording.Headline(v), wording.OtherCounts(v, "Also "), wording.Unaffected(v, nil))),
			outline.Unexamined(v.Unexamined),
		}, outline.Notes(v.Notes)...)), 3)
	}
	var affected, quiet []*view.Entry
	var by [view.NumCategories][]*view.Entry
	for _, e := range v.OnPage() {
		switch {
		case v.IsQuiet(e):
			quiet = append(quiet, e)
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
			w.change(index, e)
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

func (w *writer) change(index int, e *view.Entry) {
	id, level := w.anchor(index, e), e.Level.String()
	groups := strings.Join(lists.Map(e.Groups(), func(g string) string { return strconv.Itoa(w.groups[g]) }), " ")
	w.raw(`<li id="`, id, `" data-level="`, level, `" data-groups="`, groups, `" data-impact="`, escape(string(e.Impact)), `">`,
		`<a class="level `, level, `" href="#`, id, `" title="Link to this change">`, level, "</a> <div>")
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
	w.list("place", e.Also, len(e.Also) > wording.FewNames && !e.IsKind(), e.Subject)
	w.list("kind", e.ReachedFrom, len(e.ReachedFrom) > wording.FewNames && e.Level > diff.Docs)
	w.list("value", e.Values, len(e.Values) > wording.FewNames)
	w.element("small", phrase.Join(" · ", phrase.Words(string(e.Rule)), stability(e), phrase.Optional("", string(e.Impact)), phrase.Optional("", wording.Position(e.Location))))
	w.raw("</div></li>\n")
}

func stability(e *view.Entry) phrase.Phrase {
	if e.Stability == model.Stable {
		return nil
	}
	return phrase.Words(e.Stability.String())
}

// list folds away all the names of which a sentence gives only some. A search finds them.
func (w *writer) list(noun string, names []string, wanted bool, first ...string) {
	if wanted {
		all := slices.Concat(first, names)
		w.raw("<details><summary>All ", english.Count(len(all), noun), `</summary><p class="names">`, escape(strings.Join(all, ", ")), "</p></details>")
	}
}
