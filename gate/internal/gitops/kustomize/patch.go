package kustomize

import (
	"cmp"
	"path"
	"regexp"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// A patcher applies a run of patches, between which nothing else may change the objects.
type patcher struct {
	*Result
	// all and byName hold the positions of the objects, but for the partial ones that the patches have added. byName is
	// nil if they must be listed again.
	all    []int
	byName map[string][]int
}

func (b *Builder) applyPatches(p *patcher, entries []*tree.Value, dir string) {
	for _, entry := range entries {
		var docs []*tree.Value
		switch patch := cmp.Or(entry.Get("patch"), entry.Get("jsonOp")); {
		case patch.Is(document.String):
			docs = p.inline(patch)
		case patch != nil:
			docs = []*tree.Value{patch}
		case entry.Get("path") != nil:
			docs = b.docsOf(p.Result, entry.Get("path"), dir)
		case entry.Is(document.String):
			docs = b.docsOf(p.Result, entry, dir)
		}
		for _, doc := range docs {
			p.patch(doc, entry.Get("target"))
		}
	}
}

// patch applies a JSON patch or a strategic merge patch. Without a target, the patch itself says what it is for.
func (p *patcher) patch(patch, target *tree.Value) {
	own := Object{Value: patch, Partial: true}
	found, deleted := false, false
	for _, i := range p.candidates(own, target) {
		o := &p.Objects[i]
		name := o.Name()
		switch {
		case o.Partial:
			continue
		case target != nil && !o.selectedBy(target):
			continue
		case target == nil && !o.isNamedBy(own):
			continue
		case patch.Is(document.Array):
			o.Value = applyOperations(o.Value, patch.Items())
		case patch.Is(document.Object):
			o.Value = o.merged(patch)
		}
		found, deleted = true, deleted || o.Value == nil
		if deleted || o.Name() != name {
			p.byName = nil
		}
	}
	if deleted {
		p.Objects = slices.DeleteFunc(p.Objects, func(o Object) bool { return o.Value == nil })
	}

	// A target that matches nothing is no fault, and the patch then does nothing. But it may match what we cannot see.
	unseen := len(p.Objects) == 0 || len(p.Remotes)+len(p.Charts)+len(p.Faults) > 0
	switch {
	case !found && (target == nil || unseen):
		p.Objects = append(p.Objects, standalone(patch, target)...)
	case target == nil && patch.Get("apiVersion") != nil && patch.Get("kind") != nil:
		// The patch finds its object by apiVersion too, so that line has to move when the object's does.
		p.Objects = append(p.Objects, Reference(patch))
	}
}

// candidates returns the positions of the objects that a patch may be for. Most patches give a plain name.
func (p *patcher) candidates(patch Object, target *tree.Value) []int {
	if p.byName == nil {
		p.all, p.byName = nil, map[string][]int{}
		for i, o := range p.Objects {
			p.all = append(p.all, i)
			for _, name := range slices.Compact(slices.Sorted(slices.Values(o.Names()))) {
				p.byName[name] = append(p.byName[name], i)
			}
		}
	}
	switch name := target.TextAt("name"); {
	case target == nil:
		return p.byName[patch.Name()]
	case name != "" && regexp.QuoteMeta(name) == name:
		return p.byName[name]
	}
	return p.all
}

// isNamedBy reports whether a patch without a target is for the object.
func (o Object) isNamedBy(patch Object) bool {
	group, _ := patch.GroupVersion()
	return o.IsKind(group, patch.TextAt("kind")) && slices.Contains(o.Names(), patch.Name()) &&
		(patch.Namespace() == "" || o.Namespace() == "" || slices.Contains(o.namespaces(), patch.Namespace()))
}

// standalone returns what a patch sets, as a partial object, or nothing if the patch does not say of which kind.
func standalone(patch, target *tree.Value) []Object {
	o := strategicMerge(nil, patch, false)
	if patch.Is(document.Array) {
		o = applyOperations(tree.NewObject(patch.At), patch.Items())
	}
	if o == nil {
		return nil
	}
	if kind := target.Get("kind"); kind != nil {
		o = o.With("kind", kind)
		if version := target.Get("version"); version != nil {
			o = o.With("apiVersion", version.WithText(path.Join(target.TextAt("group"), version.Text)))
		} else if o.Get("apiVersion") == nil {
			o = o.With("apiVersion", tree.NewUnknown(kind.At))
		}
	}
	if !o.Get("kind").Is(document.String) || !o.Get("apiVersion").Is(document.String) {
		return nil
	}
	return []Object{{Value: o, Partial: true}}
}
