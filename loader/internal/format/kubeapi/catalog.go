package kubeapi

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/model"
)

// definition is a named schema.
type definition struct {
	// id is the schema's key, a Go package and a type: "io.k8s.api.apps.v1.Deployment".
	id   string
	node *document.Node
	in   *spec
	name model.Name
	// kinds are the names under which it is served. It is empty for a mere type.
	kinds []model.Name
}

func (d *definition) split() (pkg, typeName string) {
	i := strings.LastIndexByte(d.id, '.')
	return d.id[:max(i, 0)], d.id[i+1:]
}

// isCustom reports whether a cluster made the definition from a CRD. It then takes the group, reversed, as the package.
func (d *definition) isCustom() bool {
	if len(d.kinds) != 1 {
		return false
	}
	group, version, _ := strings.Cut(d.name.Group, "/")
	parts := strings.Split(group, ".")
	slices.Reverse(parts)
	return len(parts) > 1 && d.id == strings.Join(append(parts, version, d.name.Name), ".")
}

// catalog is the definitions of a release, each once.
type catalog struct {
	// list is in the order of the ids.
	list []*definition
	byID map[string]*definition
	// unread lists the copies of definitions that differ from the one chosen.
	unread []model.Unexamined
}

func newCatalog(specs []*spec) (*catalog, error) {
	copies := map[string][]*definition{}
	groups := map[string]string{}
	for _, s := range specs {
		for id, node := range s.schemas.Pairs() {
			d := &definition{id: id, node: node, in: s}
			if err := d.readKinds(); err != nil {
				return nil, err
			}
			copies[id] = append(copies[id], d)
			if pkg, _ := d.split(); len(d.kinds) > 0 && (groups[pkg] == "" || d.kinds[0].Group < groups[pkg]) {
				groups[pkg] = d.kinds[0].Group
			}
		}
	}
	c := &catalog{byID: make(map[string]*definition, len(copies))}
	for _, id := range slices.Sorted(maps.Keys(copies)) {
		pkg, typeName := copies[id][0].split()
		group := cmp.Or(groups[pkg], folderGroup(pkg))
		d, err := c.choose(copies[id], group)
		if err != nil {
			return nil, err
		}
		d.name = model.Name{Group: group, Name: typeName}
		c.list, c.byID[id] = append(c.list, d), d
	}
	return c, c.settleNames()
}

// readKinds leaves out apimachinery's envelopes, such as Status and DeleteOptions, which claim to be kinds of every
// group and are resources of none.
func (d *definition) readKinds() error {
	if pkg, name := d.split(); strings.HasPrefix(pkg, "io.k8s.apimachinery.") || name == "DeleteOptions" || name == "WatchEvent" {
		return nil
	}
	gvks := []*document.Node{d.node.Get(gvkKey)}
	if !gvks[0].Is(document.Object) {
		gvks = nil
		for _, gvk := range d.node.Get(gvkKey).Items() {
			gvks = append(gvks, gvk)
		}
	}
	for _, gvk := range gvks {
		version, kind := gvk.Get("version").Text(), gvk.Get("kind").Text()
		if version == "" || kind == "" {
			return document.Errorf(d.in.file, gvk, "%s of %s lacks its version or kind", gvkKey, d.id)
		}
		d.kinds = append(d.kinds, model.Name{Group: kube.Group(gvk.Get("group").Text(), version), Name: kind})
	}
	return nil
}

// folderGroup names a package that has no kinds after its folder: "meta/v1", "runtime".
func folderGroup(pkg string) string {
	parts := strings.Split(pkg, ".")
	group := strings.Join(parts[max(len(parts)-2, 0):], "/")
	if _, version := (model.Name{Group: group}).SplitVersion(); version != "" {
		return group
	}
	return parts[len(parts)-1]
}

// choose picks among the copies that v3 makes of a definition in every file that uses it. An extension server may
// repeat an older one, so the file that serves the group decides.
func (c *catalog) choose(copies []*definition, group string) (*definition, error) {
	if len(copies) == 1 {
		return copies[0], nil
	}
	chosen := copies[max(0, slices.IndexFunc(copies, func(d *definition) bool { return d.in.serves(group) }))]
	want := chosen.content()
	for _, d := range copies {
		if d == chosen || slices.Equal(d.content(), want) {
			continue
		}
		if d.in.serves(group) {
			return nil, definedTwice(d.id, d, chosen)
		}
		c.unread = append(c.unread, model.Unexamined{
			What: d.id + " in " + path.Base(d.in.file), File: d.in.file, Line: int(d.node.Line), Digest: fmt.Sprint(d.content()),
			Why: "This copy of the type differs from the one that was read, in " + english.Code(path.Base(chosen.in.file)) + ".",
		})
	}
	return chosen, nil
}

// content leaves out the list of groups, which an envelope has only of the server that prints it.
func (d *definition) content() []model.Value {
	var parts []model.Value
	for _, member := range d.node.Sorted() {
		if member.Key() != gvkKey {
			parts = append(parts, model.Value(member.Key()), model.Value(member.JSON()))
		}
	}
	return parts
}

func definedTwice(what string, d, first *definition) error {
	return document.Errorf(d.in.file, d.node, "%s is defined twice with different content, here and in %s:%d",
		what, first.in.file, first.node.Line)
}

// settleNames gives each kind's name to one definition, and tells apart the types that would share a name.
func (c *catalog) settleNames() error {
	owners := map[model.Name]*definition{}
	for _, d := range c.list {
		var kinds []model.Name
		for _, kind := range d.kinds {
			switch first := owners[kind]; {
			case first == nil:
				owners[kind], kinds = d, append(kinds, kind)
			case first == d, strings.HasPrefix(d.id, first.id+"_v"):
				// In v2 a cluster adds a suffix to an extension server's copy.
			default:
				return definedTwice(kind.String(), d, first)
			}
		}
		if d.kinds = kinds; len(kinds) > 0 {
			d.name = kinds[0]
		}
	}
	for _, d := range c.list {
		if len(d.kinds) > 0 {
			continue
		}
		if owners[d.name] != nil {
			d.name.Group, d.name.Name = d.split()
		}
		owners[d.name] = d
	}
	return nil
}
