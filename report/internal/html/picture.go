package html

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// A mark is what a cell of the picture shows. A sign repeats each colour.
type mark struct{ class, sign, label string }

var (
	markAdded   = mark{"added", "+", "added"}
	markRemoved = mark{"removed", "×", "removed"}
	// marksByCategory is for a kind that stays.
	marksByCategory = [view.NumCategories]mark{
		view.Breaking:      {"breaking", "!", "breaking"},
		view.Warning:       {"warning", "?", "warning or deprecation"},
		view.Deprecation:   {"warning", "?", "warning or deprecation"},
		view.Addition:      {"compatible", "•", "compatible"},
		view.OtherChange:   {"compatible", "•", "compatible"},
		view.Documentation: {"docs", "¶", "documentation"},
	}
)

// picture draws kinds down and releases across. Kinds to which nothing happened are only counted.
func (w *writer) picture(views []*view.Comparison) {
	h := w.doc.History
	cells := pictureCells(h, views)
	rows := slices.DeleteFunc(slices.Clone(h.Kinds), func(p view.Presence) bool { return cells[p.Kind] == nil })
	if len(rows) == 0 {
		return
	}
	slices.SortFunc(rows, func(a, b view.Presence) int {
		return cmp.Or(cmp.Compare(a.Kind.Group, b.Kind.Group), cmp.Compare(a.Kind.Name, b.Kind.Name))
	})

	w.raw(`<figure id="picture"><div class="scroll" tabindex="0" role="region" aria-label="Kinds by release"><table><thead><tr><th>Kind</th>`)
	for _, release := range h.Releases {
		w.raw(`<th scope="col">`, escape(release), "</th>")
	}
	w.raw("</tr></thead>\n")
	for _, group := range lists.GroupBy(rows, func(p view.Presence) string { return p.Kind.Group }) {
		w.raw("<tbody>")
		if name := group[0].Kind.Group; name != "" {
			w.raw(`<tr class="group"><th scope="rowgroup" colspan="`, strconv.Itoa(len(h.Releases)+1), `"><span>`, escape(name), "</span></th></tr>\n")
		}
		for _, p := range group {
			w.raw(`<tr><th scope="row">`, breakable(cmp.Or(p.Kind.Name, "The schema")), "</th>")
			for release, entries := range cells[p.Kind] {
				w.cell(p, release, entries)
			}
			w.raw("</tr>\n")
		}
		w.raw("</tbody>")
	}
	w.raw("</table></div>\n<figcaption>")
	for _, m := range slices.Compact(append([]mark{markAdded, markRemoved}, marksByCategory[:]...)) {
		w.raw(`<span><i class="`, m.class, `">`, m.sign, "</i> ", m.label, "</span> ")
	}
	w.raw(`<span><i class="same"></i> unchanged</span> `)
	if rest := len(h.Kinds) - len(rows); rest > 0 {
		w.raw("<span>Not drawn: ", english.Count(rest, "kind"), " with no change listed.</span>")
	}
	w.raw("</figcaption></figure>\n")
}

// pictureCells returns, for each kind that changed, its listed changes in each release.
func pictureCells(h *view.History, views []*view.Comparison) map[model.Name][][]*view.Entry {
	cells := map[model.Name][][]*view.Entry{}
	newest := map[model.Name]model.Name{}
	for _, p := range h.Kinds {
		for _, name := range p.Formerly {
			newest[name] = p.Kind
		}
	}
	for i, v := range views {
		release := len(views) - i
		for _, e := range v.All {
			if v.IsQuiet(e) {
				continue
			}
			for _, kind := range append(e.Owners(), e.ReachingKinds()...) {
				kind = cmp.Or(newest[kind], kind)
				if cells[kind] == nil {
					cells[kind] = make([][]*view.Entry, len(h.Releases))
				}
				if cell := &cells[kind][release]; len(*cell) == 0 || (*cell)[len(*cell)-1] != e {
					*cell = append(*cell, e)
				}
			}
		}
	}
	return cells
}

func (w *writer) cell(p view.Presence, release int, entries []*view.Entry) {
	switch {
	case len(entries) == 0 && p.In[release]:
		w.raw(`<td><i class="same" role="img" aria-label="unchanged"></i></td>`)
		return
	case len(entries) == 0:
		w.raw("<td></td>")
		return
	}
	worst := slices.MinFunc(entries, func(a, b *view.Entry) int { return cmp.Compare(a.Category, b.Category) })
	m := marksByCategory[worst.Category]
	switch was, is := p.In[release-1], p.In[release]; {
	case is && !was:
		m = markAdded
	case was && !is:
		m = markRemoved
	}
	index := len(w.doc.Comparisons) - release
	ids := strings.Join(lists.Map(entries, func(e *view.Entry) string { return w.anchor(index, e) }), " ")
	where := escape(cmp.Or(p.Kind.String(), "The schema") + " in " + w.doc.History.Releases[release])
	w.raw(`<td><a class="`, m.class, `" href="#`, w.anchor(index, worst), `" data-changes="`, ids, `" data-where="`, where,
		`" title="`, where, ": ", m.label, `" aria-label="`, where, ": ", m.label, `">`, m.sign, "</a></td>")
}

// breakable escapes a name, and lets a narrow screen break it only between its words: before a capital or a slash.
func breakable(name string) string {
	var out strings.Builder
	start := 0
	for i := 1; i < len(name); i++ {
		startsWord := 'A' <= name[i] && name[i] <= 'Z' && 'a' <= name[i-1] && name[i-1] <= 'z'
		if startsWord || name[i] == '/' && name[i-1] != ' ' {
			out.WriteString(escape(name[start:i]) + "<wbr>")
			start = i
		}
	}
	return out.String() + escape(name[start:])
}
