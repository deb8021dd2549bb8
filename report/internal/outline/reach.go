package outline

import (
	"slices"

	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// A reachedItem is what a list says of one owner. If that is a shared type, it can name the kinds that reach the type itself, or leave that to an
// item above it.
type reachedItem struct {
	// reached is the sentence "Reached from …", or empty.
	reached phrase.Phrase
	// key is equal for the items that can share that sentence. It is empty if the sentence is too short to be worth it.
	key string
	// build returns the nodes, with the given sentence in them.
	build func(reached phrase.Phrase) []*Node
}

func newReachedItem(entries []*view.Entry, build func(reached phrase.Phrase) []*Node) reachedItem {
	item := reachedItem{reached: wording.ReachedFrom(entries...), build: build}
	if slices.ContainsFunc(entries, func(e *view.Entry) bool { return len(e.ReachedFrom) > wording.FewNames }) && len(item.reached) > 0 {
		// The sentence leaves out the group of the kinds that are in the owner's.
		item.key = entries[0].Owner.Group + "\x00" + item.reached.String()
	}
	return item
}

// gatherByReach puts the items that would end in the same "Reached from …" beneath one that says it.
func gatherByReach(items []reachedItem) []*Node {
	var nodes []*Node
	for _, same := range groupShared(items, func(item reachedItem) string { return item.key }) {
		if len(same) == 1 {
			nodes = append(nodes, same[0].build(same[0].reached)...)
			continue
		}
		above := &Node{Text: phrase.Extend(same[0].reached, ":%s", "%s", nil), Rank: RankFrame}
		for _, item := range same {
			above.Children = append(above.Children, item.build(nil)...)
		}
		nodes = append(nodes, above)
	}
	return nodes
}
