// Package outline arranges sentences into headings, lists and tables. Text, Markdown and HTML render the same nodes, so
// they cannot disagree.
package outline

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// A Node is a block of a report that is not yet in any format.
type Node struct {
	Kind Kind
	Text phrase.Phrase
	// Cells are the headings of a table, or the cells of one of its rows.
	Cells    []phrase.Phrase
	Children []*Node
	// Rank orders what is left out of a report that is too long. A node is kept whenever one of its children is.
	Rank Rank
	// Changes counts the changes that this node, rather than its children, describes.
	Changes view.Counts
}

// Kind says what sort of block a node is.
type Kind uint8

// The kinds of node.
const (
	ItemNode Kind = iota
	ParagraphNode
	HeadingNode
	TableNode
	RowNode
	// CollapsedNode hides its children until the reader opens it. Its text is only ever our own words.
	CollapsedNode
)

// Rank is the importance of a node. Lesser is more important.
type Rank uint8

// The ranks.
const (
	rankVerdict Rank = iota
	RankOverview
	rankFailing
	// rankChanges plus a category is the rank of a change.
	rankChanges
	rankDetail = rankChanges + Rank(view.NumCategories)
	// RankFrame is for what means nothing without its children.
	RankFrame = rankDetail + 1
)

func heading(text phrase.Phrase, children ...*Node) *Node {
	return &Node{Kind: HeadingNode, Text: text, Children: WithoutNil(children), Rank: RankFrame}
}

// section returns a heading over its children, or nil if there are none.
func section(title string, children ...*Node) *Node {
	if h := heading(phrase.Words(title), children...); len(h.Children) > 0 {
		return h
	}
	return nil
}

// Paragraph returns nil for no text.
func Paragraph(r Rank, text phrase.Phrase) *Node {
	if len(text) == 0 {
		return nil
	}
	return &Node{Kind: ParagraphNode, Text: text, Rank: r}
}

// introduce returns a paragraph that leads into a list, or nil if the list is empty.
func introduce(text string, items []*Node) *Node {
	if len(items) == 0 {
		return nil
	}
	return &Node{Kind: ParagraphNode, Text: phrase.Words(text), Children: items, Rank: RankFrame}
}

// Item returns a list item that describes the given changes.
func Item(text phrase.Phrase, entries ...*view.Entry) *Node {
	n := &Node{Text: text, Rank: RankFrame}
	for _, e := range entries {
		n.Changes[e.Category]++
		n.Rank = min(n.Rank, rankOf(e))
	}
	return n
}

func rankOf(e *view.Entry) Rank {
	switch {
	case e.Fails && e.Category == view.Breaking:
		return rankFailing
	case e.Fails:
		return rankChanges
	default:
		return rankChanges + Rank(e.Category)
	}
}

// table returns nil for no rows.
func table(headings []string, rows [][]phrase.Phrase) *Node {
	if len(rows) == 0 {
		return nil
	}
	return &Node{Kind: TableNode, Cells: lists.Map(headings, phrase.Words), Rank: RankFrame, Children: lists.Map(rows, func(cells []phrase.Phrase) *Node {
		return &Node{Kind: RowNode, Cells: cells, Rank: RankOverview}
	})}
}

// Notes returns a paragraph for each note.
func Notes(sentences ...[]string) []*Node {
	return lists.Map(slices.Concat(sentences...), func(s string) *Node {
		return Paragraph(RankOverview, phrase.Format("Note: %s", phrase.FromMessage(s)))
	})
}

// WithoutNil drops the nodes that turned out to be empty. It reuses the slice.
func WithoutNil(nodes []*Node) []*Node {
	return slices.DeleteFunc(nodes, func(n *Node) bool { return n == nil })
}

// NumericColumns says which columns of a table hold only figures.
func (n *Node) NumericColumns() []bool {
	numeric := make([]bool, len(n.Cells))
	for i := range numeric {
		numeric[i] = i > 0 && !slices.ContainsFunc(n.Children, func(row *Node) bool {
			return strings.Trim(row.Cells[i].String(), "0123456789,") != ""
		})
	}
	return numeric
}
