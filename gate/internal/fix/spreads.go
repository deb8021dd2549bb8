package fix

import (
	"errors"
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// A literal in a program is often only a part of an object: {...defaults, role: x}, or Server("a", roles=y, **settings).
// If another part has the key that a value is to get, one of the two would overwrite the other.

var errUnknownKeys = errors.New("it is merged with keys that are not known, and one of those may take its new place")

// checkSpreads refuses to give a member's value a path of keys, from the member's parent on, where another literal of
// the same object has something.
func (r *round) checkSpreads(f *file, member *layout.Node, to []string) error {
	if f.program == nil {
		return nil
	}
	for _, object := range r.objectsWith(keyAt{use.Fold(member.Key), f.location(member)}) {
		if err := f.checkKeys(object, member.Parent, to); err != nil {
			return err
		}
	}
	return nil
}

// checkKeys follows a path through a value and through the literal that we see of it, which may be nil.
func (f *file) checkKeys(v *use.Value, literal *layout.Node, path []string) error {
	if v.Kind != use.Object || len(path) == 0 {
		return nil
	}
	// The rest of a path is overwritten along with its first key, which code for the old release may well set.
	if v.Is(use.Open) && len(path) > 1 {
		return errUnknownKeys
	}
	i := slices.IndexFunc(v.Entries, func(e use.Entry) bool { return f.spells(e.Key, path[0]) })
	if i < 0 {
		return nil
	}
	entry := v.Entries[i]
	own := literal.Get(entry.Key)
	if own == nil || f.location(own) != entry.At {
		return fmt.Errorf("%w (%s)", layout.ErrTaken, position(entry.At))
	}
	return f.checkKeys(entry.Value, own, path[1:])
}

// keyAt is a key, as [use.Fold] spells it, and the line that has it.
type keyAt struct {
	key string
	at  model.Location
}

// objectsWith returns the objects that a key ends up in when the programs run.
func (r *round) objectsWith(key keyAt) []*use.Value {
	if r.objects != nil {
		return r.objects[key]
	}
	r.objects = map[keyAt][]*use.Value{}
	seen := map[*use.Value]bool{}
	var visit func(v *use.Value)
	visit = func(v *use.Value) {
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		for _, item := range v.Items {
			visit(item)
		}
		for _, e := range v.Entries {
			k := keyAt{use.Fold(e.Key), e.At}
			r.objects[k] = append(r.objects[k], v)
			visit(e.Value)
		}
	}
	uses := r.Code.Uses()
	for _, term := range uses.Terms {
		visit(term)
	}
	for _, document := range uses.Documents {
		visit(document.Value)
	}
	return r.objects[key]
}
