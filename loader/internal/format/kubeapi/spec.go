package kubeapi

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
)

const gvkKey = "x-kubernetes-group-version-kind"

// spec is one OpenAPI document, or one file of definitions.
type spec struct {
	file    string
	root    *document.Node
	schemas *document.Node
	v3      bool
	groups  map[string]bool
}

// asSpec returns nil for a document of another format, even if it borrows some of Kubernetes' types.
func asSpec(file string, root *document.Node) *spec {
	s := &spec{file: file, root: root, groups: servedGroups(root.Get("paths"))}
	switch {
	case root.Get("openapi") != nil, root.Get("components").Get("schemas") != nil:
		s.schemas, s.v3 = root.Get("components").Get("schemas"), true
	case root.Get("definitions") != nil:
		s.schemas = root.Get("definitions")
	default:
		s.schemas = root
	}
	if isSchema(root) || !s.servesKinds() {
		return nil
	}
	for _, schema := range s.schemas.Pairs() {
		if schema.Get(gvkKey) != nil {
			return s
		}
	}
	return nil
}

func isSchema(n *document.Node) bool {
	return slices.ContainsFunc([]string{"properties", "$ref", "allOf", "anyOf", "oneOf", "items"}, func(key string) bool {
		return n.Get(key).Len() > 0 || n.Get(key).Text() != ""
	})
}

// servesKinds reports whether the document's endpoints, if it has any, are those of a Kubernetes API server.
func (s *spec) servesKinds() bool {
	paths := s.root.Get("paths")
	if paths.Len() == 0 || strings.HasPrefix(s.root.Get("info").Get("title").Text(), "Kubernetes") && len(s.groups) > 0 {
		return true
	}
	for _, item := range paths.Pairs() {
		for _, operation := range item.Pairs() {
			if operation.Get(gvkKey) != nil || operation.Get("x-kubernetes-action") != nil {
				return true
			}
		}
	}
	return false
}

// servedGroups returns the groups that have endpoints.
func servedGroups(paths *document.Node) map[string]bool {
	groups := map[string]bool{}
	for endpoint := range paths.Pairs() {
		switch steps := strings.SplitN(endpoint, "/", 5); {
		case len(steps) > 3 && steps[1] == "api":
			groups[kube.Group("", steps[2])] = true
		case len(steps) > 4 && steps[1] == "apis":
			groups[kube.Group(steps[2], steps[3])] = true
		}
	}
	return groups
}

// serves reports whether the document is the home of a group, and does not merely repeat its types.
func (s *spec) serves(group string) bool { return s.groups[group] || s.root.Get("paths").Len() == 0 }

// release returns the version of Kubernetes, which only a running cluster states.
func release(specs []*spec) string {
	for _, s := range specs {
		// Extension servers state a version of their own, or a placeholder.
		info := s.root.Get("info")
		if version := info.Get("version").Text(); info.Get("title").Text() == "Kubernetes" && strings.Contains(version, ".") {
			return version
		}
	}
	return ""
}
