package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/moved"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// KeywordTemplates is the [Change.Keyword] of a change of type that a chart's templates show, and no schema.
const KeywordTemplates = "templates"

// compareShapes reports a value that has to be written in another way now, and whether there is one.
func (v valuesWalker) compareShapes(p valuePair) bool {
	was, is := p.old, p.new
	from, to := describeSetting(was), describeSetting(is)
	f := &finding{situation: typeUnrelated, keyword: KeywordTemplates, old: from, new: to}
	switch {
	case was.Use != model.Read || is.Use != model.Read:
		return false
	case isNarrowed(was, is):
		if was.Shape == model.Object && moved.HasReadKeys(was) {
			// The members that it had are compared one by one as well.
			defer v.members(p, v.compare)
		}
		move := v.moves().Within(was, is, p.path)
		if move.To == nil {
			move = v.moves().Of(was, p.path)
		}
		v.setMove(f, move)
	case was.Shape == model.Any || is.Shape == model.Any || was.Shape.IsLeaf() && is.Shape.IsLeaf() || was.Shape == is.Shape:
		return false
	case was.Rest == model.Read && is.Rest == model.Read && (isEmpty(was) || isEmpty(is)) && !hasNamedKeys(is) && is.Each == nil:
		// Whatever a user gives goes to the output as before. The default only said "nothing" in another way.
		return false
	case was.Each != nil && is.Each != nil && !hasNamedKeys(was) && !hasNamedKeys(is):
		// A range takes a list as well as a map.
		f.situation = typeUndecided
	}
	if is.Flexible && is.Rest == model.Read {
		f.situation = typeUndecided
	}
	f.message = retypedMessage(typeChanges, from, to)
	if was.Shape == model.Object && is.Shape == model.Object || was.Shape == model.Any {
		f.message = isNoLonger.with(" handed on whole: only " + listKeys(is) + " read.")
	}
	v.report(p, f)
	return true
}

// takesAnyKey reports whether the templates hand a value on whole, or go through all its members.
func takesAnyKey(s *model.Setting) bool {
	return s.Rest == model.Read || s.Each != nil && s.Each.Use == model.Read
}

// isNarrowed reports whether the templates took all of a value, and now only pick some members from it.
func isNarrowed(was, is *model.Setting) bool {
	return takesAnyKey(was) && is.Rest == model.Unread && is.Each == nil && is.Shape == model.Object && moved.HasReadKeys(is)
}

func describeSetting(s *model.Setting) string {
	if s.Shape == model.Object && takesAnyKey(s) {
		return model.Map.String()
	}
	return s.Shape.String()
}

func hasNamedKeys(s *model.Setting) bool {
	return slices.ContainsFunc(s.Keys, func(k *model.Setting) bool { return k.Named && k.Use > model.Unread })
}

// listKeys words the members that the templates read: "`a` and `b` are".
func listKeys(s *model.Setting) string {
	var names []string
	for _, k := range s.Keys {
		if k.Use > model.Unread {
			names = append(names, k.Name)
		}
	}
	return codeList(names) + english.Plural(len(names), " is", " are")
}
