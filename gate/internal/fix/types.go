package fix

import (
	"errors"
	"slices"
	"sync"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// errSplit is for a field whose owner has become two types. In one of them the same key still takes the old class.
var errSplit = errors.New("the new class is for only some of the places that have this field")

// proposeForTypes respells the classes that were renamed, and the members of enums that were.
func (r *round) proposeForTypes(findings []*finding) {
	type key struct {
		rule diff.RuleID
		name model.Name
	}
	var keys []key
	groups, onOldMajor := map[key][]*finding{}, sync.OnceValue(r.onOldMajor)
	for _, f := range findings {
		switch {
		case f.Old.Type == nil || f.New.Type == nil:
		case f.change.Guessed:
			f.obstacle = errGuessed
		case f.yieldsName() && !onOldMajor():
			f.obstacle = errNameReused
		case f.change.Rule == diff.TypeRenamed && !f.yieldsName() && r.keeps(f.Old.Type):
			f.obstacle = r.proposeClassAt(f)
		default:
			k := key{f.change.Rule, f.Old.Type.Name}
			if groups[k] == nil {
				keys = append(keys, k)
			}
			groups[k] = append(groups[k], f)
		}
	}
	for _, k := range keys {
		mends, table := groups[k], r.newRenames()
		if obstacle := r.checkYielded(mends); obstacle != nil {
			decline(obstacle, mends...)
			continue
		}
		if before, after := mends[0].Old.Type, mends[0].New.Type; k.rule == diff.TypeRenamed {
			table.addType(before, after)
		} else {
			mends = r.renameMembers(table, before, after, mends)
		}
		if len(mends) > 0 {
			r.add(mends, r.renameIn(table)...)
		}
	}
	r.withdrawBesideYielded(findings)
}

// keeps reports whether the new release still has a type of this name.
func (r *round) keeps(t *model.Type) bool {
	return slices.ContainsFunc(r.After.Types, func(other *model.Type) bool { return other.Name == t.Name })
}

// proposeClassAt respells the class that is given to one field, where other fields go on taking the old one.
func (r *round) proposeClassAt(f *finding) error {
	file, err := r.open(f.use.File)
	if err != nil {
		return err
	}
	if file.program == nil || f.Old.Field == nil || f.Old.Type.Name.Group != f.New.Type.Name.Group {
		return errUnproven
	}
	if f.Old.Owner != nil && f.New.Owner != nil && f.Old.Owner.Name != f.New.Owner.Name && r.keeps(f.Old.Owner) {
		return errSplit
	}
	table := r.newRenames()
	table.addType(f.Old.Type, f.New.Type)
	var edits []edit.Edit
	for _, n := range file.Nodes {
		if use.Fold(n.Key) == use.Fold(f.Old.Field.Name) && file.Line(n.KeyStart) <= f.use.Line && f.use.Line <= file.Line(n.End) {
			edits = append(edits, file.program.RenameClassOf(n, r.renamer(file, table))...)
		}
	}
	if len(edits) == 0 {
		return errMayBeShared
	}
	r.add([]*finding{f}, part{file: file, edits: edits})
	return nil
}

// renameMembers adds the members that went and left their values to others. It returns the findings that those mend.
func (r *round) renameMembers(table *renames, before, after *model.Type, findings []*finding) (mends []*finding) {
	for _, member := range before.Enum {
		stays := slices.ContainsFunc(after.Enum, func(e model.EnumValue) bool { return e.Name == member.Name })
		i := slices.IndexFunc(after.Enum, func(e model.EnumValue) bool { return e.Value == member.Value && e.Name != "" })
		if member.Name != "" && !stays && i >= 0 {
			table.addMember(before, member.Name, after.Enum[i].Name)
		}
	}
	for _, f := range findings {
		file, err := r.open(f.use.File)
		if f.obstacle = err; err != nil || file.program == nil {
			continue
		}
		if rename := r.renamer(file, table); file.program.UsesOn(f.use.Line, func(names []string) bool { return rename(names) != nil }) {
			mends = append(mends, f)
		}
	}
	return mends
}
