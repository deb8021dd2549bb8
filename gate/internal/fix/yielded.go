package fix

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// yieldsName reports whether a finding is about a Go type that yields its name to a new resource: BucketLogging becomes
// BucketLoggingType.
func (f *finding) yieldsName() bool {
	return f.change.Rule == diff.TypeRenamed && f.Old.Type != nil && f.New.Type != nil && f.Old.Type.Name == f.New.Type.Name
}

// errNameReused is for code that already imports the new release, and so may mean either.
var errNameReused = errors.New("the old name now stands for something else")

// checkYielded refuses to respell a type that has yielded its name, if a line that names it would not compile then either.
func (r *round) checkYielded(findings []*finding) error {
	if !findings[0].yieldsName() {
		return nil
	}
	before, after := findings[0].Old.Type, findings[0].New.Type
	others := map[model.Location][]*finding{}
	for _, f := range r.findings {
		if f.change.Rule != diff.Deprecated && f.change.Rule != diff.TypeRenamed {
			others[f.line()] = append(others[f.line()], f)
		}
	}
	list, hasList := goNameOfType(r.Before, before)+"Array", hasListOf(r.After, after)
	isList := func(names []string) bool { return strings.HasPrefix(names[len(names)-1], list) }
	for _, f := range findings {
		file, err := r.open(f.use.File)
		if err != nil {
			return err
		}
		beside := others[f.line()]
		if slices.ContainsFunc(beside, staysBroken) ||
			len(beside) == 0 && !hasList && file.program != nil && file.program.UsesOn(f.use.Line, isList) {
			return fmt.Errorf("the new name would not be enough at %s", position(f.line()))
		}
	}
	return nil
}

// withdrawBesideYielded takes back the edits to fields on the lines where a yielded name stays, and so nothing compiles.
func (r *round) withdrawBesideYielded(findings []*finding) {
	stays := map[model.Location]bool{}
	for _, f := range findings {
		if f.yieldsName() && f.obstacle != nil {
			stays[f.line()] = true
		}
	}
	r.proposals = slices.DeleteFunc(r.proposals, func(p *proposal) bool {
		if len(p.mends) != 1 || p.mends[0].Old.Field == nil || !stays[p.mends[0].line()] {
			return false
		}
		p.mends[0].obstacle = errors.New("a type on this line needs its new name first")
		return true
	})
}

// staysBroken reports whether a finding has no edit, not even in the next round, when its class has the new name.
func staysBroken(f *finding) bool {
	return f.Side == model.Output || f.obstacle != nil && !errors.Is(f.obstacle, errOtherClass)
}

// hasListOf reports whether any field is a list of a type. Only then does a Go SDK have the type's Array.
func hasListOf(api *model.API, item *model.Type) bool {
	holds := func(owner *model.Type) bool {
		return owner != nil && slices.ContainsFunc(owner.Fields, func(f *model.Field) bool {
			return f.Type != nil && withoutNull(f.Type).Shape == model.List && itemOf(f.Type).Name == item.Name
		})
	}
	return slices.ContainsFunc(api.Types, holds) ||
		slices.ContainsFunc(api.Kinds, func(k *model.Kind) bool { return holds(k.Input) || holds(k.Output) })
}
