package crd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd/untemplate"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/model"
)

const (
	currentAPI = "apiextensions.k8s.io/v1"
	legacyAPI  = "apiextensions.k8s.io/v1beta1"
)

// definition is one CustomResourceDefinition.
type definition struct {
	file string
	node *document.Node
	// templated says that Helm has a say in it, so that rendering the chart may mend a fault.
	templated bool
}

func (d definition) spec() *document.Node { return d.node.Get("spec") }

func (d definition) name(key string) *document.Node { return d.spec().Get("names").Get(key) }

// qualified returns one of the CRD's names with its group: "Widget.example.com", "widgets.example.com".
func (d definition) qualified(key string) string {
	return d.name(key).Text() + "." + d.spec().Get("group").Text()
}

func (d definition) isLegacy() bool { return d.node.Get("apiVersion").Text() == legacyAPI }

func (d definition) isPatch() bool {
	return d.spec().Get("group") == nil && d.name("kind") == nil
}

// release returns the version of the software that ships the CRD, by the recommended label or by the annotation that
// Kubernetes' own API projects use.
func (d definition) release() string {
	metadata := d.node.Get("metadata")
	version := metadata.Get("labels").Get("app.kubernetes.io/version").Text()
	for key, value := range metadata.Get("annotations").Pairs() {
		if strings.HasSuffix(key, "/bundle-version") {
			version = value.Text()
		}
	}
	if strings.Contains(version, "{{") {
		return ""
	}
	return version
}

// equal reports whether two definitions declare the same, wherever their conversion webhooks run.
func (d definition) equal(other definition) bool {
	declared := func(d definition) []string {
		parts := []string{d.conversion(), fmt.Sprint(d.keepsUnknownFields())}
		for _, member := range d.spec().Sorted() {
			if key := member.Key(); key != "conversion" && key != "preserveUnknownFields" {
				parts = append(parts, key, member.JSON())
			}
		}
		return parts
	}
	return slices.Equal(declared(d), declared(other))
}

func (d definition) conversion() string {
	return cmp.Or(d.spec().Get("conversion").Get("strategy").Text(), "None")
}

// keepsUnknownFields reports whether pruning is off for the whole CRD, as it is by default in v1beta1.
func (d definition) keepsUnknownFields() bool {
	if stated := d.spec().Get("preserveUnknownFields"); stated != nil && !stated.Is(document.Null) {
		return stated.Bool()
	}
	return d.isLegacy()
}

func (d definition) errorf(at *document.Node, format string, args ...any) error {
	err := document.Errorf(d.file, cmp.Or(at, d.node), format, args...)
	if d.templated {
		return fmt.Errorf("%w; %s", err, untemplate.Advice)
	}
	return err
}

// check refuses a definition that lacks what identifies it.
func (d definition) check() error {
	if api := d.node.Get("apiVersion"); api != nil && api.Text() != currentAPI && api.Text() != legacyAPI {
		return d.errorf(api, "a CRD of apiVersion %q cannot be read: expected %s or %s", api.Text(), currentAPI, legacyAPI)
	}
	for _, needed := range []struct {
		path string
		node *document.Node
	}{{"group", d.spec().Get("group")}, {"names.kind", d.name("kind")}, {"names.plural", d.name("plural")}} {
		if needed.node.Text() == "" {
			return d.errorf(d.spec(), "the CRD has no spec.%s", needed.path)
		}
		if strings.Contains(needed.node.Text(), "{{") {
			return untemplate.Refuse(d.file, int(needed.node.Line))
		}
	}
	return nil
}

// kinds returns one kind for each version.
func (d definition) kinds() ([]*model.Kind, error) {
	if err := d.check(); err != nil {
		return nil, err
	}
	versions, err := d.versions()
	if err != nil {
		return nil, err
	}
	converter := jsonschema.New(jsonschema.Options{Dialect: jsonschema.CRD})
	kinds := make([]*model.Kind, len(versions))
	copied := 0
	for i, v := range versions {
		kind := &model.Kind{
			Name:       model.Name{Group: kube.Group(d.spec().Get("group").Text(), v.name), Name: d.name("kind").Text()},
			Category:   model.CustomResource,
			Key:        d.qualified("plural") + "/" + v.name,
			Location:   model.Location{File: d.file, Line: int(cmp.Or(v.node.Get("name"), v.node).Line)},
			Unserved:   !v.served,
			Storage:    v.storage,
			Attributes: d.attributes(v),
		}
		kind.Stored = slices.Contains(d.node.Get("status").Get("storedVersions").Texts(), v.name)
		if v.storage {
			kind.DefinitionSize = d.appliedSize()
		}
		if v.node.Get("deprecated").Bool() {
			kind.Deprecated = &model.Deprecation{Message: v.node.Get("deprecationWarning").Text()}
		}
		root, err := d.root(converter, v)
		if err != nil {
			return nil, err
		}
		// In v1beta1 any number of versions can share one declaration.
		copied += len(root.Fields) + len(kind.Attributes)
		if err := limit.SchemaMerging.Check(int64(copied)); err != nil {
			return nil, d.errorf(v.node, "%w", err)
		}
		kind.Doc = v.schema.Get("description").Text()
		kube.SetRoot(kind, root)
		kinds[i] = kind
	}
	return kinds, nil
}

func (d definition) root(converter *jsonschema.Converter, v version) (*model.Type, error) {
	declared, err := converter.Type(jsonschema.Schema{File: d.file, Node: v.schema})
	if err != nil {
		return nil, err
	}
	root := kube.CustomRoot(declared)
	root.Location.File = d.file
	if d.keepsUnknownFields() {
		// The extension that replaced the switch stops at declared fields, so it does the same only if there are none.
		keyword := "preserveUnknownFields"
		if len(declared.Fields) == 0 {
			keyword = "x-kubernetes-preserve-unknown-fields"
		}
		root.Constraints = append(slices.Clip(root.Constraints), model.Constraint{Class: model.Permission, Keyword: keyword, Value: "true"})
	}
	return root, nil
}
