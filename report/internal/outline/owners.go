package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// mostOwners is how many owners or fields a line names for each of its changes, however harmless that is.
const mostOwners = 24

// A block is some owners and all the lines that are about them.
type block struct {
	owners []view.Place
	lines  []*fieldLine
}

// byOwner lists changes under the owners that have them. It names each set of owners once, and says once what its
// fields have in common.
func (l lister) byOwner(entries []*view.Entry) []*Node {
	var lines []*fieldLine
	var scattered []*view.Entry
	for _, e := range entries {
		if line := l.fieldLine(e); line != nil {
			lines = append(lines, line)
		} else {
			scattered = append(scattered, e)
		}
	}
	blocks := lists.Map(lists.GroupBy(lines, func(f *fieldLine) string { return fmt.Sprint(f.owners) }), func(same []*fieldLine) *block {
		return &block{owners: same[0].owners, lines: joinLines(same)}
	})
	return append(gatherByReach(lists.Map(joinBlocks(blocks), l.blockItem)), l.scattered(scattered)...)
}

// joinBlocks joins the blocks of one group, whatever its version, that have all the same lines.
func joinBlocks(blocks []*block) []*block {
	alike := lists.GroupBy(blocks, func(b *block) string {
		unversioned, _ := b.owners[0].Owner.SplitVersion()
		signature := []string{unversioned.Group}
		for _, f := range b.lines {
			signature = append(append(signature, f.key), f.fields...)
		}
		return strings.Join(signature, "\x00")
	})
	return lists.Map(alike, func(same []*block) *block {
		b := same[0]
		for _, other := range same[1:] {
			b.owners = slices.Concat(b.owners, other.owners)
			for i, f := range other.lines {
				b.lines[i].entries = append(b.lines[i].entries, f.entries...)
			}
		}
		b.owners = lists.Distinct(b.owners)
		slices.SortStableFunc(b.owners[1:], view.CompareOwners)
		return b
	})
}

func (l lister) blockItem(b *block) reachedItem {
	var entries []*view.Entry
	for _, f := range b.lines {
		entries = append(entries, f.entries...)
	}
	who := wording.Owners(b.owners, "", b.lines[0].nameLimit(), twinRemark(entries))
	return newReachedItem(entries, func(reached phrase.Phrase) []*Node {
		switch f := b.lines[0]; {
		case b.owners[0].Owner.IsZero() && len(b.owners) == 1:
			// A JSON Schema has no owner to put its lines under.
			return lists.Map(b.lines, func(f *fieldLine) *Node { return l.finish(f, f.sentence(phrase.Words("The schema")), nil) })
		case len(b.lines) == 1:
			return []*Node{l.finish(f, f.about(who, countNames(b.owners)), reached)}
		default:
			return []*Node{{Text: phrase.Join(". ", who, reached), Children: l.byParents(b.lines), Rank: RankFrame}}
		}
	})
}

func countNames(owners []view.Place) int {
	return len(lists.Distinct(lists.Map(owners, func(p view.Place) string { return p.Owner.Name })))
}

// twinRemark names the twins of an owner, if they share all its changes.
func twinRemark(entries []*view.Entry) func(view.Place) phrase.Phrase {
	byOwner := map[model.Name][]*view.Entry{}
	for _, e := range entries {
		byOwner[e.Owner] = append(byOwner[e.Owner], e)
	}
	return func(p view.Place) phrase.Phrase {
		own := byOwner[p.Owner]
		if len(own) == 0 {
			return nil
		}
		twins := own[0].TwinNames()
		if len(twins) == 0 || slices.ContainsFunc(own, func(e *view.Entry) bool { return !slices.Equal(e.TwinNames(), twins) }) {
			return nil
		}
		return phrase.Format("with %s", phrase.List(lists.Map(twins, phrase.Name)))
	}
}
