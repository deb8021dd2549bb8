package layout

import (
	"errors"
	"maps"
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

// Apply returns the tree after the move. It makes the objects that the new path needs, and removes those that the old
// one leaves empty. An object that meets another is merged into it. parse must be what made the tree.
func (m Move) Apply(t *Tree, parse func(string) (*Tree, error)) (*Tree, error) {
	root := t.Nodes[m.Root]
	value, occupant := root.find(m.From), root.find(m.To)
	if value == nil {
		return nil, ErrLayout
	}
	if occupant != nil && occupant.Kind == Object && value.Kind == Object && !isPrefix(m.To, m.From) && !isPrefix(m.From, m.To) {
		return m.merge(t, value, parse)
	}
	if root.Block && !t.StartsLine(root.Start) {
		return m.applyAfterDash(t, parse)
	}
	// Whole lines move, so a text without a last line break has one for the time being.
	whole, lent := *t, ""
	if !strings.HasSuffix(t.Text, "\n") {
		lent = t.LineBreak()
		whole.Text += lent
	}
	edits, err := whole.move(root, value, m.To)
	if err != nil {
		return nil, err
	}
	text, ok := edit.Apply(whole.Text, edits)
	moved, err := parse(strings.TrimSuffix(text, lent))
	if !ok || err != nil || m.Root >= len(moved.Nodes) || !m.keepsValues(root, moved.Nodes[m.Root]) {
		return nil, ErrLayout
	}
	return moved, nil
}

// applyAfterDash moves within an item of a list. Its first key shares a line with the dash, and gets one of its own for
// the time being.
func (m Move) applyAfterDash(t *Tree, parse func(string) (*Tree, error)) (*Tree, error) {
	start := t.Nodes[m.Root].Start
	head, gap := t.Text[:start], t.LineBreak()+strings.Repeat(" ", t.column(start))
	t, err := parse(head + gap + t.Text[start:])
	if err != nil || m.Root >= len(t.Nodes) || !t.StartsLine(t.Nodes[m.Root].Start) {
		return nil, ErrLayout
	}
	if t, err = m.Apply(t, parse); err != nil {
		return nil, err
	}
	if rest, ok := strings.CutPrefix(t.Text, head+gap); ok {
		return parse(head + rest)
	}
	return t, nil
}

func (m Move) merge(t *Tree, value *Node, parse func(string) (*Tree, error)) (_ *Tree, err error) {
	if value.Open || len(value.Kids) == 0 {
		return nil, ErrTaken
	}
	for _, kid := range value.Kids {
		inner := Move{m.Root, append(slices.Clip(m.From), kid.Key), append(slices.Clip(m.To), kid.Key)}
		if t, err = inner.Apply(t, parse); err != nil {
			return nil, err
		}
	}
	return t, nil
}

// keepsValues reports whether two objects hold the same values at the same paths, but for the move.
func (m Move) keepsValues(before, after *Node) bool {
	want, got := map[string]string{}, map[string]string{}
	before.leaves(nil, func(path []string, value string) {
		if isPrefix(m.From, path) {
			path = slices.Concat(m.To, path[len(m.From):])
		}
		want[strings.Join(path, "\x00")] = value
	})
	after.leaves(nil, func(path []string, value string) { got[strings.Join(path, "\x00")] = value })
	// An empty object that the value has moved into is no longer a leaf.
	for i := range m.To {
		delete(want, strings.Join(m.To[:i], "\x00"))
	}
	return maps.Equal(want, got)
}

func (n *Node) leaves(path []string, visit func(path []string, value string)) {
	if n.Kind == Leaf || len(n.Kids) == 0 {
		visit(path, n.Value)
		return
	}
	for i, kid := range n.Kids {
		step := kid.Key
		if n.Kind == List {
			step = strconv.Itoa(i)
		}
		kid.leaves(append(slices.Clip(path), step), visit)
	}
}

func (n *Node) find(path []string) *Node {
	for _, key := range path {
		n = n.Get(key)
	}
	return n
}

func isPrefix(prefix, path []string) bool {
	return len(prefix) <= len(path) && slices.Equal(prefix, path[:len(prefix)])
}

// relocation is a move in terms of nodes.
type relocation struct {
	value *Node
	// leaving is the member that goes: the value, or the outermost object that holds nothing else.
	leaving *Node
	// target is the deepest object that exists on the new path, and keys lead on from it to the value.
	target *Node
	keys   []string
}

func (t *Tree) move(root, value *Node, to []string) ([]edit.Edit, error) {
	r := relocation{value: value, leaving: value, target: root, keys: to}
	onNewPath := map[*Node]bool{root: true}
	for i := range to {
		onNewPath[root.find(to[:i])] = true
	}
	for p := value.Parent; !onNewPath[p] && len(p.Kids) == 1 && !p.Open; p = p.Parent {
		r.leaving = p
	}
	for next := root.Get(to[0]); next != nil && next != r.leaving; next = next.Get(r.keys[0]) {
		if len(r.keys) == 1 || next.Kind != Object {
			return nil, ErrTaken
		}
		r.target, r.keys = next, r.keys[1:]
	}
	switch {
	case value.Borrowed, value.Parent.Shared, r.target.Shared, r.target.Borrowed:
		return nil, ErrShared
	case t.Program && (r.target.Open || value.Parent.Open):
		// A spread may hold the same keys, and which of the two wins depends on their order.
		return nil, ErrLayout
	case r.target == value.Parent && len(r.keys) == 1:
		return t.Rekey(value, r.keys[0], nil), nil
	}
	arrival, err := t.arrival(r)
	if err != nil {
		return nil, err
	}
	if !r.leaving.Parent.Block && r.leaving.Parent == r.target {
		return []edit.Edit{arrival}, t.checkNoComment(r)
	}
	departure, err := t.departure(r)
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
	return edit.Insert(t.NextLine(after.End), t.blockMember(r)+t.LineBreak()), nil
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
	plain := plainKey.MatchString(key) && !otherThanText.MatchString(key)
	if t.Program {
		plain = identifier.MatchString(key)
	}
	switch quote := t.Text[like.KeyStart]; {
	case quote == '\'' && !strings.ContainsAny(key, `'\`):
		return "'" + key + "'"
	case quote == '"' || !plain:
		return strconv.Quote(key)
	}
	return key
}
