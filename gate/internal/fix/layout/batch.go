package layout

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
)

// Parser reads a text as a tree was read.
type Parser func(string) (*Tree, error)

// Apply returns the tree after some moves that have one root. It makes the objects that the new paths need, and removes
// those that the old ones leave empty. An object that meets another is merged into it.
//
// Moves that have nothing to do with each other are made in one batch, after which the text is parsed and checked. So
// thousands of keys that go into a new object take three batches: one makes the object, one fills it, and one takes the
// last key away with its old parent.
func (t *Tree) Apply(moves []Move, parse Parser) (*Tree, error) {
	for len(moves) > 0 {
		if root := t.Nodes[moves[0].Root]; root.Block && !t.StartsLine(root.Start) {
			return t.applyAfterDash(moves, parse)
		}
		b := batch{claims: map[string]claim{}, departures: map[*Node]int{}}
		for _, m := range moves {
			if err := b.add(t, m); err != nil {
				return nil, err
			}
		}
		var err error
		if t, err = t.applyTogether(b.now, parse); err != nil {
			return nil, err
		}
		moves = b.later
	}
	return t, nil
}

// applyAfterDash moves within an item of a list. Its first key shares a line with the dash, and gets one of its own for
// the time being.
func (t *Tree) applyAfterDash(moves []Move, parse Parser) (*Tree, error) {
	root := moves[0].Root
	start := t.Nodes[root].Start
	head, gap := t.Text[:start], t.LineBreak()+strings.Repeat(" ", t.column(start))
	t, err := parse(head + gap + t.Text[start:])
	if err != nil || root >= len(t.Nodes) || !t.StartsLine(t.Nodes[root].Start) {
		return nil, ErrLayout
	}
	if t, err = t.Apply(moves, parse); err != nil {
		return nil, err
	}
	if rest, ok := strings.CutPrefix(t.Text, head+gap); ok {
		return parse(head + rest)
	}
	return t, nil
}

// batch sorts moves into those that can be made at once, and those that wait for them.
type batch struct {
	now   []relocation
	later []Move
	// claims holds the paths that the moves so far touch, and departures counts the members that leave each object.
	claims     map[string]claim
	departures map[*Node]int
}

// claim says how much of the value at a path some move touches.
type claim uint8

const (
	inPart claim = iota + 1
	wholly
)

func pathKey(path []string) string { return strings.Join(path, "\x00") }

func (b *batch) isFree(path []string) bool {
	for i := range path {
		if b.claims[pathKey(path[:i])] == wholly {
			return false
		}
	}
	return b.claims[pathKey(path)] == 0
}

func (b *batch) take(paths ...[]string) {
	for _, path := range paths {
		for i := range path {
			b.claims[pathKey(path[:i])] = max(b.claims[pathKey(path[:i])], inPart)
		}
		b.claims[pathKey(path)] = wholly
	}
}

// postpone also holds back the later moves that touch the same paths, so that those keep their order.
func (b *batch) postpone(m Move) {
	b.later = append(b.later, m)
	b.take(m.From, m.To)
}

func (b *batch) add(t *Tree, m Move) error {
	if !b.isFree(m.From) || !b.isFree(m.To) {
		b.postpone(m)
		return nil
	}
	root := t.Nodes[m.Root]
	value, occupant := root.find(m.From), root.find(m.To)
	if value == nil {
		return ErrLayout
	}
	if occupant != nil && occupant.Kind == Object && value.Kind == Object && !IsPrefix(m.To, m.From) && !IsPrefix(m.From, m.To) {
		return b.merge(t, m, value)
	}
	r, err := t.relocate(m, value)
	if err != nil {
		return err
	}
	// The last member of an object takes the object with it, and between brackets it takes the comma of the one before.
	parent, left, made := r.leaving.Parent, r.pathLeft(), r.pathMade()
	isLast := b.departures[parent]+1 >= len(parent.Kids) || !parent.Block && r.leaving == parent.Kids[len(parent.Kids)-1]
	if !b.isFree(left) || !b.isFree(made) || isLast && b.departures[parent] > 0 {
		b.postpone(m)
		return nil
	}
	if b.departures[parent]++; isLast {
		b.departures[parent] = len(parent.Kids)
	}
	b.now = append(b.now, r)
	b.take(left, made)
	return nil
}

func (b *batch) merge(t *Tree, m Move, value *Node) error {
	if value.Open || len(value.Kids) == 0 {
		return ErrTaken
	}
	for _, kid := range value.Kids {
		if err := b.add(t, Move{m.Root, append(slices.Clip(m.From), kid.Key), append(slices.Clip(m.To), kid.Key)}); err != nil {
			return err
		}
	}
	return nil
}

var errUnsound = errors.New("the text does not hold the values that it should")

// applyTogether makes the moves of a batch. Should their edits get in each other's way, it makes them in two halves.
func (t *Tree) applyTogether(batch []relocation, parse Parser) (*Tree, error) {
	moved, err := t.rewrite(batch, parse)
	switch {
	case !errors.Is(err, errUnsound):
		return moved, err
	case len(batch) == 1:
		return nil, ErrLayout
	}
	moves := make([]Move, len(batch))
	for i, r := range batch {
		moves[i] = r.Move
	}
	if t, err = t.Apply(moves[:len(moves)/2], parse); err != nil {
		return nil, err
	}
	return t.Apply(moves[len(moves)/2:], parse)
}

func (t *Tree) rewrite(batch []relocation, parse Parser) (*Tree, error) {
	// Whole lines move, so a text without a last line break has one for the time being.
	whole, lent := *t, ""
	if !strings.HasSuffix(t.Text, "\n") {
		lent = t.LineBreak()
		whole.Text += lent
	}
	// Two objects may end on one line. What the inner one gets has to come first.
	var edits []edit.Edit
	for _, r := range slices.SortedStableFunc(slices.Values(batch), func(a, b relocation) int { return b.depth() - a.depth() }) {
		e, err := whole.move(r)
		if err != nil {
			return nil, err
		}
		edits = append(edits, e...)
	}
	root := batch[0].Root
	text, ok := edit.Apply(whole.Text, edits)
	moved, err := parse(strings.TrimSuffix(text, lent))
	if !ok || err != nil || root >= len(moved.Nodes) || !keepsValues(batch, t.Nodes[root], moved.Nodes[root]) {
		return nil, errUnsound
	}
	return moved, nil
}

// keepsValues reports whether two objects hold the same values at the same paths, but for some moves.
func keepsValues(batch []relocation, before, after *Node) bool {
	targets := map[string][]string{}
	for _, r := range batch {
		targets[pathKey(r.From)] = r.To
	}
	want, got := map[string]string{}, map[string]string{}
	before.leaves(nil, func(path []string, value string) {
		for i := range path {
			if to, ok := targets[pathKey(path[:i+1])]; ok {
				path = slices.Concat(to, path[i+1:])
				break
			}
		}
		want[pathKey(path)] = value
	})
	after.leaves(nil, func(path []string, value string) { got[pathKey(path)] = value })
	// An empty object that a value has moved into is no longer a leaf.
	for _, r := range batch {
		for i := range r.To {
			delete(want, pathKey(r.To[:i]))
		}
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
