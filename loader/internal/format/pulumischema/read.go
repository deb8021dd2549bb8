// Package pulumischema reads a Pulumi package schema, the JSON or YAML document from which a provider's SDKs are
// generated.
package pulumischema

import (
	"context"
	"regexp"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// Read builds the model of the input's schema, or returns [input.ErrOtherFormat] if it holds none.
func Read(ctx context.Context, in *input.Input) (*model.API, error) {
	file, root, err := find(ctx, in)
	if err != nil {
		return nil, err
	}
	r := &reader{file: file.Display, root: root, scalars: map[model.Shape]*model.Type{}}
	r.read()
	if r.err != nil {
		return nil, r.err
	}
	pulumi.Finish(r.api)
	return r.api, nil
}

// reader converts one schema. It notes the first fault and carries on with harmless values, so that no step has to
// check the one before.
type reader struct {
	file string
	root *document.Node
	api  *model.API
	err  error

	// moduleFormat captures the module in the middle part of a token. It is nil if that part is the module.
	moduleFormat *regexp.Regexp
	groups       pulumi.Groups
	// resources and types hold what a reference stands for, by token.
	resources, types map[string]*model.Type
	scalars          map[model.Shape]*model.Type
}

func (r *reader) read() {
	name := r.text(r.root, "name")
	if name == "" {
		r.failf(r.root, "the schema has no name")
	}
	r.api = &model.API{Name: name, Product: name, Version: r.root.Get("version").Text(), Format: "pulumi-schema"}
	if format := r.root.Get("meta").Get("moduleFormat"); format.Text() != "" {
		var err error
		if r.moduleFormat, err = regexp.Compile(format.Text()); err != nil {
			r.failf(format, "moduleFormat: %v", err)
		}
	}

	// Everything is named before anything is read, since references point both ways.
	resources, functions := r.declareKinds()
	types := r.declareTypes()
	for _, d := range types {
		r.defineType(d.value, d.node)
	}
	methods := map[string]bool{}
	for _, d := range resources {
		r.defineResource(d.value, d.node)
		for _, token := range r.get(d.node, "methods", document.Object).Pairs() {
			if r.root.Get("functions").Get(token.Text()) == nil {
				r.failf(token, "method %q is not among the functions", token.Text())
			}
			methods[token.Text()] = true
		}
	}
	for _, d := range functions {
		r.defineFunction(d.value, d.node, methods[d.node.Key()])
	}
	r.defineConfig(r.get(r.root, "config", document.Object))
	normalizeReplaces(r.api)
}

// declared is something that has its name, with the node that will define it.
type declared[T any] struct {
	value *T
	node  *document.Node
}

// members returns the definitions in one section of the schema, in an order that does not depend on the file's.
func (r *reader) members(section string) []*document.Node {
	members := r.get(r.root, section, document.Object).Sorted()
	for _, m := range members {
		if _, _, _, ok := pulumi.SplitToken(m.Key()); !ok {
			r.failf(m, "%q is not a token of the form package:module:Name", m.Key())
		}
		r.expect(m, document.Object)
	}
	return members
}

// module returns the folder in which SDKs put the member with this token.
func (r *reader) module(token string) string {
	_, module, _, _ := pulumi.SplitToken(token)
	if r.moduleFormat != nil {
		if match := r.moduleFormat.FindStringSubmatch(module); len(match) > 1 {
			module = match[1]
		}
	}
	if module == pulumi.RootGroup {
		return ""
	}
	return module
}

// names hands out each name once.
type names map[model.Name]bool

// claim returns name or, if another token was shortened to it already, the whole token.
func (taken names) claim(name model.Name, token string) model.Name {
	if taken[name] {
		pkg, module, member, _ := pulumi.SplitToken(token)
		name = model.Name{Group: pkg + ":" + module, Name: member}
	}
	taken[name] = true
	return name
}

func (r *reader) failf(at *document.Node, format string, args ...any) {
	if r.err == nil {
		r.err = document.Errorf(r.file, at, format, args...)
	}
}

// expect returns the node if it is of the kind, and otherwise nil. Only an absent or null node is no fault.
func (r *reader) expect(n *document.Node, kind document.Kind) *document.Node {
	if n.Is(kind) {
		return n
	}
	if n != nil && n.Kind != document.Null {
		r.failf(n, "%q is %s, not %s", n.Key(), n.Kind, kind)
	}
	return nil
}

func (r *reader) get(owner *document.Node, key string, kind document.Kind) *document.Node {
	return r.expect(owner.Get(key), kind)
}

// text accepts any scalar, since YAML leaves it to the schema to say what is a string.
func (r *reader) text(owner *document.Node, key string) string {
	n := owner.Get(key)
	if n.Is(document.Object) || n.Is(document.Array) {
		r.expect(n, document.String)
	}
	return n.Text()
}

func (r *reader) prose(owner *document.Node, key string) string {
	return string(pulumi.Prose([]byte(r.text(owner, key))))
}

func (r *reader) deprecation(n *document.Node) *model.Deprecation {
	if r.text(n, "deprecationMessage") == "" {
		return nil
	}
	return &model.Deprecation{Message: r.prose(n, "deprecationMessage")}
}

func (r *reader) location(n *document.Node) model.Location {
	if n == nil {
		return model.Location{File: r.file}
	}
	return model.Location{File: r.file, Line: int(n.Line)}
}
