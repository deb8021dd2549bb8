package fix

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
)

// The gate judges what kustomize builds. So it does not see a patch that only removes a value, and passes over one that
// no longer finds its place, where kustomize would stop.

// patch is a strategic merge patch or a JSON patch of kustomize's or Flux's.
type patch struct {
	file *file
	// target is nil if the patch itself says which object it is for.
	root, target *layout.Node
}

// patches returns those that the user's kustomizations hold or name.
func (r *round) patches() []patch {
	if r.knownPatches != nil {
		return r.knownPatches
	}
	r.knownPatches = []patch{}
	for _, f := range r.mentioning("patches") {
		for _, n := range f.Nodes {
			if f.program == nil && n.Kind == layout.List && strings.HasPrefix(n.Key, "patches") {
				for _, entry := range n.Kids {
					r.knownPatches = append(r.knownPatches, r.patchesOf(f, entry)...)
				}
			}
		}
	}
	return r.knownPatches
}

// patchesOf reads an entry of a list of patches. In patchesStrategicMerge that is a bare name or text.
func (r *round) patchesOf(f *file, entry *layout.Node) (patches []patch) {
	text, name := entry, entry.Text()
	if entry.Kind == layout.Object {
		text, name = entry.Get("patch"), entry.Get("path").Text()
	}
	var roots []*layout.Node
	if text != nil && len(text.Kids) > 0 {
		roots = text.Kids
	} else if named, err := r.open(path.Join(path.Dir(f.name), name)); err == nil {
		f, roots = named, slices.DeleteFunc(slices.Clone(named.Nodes), func(n *layout.Node) bool { return n.Parent != nil })
	}
	for _, root := range roots {
		patches = append(patches, patch{f, root, entry.Get("target")})
	}
	return patches
}

// findsByVersion reports whether a manifest is a patch that finds its object by its own apiVersion, kind and name.
func (r *round) findsByVersion(m manifest) bool {
	return slices.ContainsFunc(r.patches(), func(p patch) bool { return p.root == m.apiVersion.Parent && p.target == nil })
}

// pointer is a place in some objects that a patch or a replacement names.
type pointer struct {
	keys []string
	// kind and name are the patterns that pick the objects. Either may be nil.
	kind, name *layout.Node
	// file and node are where it is written.
	file *file
	node *layout.Node
}

// pointers returns the paths of JSON patches and replacements, and those at which a strategic merge patch deletes.
func (r *round) pointers() []pointer {
	if r.knownPointers != nil {
		return r.knownPointers
	}
	found := []pointer{}
	for _, p := range r.patches() {
		kind, name := p.target.Get("kind"), p.target.Get("name")
		if p.target == nil {
			kind, name = p.root.Get("kind"), p.root.Get("metadata").Get("name")
		}
		walk(p.root, func(n *layout.Node) {
			switch {
			case p.root.Kind == layout.List && n.Parent != nil && n.Parent.Parent == p.root && (n.Key == "path" || n.Key == "from"):
				found = append(found, pointer{kustomize.SplitPointer(n.Text()), kind, name, p.file, n})
			case p.root.Kind == layout.Object && (n.Value == "null" || n.Get("$patch") != nil):
				_, keys := placeOf(n)
				found = append(found, pointer{keys, kind, name, p.file, n})
			}
		})
	}
	for _, f := range r.mentioning("fieldPath") {
		for _, n := range f.Nodes {
			objects := n.Parent
			if n.Parent != nil && n.Parent.Key == "fieldPaths" {
				objects = n.Parent.Parent.Get("select")
			} else if n.Key != "fieldPath" {
				continue
			}
			found = append(found, pointer{strings.Split(n.Text(), "."), objects.Get("kind"), objects.Get("name"), f, n})
		}
	}
	r.knownPointers = found
	return found
}

// walk visits a node and all that lie within it.
func walk(n *layout.Node, visit func(*layout.Node)) {
	visit(n)
	for _, kid := range n.Kids {
		walk(kid, visit)
	}
}

// placeOf returns the root of the document around a node, and the keys and positions that lead from there to it.
func placeOf(n *layout.Node) (root *layout.Node, keys []string) {
	for ; n.Parent != nil && n.Parent.Kind != layout.Leaf; n = n.Parent {
		key := n.Key
		if n.Parent.Kind == layout.List {
			key = strconv.Itoa(slices.Index(n.Parent.Kids, n))
		}
		keys = slices.Insert(keys, 0, key)
	}
	return n, keys
}

// checkPointers refuses to move a chart's value within an object, such as a HelmRelease, if a patch or a replacement
// would then miss the value, overwrite it, or find its own parent gone.
func (r *round) checkPointers(f *file, member *layout.Node, move *layout.Move) error {
	values := f.Nodes[move.Root]
	object, prefix := placeOf(values)
	kind, name := object.Get("kind").Text(), object.Get("metadata").Get("name").Text()
	if f.program != nil || kind == "" {
		return nil
	}
	for _, p := range r.pointers() {
		movesAlong := p.file == f && member.Start <= p.node.Start && p.node.End <= member.End
		if len(p.keys) <= len(prefix) || !layout.IsPrefix(prefix, p.keys) || movesAlong || !selects(p.kind, kind) || !selects(p.name, name) {
			continue
		}
		if keys := p.keys[len(prefix):]; disturbs(move, keys) || p.node.Text() != "" && r.takesParent(values, move, keys) {
			return fmt.Errorf("the patch at %s would have to change with it", position(p.file.location(p.node)))
		}
	}
	return nil
}

// disturbs reports whether a move takes something away from a path, or brings something into what the path replaces.
func disturbs(move *layout.Move, keys []string) bool {
	holdsNew := layout.IsPrefix(keys, move.To) && len(keys) < len(move.To)
	return layout.IsPrefix(move.From, keys) || layout.IsPrefix(keys, move.From) != holdsNew
}

// takesParent reports whether an object on a path goes, because a move and the others leave it empty.
func (r *round) takesParent(values *layout.Node, move *layout.Move, keys []string) bool {
	depth := 0
	for ; depth < min(len(keys), len(move.From))-1 && keys[depth] == move.From[depth]; depth++ {
		values = values.Get(keys[depth])
	}
	return !layout.IsPrefix(keys[:depth], move.To) && r.allMoves(values, keys[:depth])
}

// allMoves reports whether all that a node holds, at a path of a chart's values, has a successor.
func (r *round) allMoves(n *layout.Node, keys []string) bool {
	if slices.ContainsFunc(r.findings, func(f *finding) bool { return f.Successor != "" && dotted(f.Place.Steps) == strings.Join(keys, ".") }) {
		return true
	}
	return n != nil && len(n.Kids) > 0 &&
		!slices.ContainsFunc(n.Kids, func(kid *layout.Node) bool { return !r.allMoves(kid, append(slices.Clip(keys), kid.Key)) })
}
