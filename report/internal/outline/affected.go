package outline

import (
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

const (
	// UsesShown bounds the places listed for one change.
	UsesShown = 20
	// excerptMargin is how many unchanged words stand on each side of an edit to a docstring.
	excerptMargin = 6
)

// affected lists the changes that touch a user's code, each with its places and what to do there.
func (l lister) affected(entries []*view.Entry) []*Node {
	return lists.Map(entries, func(e *view.Entry) *Node {
		n := l.line(phrase.Sentences(wording.Label(e.Category), wording.Statement(e), l.gateRemark(e)), e)
		for _, use := range e.Uses[:min(len(e.Uses), UsesShown)] {
			n.Children = append(n.Children, &Node{Text: wording.UseLine(use), Rank: n.Rank})
		}
		if more := len(e.Uses) - UsesShown; more > 0 {
			n.Children = append(n.Children, &Node{Rank: n.Rank,
				Text: phrase.Format("And %s (%s lists all).", phrase.Words(english.Count(more, "more place")), phrase.Code("--format json"))})
		}
		if note, differences := Migration(e); len(note) > 0 {
			n.Children = append(n.Children, &Node{Text: note, Children: differences, Rank: rankDetail})
		}
		return n
	})
}
