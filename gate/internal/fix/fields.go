package fix

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

var errNoKey = errors.New("only a key or an argument that sets it can be edited")

// proposeForField edits what the code gives for a field that moved or changed its type. It returns the obstacle.
func (r *round) proposeForField(f *finding) error {
	retyped := f.change.Rule == diff.FieldRetyped && f.Successor == "" && f.Old.Type != nil && f.New.Type != nil
	switch {
	case retyped:
	case f.change.Rule != diff.FieldRemoved && f.change.Rule != diff.FieldRetyped, f.Successor == "":
		return errUnproven
	case f.change.Guessed:
		return errGuessed
	}
	file, err := r.open(f.use.File)
	if err != nil {
		return err
	}
	if err := r.checkOptions(file, f.Old.Field.Name, retyped); err != nil {
		return err
	}
	members := file.membersFor(f)
	if len(members) == 0 && !retyped && f.Place.Owner.IsZero() {
		return r.proposeDottedPath(file, f)
	} else if len(members) == 0 {
		return errNoKey
	}
	// A line may set the field several times, and is one finding.
	var parts []part
	for _, member := range members {
		if isWrappedSetting(member) {
			return layout.ErrLayout
		}
		p := part{file: file}
		if retyped {
			p.edits, err = r.retype(file, f, member)
		} else {
			p, err = r.relocate(file, f, member)
		}
		if err != nil {
			return err
		}
		parts = append(parts, p)
	}
	r.add([]*finding{f}, parts...)
	return nil
}

// membersFor returns the members that set the field of a finding on its line. That is the line of the key, or of a
// literal that is given to it.
func (f *file) membersFor(at *finding) (members []*layout.Node) {
	best := 0
	for _, n := range f.membersNear(at.use.Line) {
		if !f.spells(n.Key, at.Old.Field.Name) {
			continue
		}
		onLine := func(n *layout.Node) bool { return n != nil && f.location(n).Line == at.use.Line }
		if value := f.literal(n); !onLine(n) && !onLine(value) && (value == nil || !slices.ContainsFunc(value.Kids, func(kid *layout.Node) bool {
			return kid.Kind == layout.Leaf && len(afterField(at.Place.Steps)) > 0 && onLine(kid)
		})) {
			continue
		}
		// Between brackets, other objects on the line may have a key of the same name.
		if depth := f.keysInCommon(n, at.Place.Steps); depth > best {
			best, members = depth, []*layout.Node{n}
		} else if depth == best {
			members = append(members, n)
		}
	}
	return members
}

// membersNear returns the members whose key is on a line, or whose literal or a part of that is.
func (f *file) membersNear(line int) []*layout.Node {
	if f.membersByLine != nil {
		return f.membersByLine[line]
	}
	f.membersByLine = map[int][]*layout.Node{}
	for _, member := range f.Nodes {
		if !member.IsMember() {
			continue
		}
		nodes := []*layout.Node{member}
		if value := f.literal(member); value != nil {
			nodes = append(append(nodes, value), value.Kids...)
		}
		for _, n := range nodes {
			at := f.location(n).Line
			if known := f.membersByLine[at]; len(known) == 0 || known[len(known)-1] != member {
				f.membersByLine[at] = append(known, member)
			}
		}
	}
	return f.membersByLine[line]
}

func (f *file) spells(key, field string) bool {
	if f.program == nil {
		return key == field || strings.HasSuffix(key, ":"+field) // A stack's settings have "aws:region".
	}
	return use.Fold(key) == use.Fold(field)
}

// isWrappedSetting reports whether a member is a provider's setting that does not hold its value as such. Pulumi lets a
// string stand for any JSON there, and has keys of its own for a secret and for a project's value.
func isWrappedSetting(member *layout.Node) bool {
	return member.Parent.Key == "config" && strings.Contains(member.Key, ":") &&
		(member.Text() != "" || member.Get("secure") != nil || member.Get("value") != nil)
}

// literal returns a value itself or, in a program, what the variable in its place holds. It may be nil.
func (f *file) literal(value *layout.Node) *layout.Node {
	if f.program == nil {
		return value
	}
	return f.program.Literal(value)
}

// keysInCommon counts how many of the last fields of a path are the keys that lead to a member.
func (f *file) keysInCommon(member *layout.Node, steps []diff.Step) (count int) {
	for _, step := range slices.Backward(steps[:len(steps)-len(afterField(steps))]) {
		if member == nil || step.In == model.Object && !f.spells(member.Key, step.Name) {
			break
		}
		member, count = member.Parent, count+1
	}
	return count
}

// afterField returns the steps that lead from the last field of a path to its items.
func afterField(steps []diff.Step) []diff.Step {
	i := len(steps)
	for i > 0 && steps[i-1].In != model.Object {
		i--
	}
	return steps[i:]
}

// retype edits a value for a field that keeps its name.
func (r *round) retype(file *file, f *finding, member *layout.Node) (edits []edit.Edit, err error) {
	inner := afterField(f.Place.Steps)
	if len(inner) == 0 && isListOf(f.New.Type, f.Old.Type) != isListOf(f.Old.Type, f.New.Type) {
		return r.relist(file, member, f.Old.Type, f.New.Type)
	}
	values := []*layout.Node{file.literal(member)}
	for range inner {
		var items []*layout.Node
		for _, v := range values {
			if v == nil {
				return nil, errNotLiteral
			}
			items = append(items, v.Kids...)
		}
		values = slices.DeleteFunc(items, func(item *layout.Node) bool {
			return item.Kind == layout.Leaf && file.location(item).Line != f.use.Line && file.location(member).Line != f.use.Line
		})
	}
	for _, v := range values {
		e, err := r.convert(file, v, f.New.Type)
		if err != nil {
			return nil, err
		}
		edits = append(edits, e...)
	}
	return edits, nil
}

// relocate edits a value for a field whose successor is proven.
func (r *round) relocate(file *file, f *finding, member *layout.Node) (part, error) {
	if err := r.checkOwn(file, member); err != nil && (file.program != nil || !member.Shared) {
		return part{}, err
	}
	from, to := f.Place.Steps, f.SuccessorPlace.Steps
	if len(to) == 0 || f.Place.Owner != f.SuccessorPlace.Owner {
		return part{}, errUnproven
	}
	if sibling := fieldNamed(f.New.Owner, to[len(to)-1].Name); sibling != nil && slices.Equal(from[:len(from)-1], to[:len(to)-1]) {
		before, after := f.Old.Field.Type, sibling.Type
		if isListOf(before, after) != isListOf(after, before) {
			key := file.spell(sibling, member.Key, f.Old.Field)
			if member.Parent.Get(key) != nil {
				return part{}, layout.ErrTaken
			}
			if err := r.checkSpreads(file, member, []string{key}); err != nil {
				return part{}, err
			}
			edits, err := r.relist(file, member, before, after)
			return part{file: file, edits: file.Rekey(member, key, edits)}, err
		}
	}
	if !f.Place.Owner.IsZero() {
		return part{}, errUnproven
	}
	move, err := file.moveOf(member, from, to)
	if err != nil {
		return part{}, err
	}
	first := file.Nodes[move.Root].Get(move.From[0])
	return part{file: file, move: move}, cmp.Or(r.checkSpreads(file, first, move.To), r.checkTemplates(file, move), r.checkPointers(file, member, move))
}

// spell returns the key for a field, in the manner of the key that the code has for another.
func (f *file) spell(field *model.Field, key string, keyed *model.Field) string {
	switch {
	case f.program == nil:
		return strings.TrimSuffix(key, keyed.Name) + field.Name
	case key == upperFirst(keyed.Name) && key != keyed.Name:
		return upperFirst(field.Name)
	case f.program.Dialect == use.Python && (key != keyed.Name || key == pulumi.SnakeCase(key)):
		return cmp.Or(pythonSymbol(field), pulumi.SnakeCase(field.Name))
	}
	return field.Name
}

// pythonSymbol returns the symbol of a field if it comes from a Python SDK, where some are not what the rule gives.
func pythonSymbol(field *model.Field) string {
	if field.Symbol == lowerFirst(field.Symbol) {
		return field.Symbol
	}
	return ""
}
