package diff

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// isAmbiguous reports whether a field's name, written into a subject, would also be the path to something else in its
// object: "a.b" beside an object a that has a field b, or "ids[]" beside a list ids. The owners are that object in each
// release. Other names with a dot, such as "app.kubernetes.io/name", are written as they are.
func isAmbiguous(name string, owners ...*model.Type) bool {
	if !strings.ContainsAny(name, ".[{") {
		return false
	}
	for _, owner := range owners {
		if owner == nil {
			continue
		}
		for _, sibling := range owner.Fields {
			if rest, ok := strings.CutPrefix(name, sibling.Name); ok && rest != "" && startsIn(rest, sibling.Type) {
				return true
			}
		}
	}
	return false
}

// startsIn reports whether the first step of a path, such as ".b.c" or "[]", leads somewhere in a type.
func startsIn(path string, t *model.Type) bool {
	if t == nil {
		return false
	}
	firstWord := func(text string) string { return text[:strings.IndexAny(text+".", ".[{")] }
	for _, shape := range append([]*model.Type{t}, t.Members...) {
		if rest, ok := strings.CutPrefix(path, "."); ok {
			if slices.ContainsFunc(shape.Fields, func(f *model.Field) bool { return firstWord(f.Name) == firstWord(rest) }) {
				return true
			}
		} else if shape.Elem != nil && (strings.HasPrefix(path, "[]") || strings.HasPrefix(path, "{}")) {
			return true
		}
	}
	return false
}
