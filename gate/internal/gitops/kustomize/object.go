package kustomize

import (
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Object is a Kubernetes object.
type Object struct {
	*tree.Value
	// Partial marks a patch. It says what it sets, and nothing about what it leaves out.
	Partial bool
	// formerNames and formerNamespaces are what the object was called before a kustomization renamed it. Patches and
	// references may still use them.
	formerNames, formerNamespaces []string
}

// Objects returns the Kubernetes objects that a document is: itself, or the items of a list.
func Objects(doc *tree.Value) []Object {
	kind, version := doc.Get("kind"), doc.Get("apiVersion")
	items, isList := doc, false
	if kind.Is(document.String) && version.Is(document.String) {
		if items = doc.Get("items"); !strings.HasSuffix(kind.Text, "List") || !items.Is(document.Array) {
			return []Object{{Value: doc}}
		}
		isList = true
	}
	var objects []Object
	for _, item := range items.Items() {
		if isList && item.Is(document.Object) && item.Get("kind") == nil {
			// The API server states the kind of a list's items only once.
			item = item.With("apiVersion", tree.NewString(item.At, version.Text)).
				With("kind", tree.NewString(item.At, strings.TrimSuffix(kind.Text, "List")))
		}
		objects = append(objects, Objects(item)...)
	}
	return objects
}

// Reference returns an object that only states the apiVersion and kind of a value, which must have both.
func Reference(v *tree.Value) Object {
	return Object{Value: v.WithChildren([]*tree.Value{v.Get("apiVersion"), v.Get("kind")}), Partial: true}
}

// IsReference reports whether the object only names its kind, and sets nothing.
func (o Object) IsReference() bool { return o.Partial && len(o.Members()) == 2 }

// GroupVersion returns the two halves of the apiVersion. The core group is empty.
func (o Object) GroupVersion() (group, version string) {
	if group, version, ok := strings.Cut(o.TextAt("apiVersion"), "/"); ok {
		return group, version
	}
	return "", o.TextAt("apiVersion")
}

// IsKind reports whether the object is of a kind, in any version of its group.
func (o Object) IsKind(group, kind string) bool {
	own, _ := o.GroupVersion()
	return own == group && o.TextAt("kind") == kind
}

// Name returns metadata.name.
func (o Object) Name() string { return o.TextAt("metadata", "name") }

// Namespace returns metadata.namespace, which is empty if it is left to whoever applies the object.
func (o Object) Namespace() string { return o.TextAt("metadata", "namespace") }

// Names returns the object's name, and those that it had before.
func (o Object) Names() []string { return append([]string{o.Name()}, o.formerNames...) }

func (o Object) namespaces() []string { return append([]string{o.Namespace()}, o.formerNamespaces...) }

// selectedBy reports whether a patch's target, or a replacement's, takes in the object.
func (o Object) selectedBy(selector *tree.Value) bool {
	group, version := o.GroupVersion()
	return matches(selector.TextAt("kind"), o.TextAt("kind")) &&
		matches(selector.TextAt("group"), group) &&
		matches(selector.TextAt("version"), version) &&
		matches(selector.TextAt("name"), o.Names()...) &&
		matches(selector.TextAt("namespace"), o.namespaces()...) &&
		meets(o.Get("metadata", "labels"), selector.TextAt("labelSelector")) &&
		meets(o.Get("metadata", "annotations"), selector.TextAt("annotationSelector"))
}

// matches reports whether a regular expression is empty, or matches the whole of any of the texts.
func matches(pattern string, texts ...string) bool {
	if pattern == "" || slices.Contains(texts, pattern) {
		return true
	}
	if regexp.QuoteMeta(pattern) == pattern {
		return false
	}
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	return err == nil && slices.ContainsFunc(texts, compiled.MatchString)
}

// requirement is one term of a label selector: `a`, `!a`, `a=b`, `a!=b`, `a in (b,c)` or `a notin (b,c)`.
var requirement = lazyregexp.New(`(!?)\s*([\w./-]+)(?:\s*(!=|==?)\s*([\w.-]*)|\s+(in|notin)\s*\(([^)]*)\))?`)

func meets(labels *tree.Value, selector string) bool {
	for _, term := range requirement().FindAllStringSubmatch(selector, -1) {
		label, operator := labels.Get(term[2]), term[3]+term[5]
		holds := label != nil
		if holds && operator != "" {
			holds = slices.Contains(strings.Split(strings.ReplaceAll(term[4]+term[6], " ", ""), ","), label.Text)
		}
		if negated := term[1] == "!" || operator == "!=" || operator == "notin"; holds == negated {
			return false
		}
	}
	return true
}
