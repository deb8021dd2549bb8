//go:build typecheck

package typecheck_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// goWriter is [writer] for Go. It writes one program for each package of the SDK, in which each line is a function.
type goWriter struct {
	lines   []string
	imports map[string]string
	seen    map[*model.Type]bool
	// plain says that values are written as the direct form of a function takes them, and not as inputs.
	plain bool
}

// writeGoPrograms returns the programs by the folder of the package that they use. Line 1 holds the imports.
func writeGoPrograms(api *model.API) map[string][]string {
	writers := map[string]*goWriter{}
	writerOf := func(symbol string) *goWriter {
		folder, _ := splitSymbol(symbol)
		if writers[folder] == nil {
			writers[folder] = &goWriter{imports: map[string]string{}, seen: map[*model.Type]bool{}}
		}
		return writers[folder]
	}
	for _, k := range api.Kinds {
		switch w := writerOf(k.Symbol); {
		case k.Handwritten, k.Category == model.Method:
		case k.Category == model.Function:
			w.function(k)
		default:
			w.resource(k)
		}
	}
	for _, t := range api.Types {
		for _, member := range t.Enum {
			w := writerOf(t.Symbol)
			w.add("", "_ = %s", w.member(t, member))
		}
	}
	programs := map[string][]string{}
	for folder, w := range writers {
		head := `package main; import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"`
		for _, folder := range slices.Sorted(maps.Keys(w.imports)) {
			head += fmt.Sprintf("; import %s %q", w.imports[folder], strings.TrimSuffix(api.Import+"/"+folder, "/"))
		}
		programs[folder] = append([]string{head}, w.lines...)
	}
	return programs
}

func splitSymbol(symbol string) (folder, name string) {
	i := strings.LastIndexByte(symbol, '.')
	return strings.ReplaceAll(symbol[:max(i, 0)], ".", "/"), symbol[i+1:]
}

func (w *goWriter) add(parameters, format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf("func f%d(ctx *pulumi.Context, %s) { %s }", len(w.lines), parameters, fmt.Sprintf(format, args...)))
}

// name spells a symbol with a prefix: sdks3.NewBucket for s3.Bucket.
func (w *goWriter) name(prefix, symbol string) string {
	folder, name := splitSymbol(symbol)
	w.imports[folder] = "sdk" + strings.ReplaceAll(folder, "/", "")
	return w.imports[folder] + "." + prefix + name
}

func (w *goWriter) member(t *model.Type, member model.EnumValue) string {
	return w.name("", t.Symbol) + either(strings.Contains(member.Name, "_"), "_", "") + member.Name
}

func (w *goWriter) resource(k *model.Kind) {
	name := w.name("", k.Symbol)
	call := func(settings string) string {
		return fmt.Sprintf(`%s(ctx, "a", &%sArgs{%s})`, w.name("New", k.Symbol), name, settings)
	}
	w.add("", "%s", call(w.required(k.Input, nil, 0)))
	w.inputs(k.Input, 0, call)
	for _, f := range k.Output.Fields {
		output := "r." + f.Symbol
		w.add("r *"+name, "var _ %sOutput = %s", w.outputName(f.Type, isPointer(f)), output)
		w.outputs(f, "v", 0, func(statement string) {
			w.add("r *"+name, "%s.ApplyT(func(v %s) int { %s; return 0 })", output, w.plainName(f.Type, isPointer(f)), statement)
		})
	}
}

func (w *goWriter) function(k *model.Kind) {
	name := w.name("", k.Symbol)
	call := func(settings string) string { return fmt.Sprintf("%s(ctx, &%[1]sArgs{%s})", name, settings) }
	if len(k.Input.Fields) == 0 {
		call = func(string) string { return name + "(ctx)" }
	} else {
		seen := maps.Clone(w.seen)
		w.inputs(k.Input, 0, func(settings string) string { return fmt.Sprintf("%sOutput(ctx, %[1]sOutputArgs{%s})", name, settings) })
		w.seen = seen
	}
	w.plain = true
	defer func() { w.plain = false }()
	least := call(w.required(k.Input, nil, 0))
	w.add("", "%s", least)
	w.inputs(k.Input, 0, call)
	if k.Output == nil {
		return
	}
	for _, f := range k.Output.Fields {
		w.outputs(f, "v."+f.Symbol, 0, func(statement string) { w.add("v *"+name+"Result", "%s", statement) })
	}
}

func isPointer(f *model.Field) bool {
	return !f.Is(model.Required) && (f.Type.Shape == model.Object || goScalars[f.Type.Shape] != [3]string{})
}

// goScalars gives the plain type, the name in the core SDK and a value.
var goScalars = map[model.Shape][3]string{
	model.Boolean: {"bool", "Bool", "true"}, model.Integer: {"int", "Int", "1"},
	model.Number: {"float64", "Float64", "1"}, model.String: {"string", "String", `"a"`},
}

func (w *goWriter) plainName(t *model.Type, pointer bool) string {
	switch star := either(pointer, "*", ""); {
	case t.Symbol != "":
		return star + w.name("", t.Symbol)
	case t.Shape == model.List:
		return "[]" + w.plainName(t.Elem, false)
	case t.Shape == model.Map:
		return "map[string]" + w.plainName(t.Elem, false)
	case goScalars[t.Shape][0] != "":
		return star + goScalars[t.Shape][0]
	}
	return "any"
}

// outputName returns the start of the names of a type's inputs and outputs, such as pulumi.StringArray.
func (w *goWriter) outputName(t *model.Type, pointer bool) string {
	switch suffix := either(pointer, "Ptr", ""); {
	case t.Symbol != "":
		return w.name("", t.Symbol) + suffix
	case t.Elem != nil:
		return strings.TrimSuffix(w.outputName(t.Elem, false), "Any") + either(t.Shape == model.List, "Array", "Map")
	case goScalars[t.Shape][1] != "":
		return "pulumi." + goScalars[t.Shape][1] + suffix
	}
	return "pulumi.Any"
}

// value returns a value of a type, in which any object has the given settings, or else its required ones.
func (w *goWriter) value(t *model.Type, pointer bool, depth int, settings *string) string {
	scalar := goScalars[t.Shape]
	switch {
	case len(t.Enum) > 0:
		return w.member(t, t.Enum[0])
	case t.Shape == model.Object:
		if settings == nil {
			settings = new(w.required(t, nil, depth))
		}
		return either(w.plain && pointer, "&", "") + w.name("", t.Symbol) + either(w.plain, "", "Args") + "{" + *settings + "}"
	case t.Elem != nil:
		item := either(t.Shape == model.Map, `"k": `, "") + w.value(t.Elem, false, depth, settings)
		return either(w.plain, w.plainName(t, false), w.outputName(t, false)) + "{" + item + "}"
	case scalar[0] == "":
		return either(w.plain, `"a"`, `pulumi.String("a")`)
	case w.plain && !pointer:
		return scalar[2]
	}
	return "pulumi." + scalar[1] + either(w.plain, "Ref", "") + "(" + scalar[2] + ")"
}

func (w *goWriter) required(t *model.Type, except *model.Field, depth int) (settings string) {
	for _, f := range t.Fields {
		if f.Is(model.Required) && f != except && depth < 2*deepest {
			settings += f.Symbol + ": " + w.value(f.Type, false, depth+1, nil) + ", "
		}
	}
	return settings
}

func innermost(t *model.Type) *model.Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

func (w *goWriter) inputs(t *model.Type, depth int, within func(settings string) string) {
	for _, f := range t.Fields {
		with := func(settings *string) string {
			return within(w.required(t, f, depth) + f.Symbol + ": " + w.value(f.Type, isPointer(f), depth+1, settings))
		}
		w.add("", "%s", with(nil))
		if leaf := innermost(f.Type); leaf.Shape == model.Object && !w.seen[leaf] && depth < deepest {
			w.seen[leaf] = true
			w.inputs(leaf, depth+1, func(settings string) string { return with(&settings) })
		}
	}
}

// outputs reads each scalar within the plain value of a field, and states its type.
func (w *goWriter) outputs(f *model.Field, path string, depth int, add func(statement string)) {
	t, pointer := f.Type, isPointer(f)
	for ; t.Elem != nil; t = t.Elem {
		path += either(t.Shape == model.List, "[0]", `["k"]`)
	}
	if t.Shape != model.Object {
		if path != "v" {
			add(fmt.Sprintf("var _ %s = %s", w.plainName(t, pointer), path))
		}
		return
	}
	if depth < deepest {
		for _, inner := range t.Fields {
			if leaf := innermost(inner.Type); leaf.Shape != model.Object || !w.seen[leaf] || depth == 0 {
				w.outputs(inner, path+"."+inner.Symbol, depth+1, add)
			}
		}
	}
}
