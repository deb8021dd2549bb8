package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// endpoint is where the operations of a path item are called.
type endpoint struct {
	// route is a path, or words such as "webhook orderPlaced".
	route string
	// parent is the operation that registers a callback, and address the expression for its URL.
	parent  *model.Kind
	address string
	// reversed says that the API sends the request and its user answers.
	reversed bool
}

// kind returns a kind that has only its name and place yet.
func (e endpoint) kind(method string, at jsonschema.Schema) *model.Kind {
	route, _ := splitRoute(e.route)
	name, key := method+" "+e.route, method+" "+route
	if e.parent != nil {
		name, key = e.parent.Name.Name+" "+e.route+" "+method, e.parent.Key+" "+e.route+" "+method
	}
	return &model.Kind{Name: model.Name{Name: name}, Key: key, Category: model.Operation, Location: at.Location()}
}

// splitRoute takes the names out of a path's placeholders, as they are no part of any URL.
func splitRoute(route string) (blank string, names []string) {
	var b strings.Builder
	for {
		before, rest, _ := strings.Cut(route, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			return b.String() + route, names
		}
		b.WriteString(before + "{}")
		names, route = append(names, name), after
	}
}

func definedTwice(first *model.Kind) error {
	return fmt.Errorf("%s is also defined at %s:%d: pass one of the documents", first.Name, first.Location.File, first.Location.Line)
}

func (r *reader) readPathItem(s jsonschema.Schema, at endpoint) {
	item := r.followObject(s)
	if item.remote != nil {
		kind := at.kind("*", s)
		kind.Input = &model.Type{Shape: model.Object, Constraints: []model.Constraint{remoteConstraint(item)}, Location: s.Location()}
		r.kinds = append(r.kinds, kind)
	}
	// What stands beside a path item's reference counts too, and comes first.
	layers := slices.Compact([]jsonschema.Schema{s, item.Schema})
	seen := map[string]bool{}
	read := func(method string, operation jsonschema.Schema) {
		if !seen[method] {
			seen[method] = true
			r.readOperation(method, operation, layers, at)
		}
	}
	for _, layer := range layers {
		for key, member := range layer.Node.Pairs() {
			switch method := strings.ToUpper(key); method {
			case "GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE", "CONNECT", "QUERY":
				read(method, layer.With(member))
			}
		}
		for method, operation := range r.entries(layer.Get("additionalOperations")) {
			read(method, operation)
		}
	}
}

// remoteConstraint stands for a part of a request of which only the address is known.
func remoteConstraint(src source) model.Constraint {
	return model.Constraint{Keyword: "$ref", Value: model.StringValue(src.remote.Name.Name)}
}

func (r *reader) readOperation(method string, s jsonschema.Schema, pathItem []jsonschema.Schema, at endpoint) {
	kind := at.kind(method, s)
	src := r.followObject(s)
	owners := slices.Concat([]jsonschema.Schema{src.Schema}, pathItem)
	r.kind, r.sources = kind, r.sources[:0]
	op, err := r.decodeOperation(src.Schema, r.parameters(owners...))
	if err != nil {
		r.fail(s.Errorf("%s: %w", kind.Name, err))
	}
	if r.err != nil {
		return
	}
	kind.Doc = strings.TrimSpace(src.Node.Get("summary").Text() + "\n\n" + src.doc)
	if op.Deprecated {
		kind.Deprecated = &model.Deprecation{}
	}
	kind.Input, kind.Output = r.request(kind, op, at.route), r.responses(kind, op)
	if src.remote != nil {
		kind.Input.Constraints = append(kind.Input.Constraints, remoteConstraint(src))
	}
	kind.Input.Constraints = slices.Concat(kind.Input.Constraints,
		r.unread(src.Schema, operationFields, ""), r.unread(r.root, documentFields, " of the document"))
	for _, layer := range pathItem {
		kind.Input.Constraints = append(kind.Input.Constraints, r.unread(layer, pathItemFields, " of the path")...)
	}
	addAttribute(kind, model.Behavior, "operationId", op.OperationID)
	addAttribute(kind, model.Behavior, "schema dialect", r.dialect())
	if at.reversed {
		kind.Input, kind.Output = kind.Output, kind.Input
		addAttribute(kind, model.Behavior, "callback URL", at.address)
	} else {
		kind.Access = r.access(src.Schema)
		r.describeServers(owners)
	}
	r.kinds = append(r.kinds, kind)
	r.readCallbacks(src.Get("callbacks"), kind, !at.reversed)
}

// dialect returns the address of the dialect that a document states for its schemas. Those of OpenAPI itself have one
// for each revision.
func (r *reader) dialect() string {
	if stated := r.root.Node.Get("jsonSchemaDialect").Text(); stated != "" && !strings.Contains(stated, "/oas/3.") {
		return stated
	}
	return "OpenAPI's own"
}

func addAttribute(kind *model.Kind, class model.AttributeClass, keyword, value string) {
	if value != "" {
		kind.Attributes = append(kind.Attributes, model.Attribute{Class: class, Keyword: keyword, Value: value})
	}
}

func (r *reader) readCallbacks(callbacks jsonschema.Schema, parent *model.Kind, reversed bool) {
	for name, s := range r.entries(callbacks) {
		at := endpoint{route: "callback " + name, parent: parent, reversed: reversed}
		callback := r.followObject(s)
		if callback.remote != nil {
			r.readPathItem(s, at)
			continue
		}
		if r.calling[callback.Node] {
			continue
		}
		// Each level is named after all those above it, so its cost grows with its depth.
		for range len(r.calling) {
			r.spend(s)
		}
		if err := limit.Nesting.Check(int64(len(r.calling))); err != nil {
			r.fail(s.Errorf("%w", err))
		}
		r.calling[callback.Node] = true
		several := len(slices.DeleteFunc(callback.Node.Sorted(), func(n *document.Node) bool { return strings.HasPrefix(n.Key(), "x-") })) > 1
		for address, item := range r.members(callback.Schema) {
			if at.address = address; several {
				at.route = "callback " + name + " " + address
			}
			r.readPathItem(item, at)
		}
		delete(r.calling, callback.Node)
	}
}
