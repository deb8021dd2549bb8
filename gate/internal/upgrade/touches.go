package upgrade

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// touch is a value of a release that a change bears on.
type touch struct {
	change  *diff.Change
	finding *diff.Finding
	// given is the value, or for a default that applies the nearest map around it.
	given
	// parts are those of its leaves that say something.
	parts []given
	// successor is where the value belongs now, if that is known.
	successor path
	guessed   bool
	outcome   outcome
}

// outcome is what rendering made of a touch. It is zero where that decided nothing.
type outcome uint8

const (
	// lost is for a value that had an effect, and has none now.
	lost outcome = iota + 1
	// idle is for one that had no effect before either.
	idle
	// kept is for one that still has its effect.
	kept
)

// isAboutKeys reports whether a change to a chart's values matters by which keys are set. For the rest, which come from a
// schema, it matters what is valid.
func isAboutKeys(c *diff.Change) bool {
	if !isAboutValues(c) {
		return false
	}
	switch c.Rule {
	case diff.FieldRemoved, diff.DefaultChanged, diff.Deprecated, diff.Undeprecated, diff.DocChanged:
		return true
	case diff.FieldAdded:
		return c.Level < diff.Warning
	}
	return c.Keyword == diff.KeywordTemplates
}

func isAboutValues(c *diff.Change) bool {
	return len(c.Findings) > 0 && c.Findings[0].Place.Owner.IsZero()
}

// breaks reports whether the change may take the value's effect away.
func (t *touch) breaks() bool {
	return t.change.Rule == diff.FieldRemoved || t.change.Rule == diff.FieldRetyped
}

func (j *judge) touchesOf(t *trial, c *diff.Change, f *diff.Finding) (touches []*touch) {
	before, after := j.before.Chart.Values, j.after.Chart.Values
	found := valuesAt(given{Value: t.Values}, before, f.Place.Steps)
	if c.Rule == diff.DefaultChanged {
		// A new image is what an upgrade is for.
		if around, applies := leftOut(given{Value: t.Values}, after, f.Place.Steps); applies && f.Level >= diff.Warning {
			return []*touch{{change: c, finding: f, given: around}}
		}
		return nil
	}
	for _, g := range found {
		parts := meaningful(g, before)
		switch was, is := g.path.setting(before), g.path.setting(after); {
		case c.Rule == diff.FieldRemoved && !is.Refused && len(parts) == 0:
		case c.Rule == diff.FieldRetyped && fitsNow(g, was, is):
		default:
			t := &touch{change: c, finding: f, given: g, parts: parts, successor: successorOf(f, g.path), guessed: c.Guessed}
			if member := memberFor(g, is); c.Rule == diff.FieldRetyped && member != nil {
				t.successor, t.guessed = g.path.to(member.Name), true
			}
			touches = append(touches, t)
		}
	}
	return touches
}

// valuesAt returns the values at a place. A step into any member leaves out those that the chart lists, since they have
// findings of their own.
func valuesAt(g given, s *model.Setting, steps []diff.Step) (found []given) {
	if len(steps) == 0 {
		return []given{g}
	}
	if step := steps[0]; step.In == model.Object {
		if member := g.Get(step.Name); member != nil {
			return valuesAt(given{member, g.path.to(step.Name)}, s.Member(step.Name), steps[1:])
		}
		return nil
	}
	for _, child := range g.children() {
		if g.Is(document.Array) || s.Key(child.Key) == nil {
			found = append(found, valuesAt(child, s.Member(child.Key), steps[1:])...)
		}
	}
	return found
}

// leftOut reports whether the default at a place applies to some values, and returns the nearest map that they do give.
func leftOut(g given, s *model.Setting, steps []diff.Step) (around given, applies bool) {
	around, rest := g, g.Value
	for i, step := range steps {
		if step.In != model.Object || rest != nil && !rest.Is(document.Object) {
			return given{}, false
		}
		// The defaults of a part that is switched off change nothing.
		on := rest.Get("enabled")
		if off := on.TextAt() == "false" || on == nil && s.Member("enabled").Default == "false"; off && i > 0 && step.Name != "enabled" {
			return given{}, false
		}
		if s, rest = s.Member(step.Name), rest.Get(step.Name); rest != nil {
			around = given{rest, around.path.to(step.Name)}
		}
	}
	return around, rest == nil
}

// meaningful returns the leaves of a value that a chart reads or declares, and that are not its default. Many users start
// from a copy of values.yaml.
func meaningful(g given, root *model.Setting) []given {
	return slices.DeleteFunc(g.leaves(), func(leaf given) bool {
		s := leaf.path.setting(root)
		return s.Use == model.Unread && !s.Named || !leaf.differsFrom(s)
	})
}

// fitsNow reports whether a value is written as the new templates need it.
func fitsNow(g given, was, is *model.Setting) bool {
	switch {
	case !g.IsSet():
		return true
	case g.Is(document.Array):
		return is.Shape == model.List || len(g.Children) == 0 && is.Shape != model.Object
	case !g.Is(document.Object):
		return is.Shape.IsLeaf() && is.Shape != model.Any || (g.Text == "" || g.Text == "false") && is.Default != "{}"
	case is.Shape != model.Object:
		return len(g.Children) == 0
	}
	// The members that the old chart named have findings of their own.
	return !slices.ContainsFunc(g.Children, func(member *tree.Value) bool {
		return is.Member(member.Key).Use == model.Unread && was.Key(member.Key) == nil
	})
}

// memberFor returns the one member of a key that has all the keys of a user's map by name, or nil. The map is likely to
// belong there.
func memberFor(g given, s *model.Setting) (found *model.Setting) {
	for _, member := range s.Keys {
		if len(g.Members()) == 0 || slices.ContainsFunc(g.Members(), func(v *tree.Value) bool { return !member.Member(v.Key).Named }) {
			continue
		}
		if found != nil {
			return nil
		}
		found = member
	}
	return found
}

// successorOf spells a finding's successor for one value: a step into any member takes that value's own key.
func successorOf(f *diff.Finding, of path) (to path) {
	var own []string
	for i, step := range f.Place.Steps {
		if step.In != model.Object {
			own = append(own, of[i])
		}
	}
	for _, step := range f.SuccessorPlace.Steps {
		switch {
		case step.In == model.Object:
			to = append(to, step.Name)
		case len(own) == 0:
			to = append(to, item)
		default:
			to, own = append(to, own[0]), own[1:]
		}
	}
	return to
}
