package html

import (
	"maps"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// A chip is a checkbox that shows or hides one sort of change. The chips count what the verdict counts.
type chip struct{ value, label, class string }

var (
	chipsByCategory = [view.NumCategories]chip{
		view.Breaking:      {"breaking", "breaking", "breaking"},
		view.Warning:       {"warning", "warnings", "warning"},
		view.Deprecation:   {"deprecation", "deprecations", "warning"},
		view.Addition:      {"addition", "additions", "compatible"},
		view.OtherChange:   {"compatible", "compatible", "compatible"},
		view.Documentation: {"docs", "documentation", "docs"},
	}
	chipUpstream = chip{"kubernetes", "Kubernetes types", "docs"}
	chipWording  = chip{"wording", "wording", "docs"}
)

func chipOf(v *view.Comparison, e *view.Entry) chip {
	switch {
	case v.IsQuiet(e) && e.Impact != diff.Unused:
		return chipWording
	case e.IsUpstream():
		return chipUpstream
	default:
		return chipsByCategory[e.Category]
	}
}

// filters writes the controls. They stay hidden unless the script runs.
func (w *writer) filters(views []*view.Comparison) {
	counts := map[chip]int{}
	var judged bool
	w.groups = map[string]int{}
	for _, v := range views {
		judged = judged || v.Usage != nil
		for _, e := range v.OnPage() {
			counts[chipOf(v, e)]++
			for _, group := range e.Groups() {
				w.groups[group] = 0
			}
		}
	}
	if len(counts) == 0 {
		return
	}
	// With autocomplete on, a browser refills the controls of a page that it returns to. Here the address does.
	w.raw(`<form id="filters" role="search" autocomplete="off" hidden>`, "\n",
		`<input id="search" type="search" placeholder="Search changes (press /)" aria-label="Search changes">`, "\n")
	w.groupList()
	if judged {
		w.raw(`<select id="impact" aria-label="Impact on your code"><option value="">Any impact</option>`,
			`<option value="used maybe">Used or maybe</option><option value="used">Used</option>`,
			`<option value="maybe">Maybe</option><option value="unused">Unused</option></select>`, "\n")
	}
	w.raw(`<div id="levels" role="group" aria-label="Sorts of change">`)
	for _, c := range append(chipsByCategory[:], chipUpstream, chipWording) {
		if n := counts[c]; n > 0 {
			w.raw(`<label class="`, c.class, `"><input type="checkbox" value="`, c.value, `" checked> `, c.label, ` <span>`, english.Number(n), "</span></label>")
		}
	}
	w.raw(`<div id="result"><output id="status" aria-live="polite"></output><button type="reset" hidden>Show all</button></div></div>`, "\n</form>\n",
		`<p id="nothing" hidden></p>`, "\n")
}

// groupList numbers the groups, and offers them if there is a choice.
func (w *writer) groupList() {
	names := slices.Sorted(maps.Keys(w.groups))
	if len(names) < 2 {
		return
	}
	w.raw(`<select id="group" aria-label="Group"><option value="">All groups</option>`)
	for i, group := range names {
		if w.groups[group] = i; group != "" {
			w.raw(`<option value="`, escape(group), `" data-number="`, strconv.Itoa(i), `">`, escape(group), "</option>")
		}
	}
	w.raw("</select>\n")
}
