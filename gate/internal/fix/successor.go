package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// successorOf returns the kind that is proven to take the place of one that is removed or deprecated.
func (r *round) successorOf(f *finding) (*model.Kind, error) {
	old := f.Old.Kind
	current := slices.DeleteFunc(slices.Clone(r.After.Kinds), func(k *model.Kind) bool {
		return k.Unserved || k.Name == old.Name || k.Category != old.Category
	})
	proofs := []func(*model.Kind) bool{
		func(k *model.Kind) bool { return !f.change.Guessed && k.Name.String() == f.Successor },
		func(k *model.Kind) bool { return slices.Contains(k.Aliases, old.Name) && !diff.IsDeprecated(k) },
		namedBy(noticeOf(old), noticeOf(f.New.Kind)),
		func(k *model.Kind) bool {
			lineage, _ := k.Name.SplitVersion()
			oldLineage, _ := old.Name.SplitVersion()
			return lineage == oldLineage && k.Name.Stability() >= old.Name.Stability() && !diff.IsDeprecated(k)
		},
	}
	for _, proves := range proofs {
		if proven := slices.DeleteFunc(slices.Clone(current), func(k *model.Kind) bool { return !proves(k) }); len(proven) == 1 {
			return proven[0], nil
		}
	}
	if f.change.Guessed {
		return nil, errGuessed
	}
	return nil, errUnproven
}

func noticeOf(k *model.Kind) string {
	if k == nil || k.Deprecated == nil {
		return ""
	}
	return k.Deprecated.Message
}

// inFavorOf matches the notice that Pulumi's generator writes for a resource or function that was given a new name:
// "aws.getAmi has been deprecated in favor of aws.ec2.getAmi". The token may be in full: "aws.ec2/getami.getAmi".
var inFavorOf = lazyregexp.New(`deprecated in favor of [\w-]+[.:](?:([\w.]+?)(?:/\w+)?[.:])?(\w+)\.?$`)

// namedBy returns the test for the kind that such a notice names.
func namedBy(notices ...string) func(*model.Kind) bool {
	for _, notice := range notices {
		if m := inFavorOf().FindStringSubmatch(strings.TrimSpace(notice)); m != nil {
			module := moduleKey(moduleSteps(strings.ReplaceAll(m[1], ".", "/")))
			return func(k *model.Kind) bool {
				return use.Fold(k.Name.Name) == use.Fold(m[2]) && moduleKey(moduleSteps(k.Name.Group)) == module
			}
		}
	}
	return func(*model.Kind) bool { return false }
}

var errNoAlias = errors.New("its successor declares no alias for it, so Pulumi would replace the resource")

// checkAlias refuses to change the type of a resource if Pulumi would take it for another.
func checkAlias(old, successor *model.Kind) error {
	if old.Category == model.Function || old.Category == model.Method || slices.Contains(successor.Aliases, old.Name) {
		return nil
	}
	return errNoAlias
}

// differences returns the places where the code meets a difference between a kind and its successor. It compares the
// two as if they were two releases of one kind, and holds that against the code.
func (r *round) differences(old, successor *model.Kind) ([]*finding, error) {
	renamed := *old
	renamed.Input, renamed.Output = namedAs(successor.Input, old.Input), namedAs(successor.Output, old.Output)
	renamed.Handwritten = successor.Handwritten
	before, after := *r.Before, *r.After
	before.Kinds, after.Kinds = []*model.Kind{old}, []*model.Kind{&renamed}
	before.Types, after.Types = nil, nil
	before.Conventions.PairByUse, after.Conventions.PairByUse = true, true
	result, err := diff.Compare(&before, &after, diff.Options{})
	if err != nil {
		return nil, err
	}
	result.SetChanges(slices.DeleteFunc(result.Changes, func(c diff.Change) bool {
		field := c.Findings[0].Old.Field
		return c.Level < diff.Warning || c.Rule == diff.Deprecated || c.Rule == diff.TypeRenamed || field != nil && field.Name == "apiVersion"
	}))
	if len(result.Changes) == 0 {
		return nil, nil
	}
	// The code still has the old names, and finds its classes by them.
	before.Types, before.Conventions, after.Conventions = r.Before.Types, r.Before.Conventions, r.After.Conventions
	if err := r.Code.Judge(result, &before, &after); err != nil {
		return nil, err
	}
	return findingsOf(result), nil
}

// namedAs returns a type under the name of another.
func namedAs(t, other *model.Type) *model.Type {
	if t == nil || other == nil {
		return t
	}
	renamed := *t
	renamed.Name = other.Name
	return &renamed
}

// differs is the obstacle that a difference between a kind and its successor makes.
func differs(successor *model.Kind, f *finding) error {
	what := f.Path
	if what == "" {
		what = f.Subject
	}
	return fmt.Errorf("%s differs in %s, which %s meets", english.Code(successor.Name.String()), english.Code(what), position(f.line()))
}

// counterparts calls visit for each type of a kind with the type that its successor has in the same place.
func counterparts(old, successor *model.Kind, visit func(before, after *model.Type)) {
	seen := map[*model.Type]bool{}
	var walk func(before, after *model.Type)
	walk = func(before, after *model.Type) {
		if before, after = named(before), named(after); before == nil || after == nil || seen[before] || before.Shape != after.Shape {
			return
		}
		seen[before] = true
		visit(before, after)
		walk(before.Elem, after.Elem)
		for _, f := range before.Fields {
			if other := fieldNamed(after, f.Name); other != nil {
				walk(f.Type, other.Type)
			}
		}
	}
	walk(old.Input, successor.Input)
	walk(old.Output, successor.Output)
}

// named returns the one member of a union that is no plain scalar, as in "string or an enum", or else the type itself.
func named(t *model.Type) *model.Type {
	if t == nil || t.Shape != model.Union {
		return t
	}
	members := slices.DeleteFunc(slices.Clone(t.Members), func(m *model.Type) bool { return m.Shape.IsLeaf() && m.Name.IsZero() })
	if len(members) == 1 {
		return members[0]
	}
	return t
}

func fieldNamed(t *model.Type, name string) *model.Field {
	if t != nil {
		for _, f := range t.Fields {
			if f.Name == name {
				return f
			}
		}
	}
	return nil
}
