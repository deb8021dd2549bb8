package document

import (
	"bytes"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Place says which bytes of a file hold a node, and how they are written.
//
// What an alias or a merge key brings has the place where it is written, under its anchor.
type Place struct {
	// Key is the key of a member, with its quotes. It is the zero Span for any other node.
	Key textenc.Span
	// Value is the node with its quotes, brackets or block header, but without its anchor, its tag, and the comment or
	// line end after it. A value that is left out, as in "replicas:", has an empty span after the colon.
	Value textenc.Span

	KeyStyle, Style Style
	// Anchored says that the node, or one around it, has an anchor, so an edit may also show where that is used.
	Anchored bool
}

// Style is how a key or a value is written.
type Style uint8

// The styles.
const (
	// Plain is a scalar without quotes.
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	// BlockScalar is text under | or >.
	BlockScalar
	// Flow is a list or an object between brackets, as all are in JSON.
	Flow
	// Block is a list or an object that is laid out by indentation.
	Block
	// Alias is *name.
	Alias
)

// ParseWithPlaces is [Parse] for a file that may be edited: every node knows its [Node.Place], as offsets in data.
// That about doubles the memory of a tree, so releases are read without.
func ParseWithPlaces(name string, data []byte) ([]*Node, error) {
	file, err := textenc.NewFile(bytes.Clone(data))
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return parse(name, file.Text, file)
}

// Place returns where the node is written. It is the zero Place unless the node comes from [ParseWithPlaces].
func (n *Node) Place() Place {
	if n == nil || n.extra == nil {
		return Place{}
	}
	return n.extra.place
}

// setPlace gives the node an extra of its own, because an alias starts as a copy of its anchor's node.
func (n *Node) setPlace(p Place) {
	e := &extra{place: p}
	if n.extra != nil {
		e.index = n.extra.index
	}
	n.extra = e
}

// setKeyPlace records where the key of a member is written. The member has its own place already.
func (n *Node) setKeyPlace(key Place) {
	n.extra.place.Key, n.extra.place.KeyStyle = key.Value, key.Style
}
