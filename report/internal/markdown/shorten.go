package markdown

import (
	"slices"

	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// cost is the most that a line adds to a report. Only a block other than an item or a row brings blank lines with it.
func (l line) cost() int {
	if l.Kind == outline.ItemNode || l.Kind == outline.RowNode {
		return len(l.text)
	}
	if l.Kind == outline.CollapsedNode {
		return len(l.text) + len(closingTag) + 2*len("\n\n")
	}
	return len(l.text) + len("\n\n")
}

// shorten keeps the most important lines that fit, and says what it left out.
func shorten(lines []line, maxBytes int) []byte {
	var all view.Counts
	order := make([]int, len(lines))
	for i, line := range lines {
		order[i] = i
		all.Add(line.Changes)
	}
	slices.SortStableFunc(order, func(a, b int) int { return int(lines[a].Rank) - int(lines[b].Rank) })

	notice := shortenedNotice
	if len(notice(all)) > maxBytes/2 {
		notice = func(view.Counts) string { return "\nShortened.\n"[:min(maxBytes, len("\nShortened.\n"))] }
	}
	room := maxBytes - max(len(notice(all)), len(notice(view.Counts{})))
	keep := make([]bool, len(lines))
	last := outline.RankFrame - 1
	for _, i := range order {
		if lines[i].Rank > last {
			break
		}
		cost := 0
		for j := i; j >= 0 && !keep[j]; j = lines[j].parent {
			cost += lines[j].cost()
		}
		if cost > room {
			// A shorter line of the same rank may still fit, but nothing less important takes this one's place.
			last = lines[i].Rank
			continue
		}
		room -= cost
		for j := i; j >= 0 && !keep[j]; j = lines[j].parent {
			keep[j] = true
		}
	}

	var kept []line
	var left view.Counts
	for i, line := range lines {
		if keep[i] || line.Node == closing && keep[line.parent] {
			kept = append(kept, line)
		} else {
			left.Add(line.Changes)
		}
	}
	return append(joinLines(kept), notice(left)...)
}

func shortenedNotice(left view.Counts) string {
	what := "some details"
	if left.Total() > 0 {
		what = left.String()
	}
	return "\nLeft out for length: " + what + ". A run without `--max-bytes` lists everything.\n"
}
