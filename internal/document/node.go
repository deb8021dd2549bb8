package document

import (
	"iter"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/canonical"
)

// Kind is the JSON type of a node.
type Kind uint8

// The kinds of nodes.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String returns the kind as a message names it: "a string".
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "an object"}[k]
}

// Node is a value in a document. A nil Node is an absent value: every method accepts one, so lookups can be chained.
type Node struct {
	Kind Kind
	// Line counts from 1. For a member of an object it is the line of the key.
	Line int32

	key      string
	text     string
	children []Node
	extra    *extra
}

// extra holds what few nodes have. A large spec has millions of nodes, so each pays only for the pointer.
type extra struct {
	// index finds the members of a large object.
	index map[string]int32
	place Place
}

// Is reports whether the node is present and of the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Key returns the key under which the node stands in an object, as it is written: 200 and on are plain text.
func (n *Node) Key() string {
	if n == nil {
		return ""
	}
	return n.key
}

// Get returns the member of an object, or nil.
func (n *Node) Get(key string) *Node {
	if !n.Is(Object) {
		return nil
	}
	if n.extra != nil && n.extra.index != nil {
		if i, ok := n.extra.index[key]; ok {
			return &n.children[i]
		}
		return nil
	}
	for i := range n.children {
		if n.children[i].key == key {
			return &n.children[i]
		}
	}
	return nil
}

// At returns the item of an array, or nil.
func (n *Node) At(i int) *Node {
	if !n.Is(Array) || i < 0 || i >= len(n.children) {
		return nil
	}
	return &n.children[i]
}

// Len returns the number of members of an object or items of an array.
func (n *Node) Len() int {
	if n == nil {
		return 0
	}
	return len(n.children)
}

// Pairs yields the members of an object in the order of the file, and nothing for any other node.
func (n *Node) Pairs() iter.Seq2[string, *Node] {
	return func(yield func(string, *Node) bool) {
		for i := 0; n.Is(Object) && i < len(n.children); i++ {
			if !yield(n.children[i].key, &n.children[i]) {
				return
			}
		}
	}
}

// Items yields the items of an array, and nothing for any other node.
func (n *Node) Items() iter.Seq2[int, *Node] {
	return func(yield func(int, *Node) bool) {
		for i := 0; n.Is(Array) && i < len(n.children); i++ {
			if !yield(i, &n.children[i]) {
				return
			}
		}
	}
}

// Text returns the characters of a string, a number as it is written (so version 1.10 stays "1.10"), "true" or "false".
// It is empty for any other node. The text may share the memory of the whole file.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Texts returns the [Node.Text] of each item of an array.
func (n *Node) Texts() []string {
	var texts []string
	for _, item := range n.Items() {
		texts = append(texts, item.text)
	}
	return texts
}

// Bool reports whether the node is true. The words yes, on and y count too: where a schema asks for a boolean,
// Kubernetes and other readers of YAML 1.1 take them so.
func (n *Node) Bool() bool {
	switch n.Text() {
	case "true", "yes", "Yes", "YES", "on", "On", "ON", "y", "Y":
		return true
	}
	return false
}

// JSON returns the node as JSON in canonical form, so that equal values are equal text: no white space, and keys sorted.
// It is empty if the node is absent.
func (n *Node) JSON() string {
	if n == nil {
		return ""
	}
	switch n.Kind {
	case Null:
		return "null"
	case Bool:
		return n.text
	case Number:
		return numberJSON(n.text)
	case String:
		return canonical.String(n.text)
	default:
		return string(n.appendJSON(nil))
	}
}

func (n *Node) appendJSON(b []byte) []byte {
	switch n.Kind {
	case Array:
		b = append(b, '[')
		for i, item := range n.Items() {
			if i > 0 {
				b = append(b, ',')
			}
			b = item.appendJSON(b)
		}
		return append(b, ']')
	case Object:
		b = append(b, '{')
		for i, member := range n.Sorted() {
			if i > 0 {
				b = append(b, ',')
			}
			b = append(append(b, canonical.String(member.key)...), ':')
			b = member.appendJSON(b)
		}
		return append(b, '}')
	default:
		return append(b, n.JSON()...)
	}
}

// Sorted returns the members of an object in the order of their keys.
func (n *Node) Sorted() []*Node {
	members := make([]*Node, 0, n.Len())
	for _, member := range n.Pairs() {
		members = append(members, member)
	}
	slices.SortFunc(members, func(a, b *Node) int { return strings.Compare(a.key, b.key) })
	return members
}

// numberJSON also reads YAML's spellings: 0x1F, 0644, 1_000.
func numberJSON(text string) string {
	const longest = 1000 // Converting digits takes quadratic time, and no real number is this long.
	if len(text) > longest {
		return canonical.String(text)
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return strconv.FormatInt(n, 10)
	}
	plain := strings.ReplaceAll(text, "_", "")
	if n, ok := new(big.Int).SetString(plain, 0); ok {
		return n.String()
	}
	if v, ok := canonical.Number(plain); ok {
		return v
	}
	return canonical.String(text) // JSON has no infinity.
}
