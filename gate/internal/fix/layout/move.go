package layout

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
)

// ErrTaken says that a value cannot move, because its new place has a value of its own.
var ErrTaken = errors.New("its new place is already set")

// Move takes a value from one path of keys to another, below one object.
type Move struct {
	// Root is the index of that object in [Tree.Nodes]. A move leaves the index of every earlier node as it is.
	Root     int
	From, To []string
}

func (n *Node) find(path []string) *Node {
	for _, key := range path {
		n = n.Get(key)
	}
	return n
}

// IsPrefix reports whether a path starts with another, or is the same.
func IsPrefix[Step comparable](prefix, path []Step) bool {
	return len(prefix) <= len(path) && slices.Equal(prefix, path[:len(prefix)])
}

// relocation is a move in terms of nodes.
type relocation struct {
	Move
	value *Node
	// leaving is the member that goes: the value, or the outermost object that holds nothing else.
	leaving *Node
	// target is the deepest object that exists on the new path, and keys lead on from it to the value.
	target *Node
	keys   []string
}

// depth counts the keys that lead to the target.
func (r relocation) depth() int { return len(r.To) - len(r.keys) }

// pathLeft returns the path of the member that goes.
func (r relocation) pathLeft() []string {
	path := r.From
	for n := r.value; n != r.leaving; n = n.Parent {
		path = path[:len(path)-1]
	}
	return path
}

// pathMade returns the path of the member that the target gets. An empty target takes only one at a time, since the
// first needs no comma.
func (r relocation) pathMade() []string {
	if len(r.target.Kids) == 0 {
		return r.To[:r.depth()]
	}
	return r.To[:r.depth()+1]
}

func (t *Tree) relocate(m Move, value *Node) (relocation, error) {
	root, to := t.Nodes[m.Root], m.To
	r := relocation{Move: m, value: value, leaving: value, target: root, keys: to}
	onNewPath := map[*Node]bool{root: true}
	for i := range to {
		onNewPath[root.find(to[:i])] = true
	}
	for p := value.Parent; !onNewPath[p] && len(p.Kids) == 1 && !p.Open; p = p.Parent {
		r.leaving = p
	}
	for next := root.Get(to[0]); next != nil && next != r.leaving; next = next.Get(r.keys[0]) {
		if len(r.keys) == 1 || next.Kind != Object {
			return r, ErrTaken
		}
		r.target, r.keys = next, r.keys[1:]
	}
	switch {
	case value.Borrowed, value.Parent.Shared, r.target.Shared, r.target.Borrowed:
		return r, ErrShared
	case t.Program && (r.target.Open || value.Parent.Open):
		// A spread may hold the same keys, and which of the two wins depends on their order.
		return r, ErrLayout
	}
	return r, nil
}

func (t *Tree) move(r relocation) ([]edit.Edit, error) {
	if r.target == r.value.Parent && len(r.keys) == 1 {
		return t.Rekey(r.value, r.keys[0], nil), nil
	}
	if t.canOpen(r.target) && r.value.Parent.Block {
		departure, err := t.departure(r)
		return append(departure, t.open(r)...), err
	}
	arrival, err := t.arrival(r)
	if err != nil {
		return nil, err
	}
	if !r.leaving.Parent.Block && r.leaving.Parent == r.target {
		return []edit.Edit{arrival}, t.checkNoComment(r)
	}
	departure, err := t.departure(r)
	if err == nil && r.leaving == r.value && !r.value.Parent.Block && !r.target.Block {
		t.carryComments(r.value, &departure[len(departure)-1], &arrival)
	}
	return append(departure, arrival), err
}

// arrival returns the edit that writes the value at its new place. If that is where a member leaves, it takes its place.
func (t *Tree) arrival(r relocation) (edit.Edit, error) {
	inPlace := r.leaving.Parent == r.target
	if !r.target.Block {
		member, err := t.flowMember(r)
		if inPlace {
			return edit.Edit{Start: r.leaving.KeyStart, End: r.leaving.End, Text: member}, err
		}
		return t.addToFlow(r.target, member), err
	}
	after := r.target
	if inPlace {
		after = r.leaving
	}
	return edit.Insert(t.NextLine(after.End), t.blockMember(r, t.column(r.target.Start))+t.LineBreak()), nil
}

// departure returns the edits that take the value away from its old place.
func (t *Tree) departure(r relocation) ([]edit.Edit, error) {
	if r.leaving.Parent.Block {
		return t.removeFromBlock(r)
	}
	if err := t.checkNoComment(r); err != nil {
		return nil, err
	}
	return t.RemoveFromFlow(r.leaving)
}

// Rekey adds to the edits of a member's value those that give it another key, with the quotes that it has.
func (t *Tree) Rekey(member *Node, key string, edits []edit.Edit) []edit.Edit {
	key = t.spellKey(key, member)
	if member.Start == member.KeyStart && !slices.ContainsFunc(edits, func(e edit.Edit) bool { return e.Start == member.End }) {
		// JavaScript's {name} stands for {name: name}.
		return append(edits, edit.Insert(member.KeyStart, key+": "))
	}
	return append(edits, edit.Edit{Start: member.KeyStart, End: member.KeyEnd, Text: key})
}

// spellKey writes a key as that of another member is written, and with quotes if it needs them.
func (t *Tree) spellKey(key string, like *Node) string {
	plain := plainKey().MatchString(key) && !otherThanText().MatchString(key)
	if t.Program {
		plain = identifier().MatchString(key)
	}
	switch quote := t.Text[like.KeyStart]; {
	case quote == '\'' && !strings.ContainsAny(key, `'\`):
		return "'" + key + "'"
	case quote == '"' || !plain:
		return strconv.Quote(key)
	}
	return key
}
