package crd

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
)

// version is one version of a CRD. In v1beta1, what it does not state is taken from the top of the spec.
type version struct {
	node                                      *document.Node
	name                                      string
	served, storage                           bool
	schema, subresources, columns, selectable *document.Node
}

func (d definition) versions() ([]version, error) {
	spec := d.spec()
	var shared version
	if d.isLegacy() {
		shared = shared.with(spec, "validation")
		if only := spec.Get("version"); spec.Get("versions").Len() == 0 && only.Text() != "" {
			shared.node, shared.name, shared.served, shared.storage = only, only.Text(), true, true
			return []version{shared}, nil
		}
	}
	var versions []version
	seen := map[string]bool{}
	for _, n := range spec.Get("versions").Items() {
		v := shared.with(n, "schema")
		v.node, v.name, v.served, v.storage = n, n.Get("name").Text(), n.Get("served").Bool(), n.Get("storage").Bool()
		switch {
		case v.name == "":
			return nil, d.errorf(n, "a version of %s has no name", d.qualified("plural"))
		case seen[v.name]:
			return nil, d.errorf(n, "%s lists version %s twice", d.qualified("plural"), v.name)
		case !isBoolean(n.Get("served")):
			return nil, d.errorf(n, "version %s of %s does not say whether it is served", v.name, d.qualified("plural"))
		case !v.schema.Is(document.Object) && (v.schema != nil || !d.isLegacy()):
			return nil, d.errorf(n, "version %s of %s has no schema.openAPIV3Schema", v.name, d.qualified("plural"))
		}
		seen[v.name] = true
		versions = append(versions, v)
	}
	if len(versions) == 0 {
		return nil, d.errorf(spec, "%s lists no versions", d.qualified("plural"))
	}
	return versions, nil
}

// isBoolean allows for the words that Kubernetes reads as booleans, as YAML 1.1 does.
func isBoolean(n *document.Node) bool {
	return n.Is(document.Bool) || n.Bool() || slices.Contains([]string{"no", "off", "n"}, strings.ToLower(n.Text()))
}

// with overrides the parts of a version that a node states.
func (v version) with(n *document.Node, schemaKey string) version {
	v.schema = cmp.Or(n.Get(schemaKey).Get("openAPIV3Schema"), v.schema)
	v.subresources = cmp.Or(n.Get("subresources"), v.subresources)
	v.columns = cmp.Or(n.Get("additionalPrinterColumns"), v.columns)
	v.selectable = cmp.Or(n.Get("selectableFields"), v.selectable)
	return v
}
