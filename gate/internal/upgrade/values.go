package upgrade

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// path leads to one of a user's values.
type path []string

// item is the step of a path into an item of a list.
const item = "[]"

func (p path) to(key string) path { return append(slices.Clip(p), key) }

func (p path) String() string { return strings.ReplaceAll(strings.Join(p, "."), "."+item, item) }

func (p path) code() string { return english.Code(p.String()) }

func (p path) startsWith(prefix path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

func (p path) overlaps(other path) bool { return p.startsWith(other) || other.startsWith(p) }

func (p path) inList() bool { return slices.Contains(p, item) }

func (p path) place() (place diff.Place) {
	for _, key := range p {
		step := diff.Step{In: model.Object, Name: key}
		if key == item {
			step = diff.Step{In: model.List}
		}
		place.Steps = append(place.Steps, step)
	}
	return place
}

func (p path) setting(s *model.Setting) *model.Setting {
	for _, key := range p {
		s = s.Member(key)
	}
	return s
}

// given is a value with the way to it.
type given struct {
	*tree.Value
	path path
}

func (g given) children() []given {
	children := make([]given, len(g.Children))
	for i, child := range g.Children {
		if children[i] = (given{child, g.path.to(child.Key)}); g.Is(document.Array) {
			children[i].path = g.path.to(item)
		}
	}
	return children
}

// leaves returns the parts that Helm does not merge with the defaults, but puts in their place.
func (g given) leaves() (found []given) {
	if !g.Is(document.Object) {
		return []given{g}
	}
	for _, child := range g.children() {
		found = append(found, child.leaves()...)
	}
	return found
}

// differsFrom reports whether a leaf says anything that a chart's default does not.
func (g given) differsFrom(s *model.Setting) bool {
	if s.Default == "" || s.Default == "null" {
		return g.IsSet() && (!g.Is(document.Array) || len(g.Children) > 0)
	}
	// The default's keys are in order, and the user's need not be.
	own, err := document.Parse("", g.JSON())
	return err != nil || len(own) != 1 || model.Value(own[0].JSON()) != s.Default
}

// without returns the values without some keys, and without the maps that held nothing else.
func without(v *tree.Value, paths ...path) *tree.Value {
	for _, p := range paths {
		if len(p) == 0 {
			return v.WithChildren(nil)
		}
		if member := v.Get(p[0]); member == nil {
			continue
		} else if len(p) > 1 {
			if member = without(member, p[1:]); len(member.Children) > 0 || !member.Is(document.Object) {
				v = v.With(p[0], member)
				continue
			}
		}
		v = v.Without(p[0])
	}
	return v
}

func pathsOf(values []given) []path {
	paths := make([]path, len(values))
	for i, g := range values {
		paths[i] = g.path
	}
	return paths
}
