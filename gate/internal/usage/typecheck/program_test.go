//go:build typecheck

package typecheck_test

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// writer makes a program from the old release alone, so it knows nothing of what changes. Each line stands by itself,
// and builds one kind, sets one input, reads one output or names one member of an enum.
type writer struct {
	python bool
	lines  []string
	seen   map[*model.Type]bool
}

// deepest keeps the lines of the most nested resources, which repeat a few types at every level, within bounds.
const deepest = 4

func writeProgram(api *model.API, python bool) []string {
	w := &writer{python: python, seen: map[*model.Type]bool{}}
	w.add(either(python, "import pulumi, %s as sdk", `import * as pulumi from "@pulumi/pulumi"; import * as sdk from "%s";`), api.Import)
	for _, k := range api.Kinds {
		if k.Handwritten || k.Input == nil || k.Category != model.Resource && k.Category != model.Function {
			continue
		}
		w.add("%s", w.call(k, w.required(k.Input, nil, 0)))
		w.inputs(k.Input, 0, func(arguments string) string { return w.call(k, arguments) })
		if k.Category == model.Resource {
			w.outputs(k, k.Output, "", "", 0)
		}
	}
	for _, t := range api.Types {
		for _, member := range t.Enum {
			w.add(either(python, "print(sdk.%s.%s)", "console.log(sdk.%s.%s);"), t.Symbol, member.Name)
		}
	}
	return w.lines
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func (w *writer) add(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

func (w *writer) name(f *model.Field) string { return cmp.Or(either(w.python, f.Symbol, ""), f.Name) }

func (w *writer) call(k *model.Kind, arguments string) string {
	switch {
	case k.Category == model.Function:
		return fmt.Sprintf(either(w.python, "sdk.%s(%s)", "sdk.%s({%s});"), k.Symbol, arguments)
	case w.python:
		// Only the class of arguments says which are required.
		return fmt.Sprintf(`sdk.%s("a", sdk.%s(%s))`, k.Symbol, cmp.Or(k.Input.Symbol, k.Symbol+"Args"), arguments)
	}
	return fmt.Sprintf(`new sdk.%s("a", {%s});`, k.Symbol, arguments)
}

func (w *writer) setting(f *model.Field, value string) string {
	return w.name(f) + either(w.python, "=", ": ") + value + ", "
}

// required sets the required fields of an object, but for one.
func (w *writer) required(t *model.Type, except *model.Field, depth int) (settings string) {
	for _, f := range t.Fields {
		if f.Is(model.Required) && f != except && depth < 2*deepest {
			leaf, wrap := w.unwrap(f.Type)
			settings += w.setting(f, wrap(w.sample(leaf, depth+1)))
		}
	}
	return settings
}

// unwrap returns the object or scalar within a type, and how to make a value of the type from one of those.
func (w *writer) unwrap(t *model.Type) (*model.Type, func(string) string) {
	switch {
	case t == nil:
		return &model.Type{}, func(v string) string { return v }
	case t.Shape == model.Union:
		return w.unwrap(t.Members[0])
	case t.Shape == model.List || t.Shape == model.Map:
		leaf, wrap := w.unwrap(t.Elem)
		return leaf, func(v string) string { return fmt.Sprintf(either(t.Shape == model.List, "[%s]", `{"k": %s}`), wrap(v)) }
	}
	return t, func(v string) string { return v }
}

func (w *writer) object(t *model.Type, settings string) string {
	return either(w.python, "sdk."+t.Symbol+"("+settings+")", "{"+settings+"}")
}

func (w *writer) sample(t *model.Type, depth int) string {
	switch {
	case len(t.Enum) > 0:
		return "sdk." + t.Symbol + "." + t.Enum[0].Name
	case t.Shape == model.Object:
		return w.object(t, w.required(t, nil, depth))
	case t.Shape == model.Boolean:
		return either(w.python, "True", "true")
	case t.Shape == model.Integer || t.Shape == model.Number:
		return "1"
	}
	return `"a"`
}

func (w *writer) inputs(t *model.Type, depth int, within func(settings string) string) {
	for _, f := range t.Fields {
		leaf, wrap := w.unwrap(f.Type)
		with := func(v string) string { return within(w.required(t, f, depth) + w.setting(f, wrap(v))) }
		if !f.Is(model.Required) {
			w.add("%s", with(w.sample(leaf, depth+1)))
		}
		if leaf.Shape == model.Object && !w.seen[leaf] && depth < deepest {
			w.seen[leaf] = true
			w.inputs(leaf, depth+1, func(settings string) string { return with(w.object(leaf, settings)) })
		}
	}
}

var scalars = map[model.Shape][2]string{
	model.Boolean: {"bool", "boolean"}, model.Integer: {"int", "number"}, model.Number: {"float", "number"}, model.String: {"str", "string"},
}

// outputs reads each scalar below a resource's output, and states its type.
func (w *writer) outputs(k *model.Kind, t *model.Type, output, path string, depth int) {
	for _, f := range t.Fields {
		output, path, leaf := cmp.Or(output, w.name(f)), either(output == "", "", path+"."+w.name(f)), f.Type
		for leaf != nil && (leaf.Shape == model.List || leaf.Shape == model.Map) {
			path, leaf = path+either(leaf.Shape == model.List, "[0]", `["k"]`), leaf.Elem
		}
		if leaf == nil {
			continue
		}
		if names, ok := scalars[leaf.Shape]; ok && w.python {
			w.add("def f%d(r: sdk.%s) -> pulumi.Output[%s]: return r.%s.apply(lambda v: v%s)", len(w.lines), k.Symbol, names[0], output, path)
		} else if ok {
			w.add("(r: sdk.%s): pulumi.Output<%s> => r.%s.apply(v => v%s!);", k.Symbol, names[1], output,
				strings.NewReplacer(".", "!.", "[", "![").Replace(path))
		} else if leaf.Shape == model.Object && !w.seen[leaf] && depth < deepest {
			w.seen[leaf] = true
			w.outputs(k, leaf, output, path, depth+1)
		}
	}
}
