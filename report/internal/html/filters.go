package html

import (
	"maps"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// filters writes the controls. They stay hidden unless the script runs.
func (w *writer) filters(views []*view.Comparison) {
	var levels [diff.Breaking + 1]int
	var total int
	var judged bool
	w.groups = map[string]int{}
	for _, v := range views {
		judged = judged || v.Usage != nil
		for _, e := range v.OnPage() {
			levels[e.Level]++
			total++
			for _, group := range e.Groups() {
				w.groups[group] = 0
			}
		}
	}
	if total == 0 {
		return
	}
	w.raw(`<form id="filters" role="search" hidden>`, "\n",
		`<input id="search" type="search" placeholder="Search changes (press /)" aria-label="Search changes" autocomplete="off">`, "\n")
	names := slices.Sorted(maps.Keys(w.groups))
	if len(names) > 1 {
		w.raw(`<select id="group" aria-label="Group"><option value="">All groups</option>`)
		for i, group := range names {
			if w.groups[group] = i; group != "" {
				w.raw(`<option value="`, strconv.Itoa(i), `">`, escape(group), "</option>")
			}
		}
		w.raw("</select>\n")
	}
	if judged {
		w.raw(`<select id="impact" aria-label="Impact on your code"><option value="">Any impact</option>`,
			`<option value="used maybe">Used or maybe</option><option value="used">Used</option>`,
			`<option value="maybe">Maybe</option><option value="unused">Unused</option></select>`, "\n")
	}
	w.raw(`<div id="levels" role="group" aria-label="Levels">`)
	for i, n := range slices.Backward(levels[:]) {
		if level := diff.Level(i).String(); n > 0 {
			w.raw(`<label class="`, level, `"><input type="checkbox" value="`, level, `" checked> `, level, ` <span>`, english.Number(n), "</span></label>")
		}
	}
	w.raw(`<output id="status" aria-live="polite"></output><button type="reset" hidden>Show all</button></div>`, "\n</form>\n")
}
