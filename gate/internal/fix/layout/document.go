package layout

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// ParseDocument reads YAML or JSON. YAML that is kept as a block of text inside it, as a chart's values often are, is
// read too: its root is the one kid of the leaf that holds it.
func ParseDocument(text string) (*Tree, error) {
	t := &Tree{Text: text}
	_, err := t.addDocuments(0, len(text))
	return t, err
}

func (t *Tree) addDocuments(start, end int) (roots []*Node, err error) {
	docs, err := document.ParseWithPlaces("", []byte(t.Text[start:end]))
	if err != nil {
		return nil, err
	}
	r := documentReader{Tree: t, offset: start, written: map[int]bool{}, aliases: map[string]bool{}}
	for _, m := range aliasForm().FindAllStringSubmatch(t.Text[start:end], -1) {
		r.aliases[m[1]] = true
	}
	for _, doc := range docs {
		roots = append(roots, r.node(doc, &Node{}))
	}
	return roots, nil
}

var (
	aliasForm = lazyregexp.New(`\*([\w-]+)`)
	// anchorForm finds an anchor at the end of a text, with only a tag, comments and space after it.
	anchorForm = lazyregexp.New(`&([\w-]+)(?:\s+(?:!\S*|#.*))*\s*$`)
)

type documentReader struct {
	*Tree
	// offset is where the documents start in the text.
	offset int
	// written holds the offsets of the keys that were met. One that comes again is brought by a merge key.
	written map[int]bool
	// aliases holds each word that follows a star. Some may stand in comments, which errs on the safe side.
	aliases map[string]bool
	// last is the offset up to which the text has been searched for anchors.
	last int
}

func (r *documentReader) node(from *document.Node, parent *Node) *Node {
	place := from.Place()
	n := &Node{
		Start: r.offset + int(place.Value.Start), End: r.offset + int(place.Value.End),
		Block: place.Style == document.Block, Borrowed: parent.Borrowed, Shared: parent.Shared,
	}
	if parent.Kind == Object {
		n.Key, n.KeyStart, n.KeyEnd = from.Key(), r.offset+int(place.Key.Start), r.offset+int(place.Key.End)
		if r.written[n.KeyStart] {
			n.Borrowed, parent.Open = true, true
		}
		r.written[n.KeyStart] = true
	}
	if !n.Borrowed {
		r.Nodes = append(r.Nodes, n)
		n.Shared = n.Shared || place.Anchored && r.hasUsedAnchor(n)
	}
	switch {
	case place.Style == document.Alias, !from.Is(document.Object) && !from.Is(document.Array):
		n.Value = from.JSON()
		if place.Style == document.BlockScalar && !n.Borrowed {
			r.addEmbedded(n)
		}
	case from.Is(document.Object):
		n.Kind = Object
		for _, member := range from.Pairs() {
			n.Add(r.node(member, n))
		}
	default:
		n.Kind = List
		for _, item := range from.Items() {
			n.Add(r.node(item, n))
		}
	}
	return n
}

func (r *documentReader) hasUsedAnchor(n *Node) bool {
	from := min(max(r.last, r.offset, n.KeyEnd), n.Start)
	r.last = n.Start
	m := anchorForm().FindStringSubmatch(r.Text[from:n.Start])
	return m != nil && r.aliases[m[1]]
}

// addEmbedded reads the lines of a literal block where they stand, since YAML may be indented as a whole.
func (r *documentReader) addEmbedded(n *Node) {
	start := r.NextLine(n.Start)
	if !strings.HasPrefix(r.Text[n.Start:], "|") || start >= n.End {
		return
	}
	before := len(r.Nodes)
	roots, err := r.addDocuments(start, r.NextLine(n.End))
	if err != nil || len(roots) != 1 || roots[0].Kind == Leaf {
		r.Nodes = r.Nodes[:before]
		return
	}
	n.Add(roots[0])
	for _, inner := range r.Nodes[before:] {
		inner.Shared = inner.Shared || n.Shared
	}
}
