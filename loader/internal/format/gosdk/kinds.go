package gosdk

import (
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// addKinds links each kind to its inputs and outputs, and adds it to the API. Generated kinds come first, since an
// overlay may reuse a token.
func (l *linker) addKinds(files []*file) []*kind {
	var kinds []*kind
	taken := map[model.Name]bool{}
	for _, handwritten := range [...]bool{false, true} {
		for _, f := range files {
			for _, k := range f.kinds {
				if k.Handwritten != handwritten {
					continue
				}
				if k.token == "" {
					k.Name.Group = l.groups.Of(f.folder)
				}
				if !taken[k.Name] {
					taken[k.Name] = true
					l.linkKind(f, k)
					kinds, l.api.Kinds = append(kinds, k), append(l.api.Kinds, &k.Kind)
				}
			}
		}
	}
	return kinds
}

func (l *linker) linkKind(f *file, k *kind) {
	switch {
	case k.Handwritten:
	case k.Category == model.Function:
		l.linkFunction(f, k)
	case k.Category == model.Method:
		l.linkMethod(f, k)
	default:
		l.linkResource(f, k)
	}
	if isCall := k.Category == model.Function || k.Category == model.Method; isCall && len(k.positional) == 0 {
		// Every call breaks when a function gets its first argument, even an optional one, or loses its last.
		parameters := "context, arguments"
		if k.args == "" {
			parameters = "context"
		}
		k.Attributes = append(k.Attributes, model.Attribute{Class: model.Identity, Keyword: "parameter list in Go", Value: parameters})
	}
	// The name can change by itself: GetQueue becomes LookupQueue when a resource Queue is added.
	k.Attributes = append(k.Attributes, model.Attribute{Class: model.Identity, Keyword: "name in Go", Value: k.Symbol})
}

func (l *linker) linkResource(f *file, k *kind) {
	inputs, outputs := l.own(f, k, k.args, true), l.own(f, k, k.goName, false)
	k.assigned.apply(inputs)
	k.Input, k.Output = &inputs.Type, &outputs.Type
	k.Doc, k.Deprecated, k.Location = outputs.Doc, outputs.deprecated, outputs.Location
	inputs.Doc, outputs.Doc = "", ""
	for _, name := range k.secrets {
		if field := pulumi.Field(k.Output, name); field != nil {
			field.Flags |= model.Secret
		}
	}
}

func (l *linker) linkFunction(f *file, k *kind) {
	inputs := l.own(f, k, k.args, len(k.positional) > 0)
	k.Input, inputs.Doc = &inputs.Type, ""
	for i, goName := range k.positional {
		if field := inputs.field(goName); field != nil {
			k.positional[i] = field.Name
		}
	}
	k.Attributes = pulumi.CallForms(k.direct, k.positional)

	switch result := k.goName + "Result"; {
	case k.returnsNothing:
	case k.result.name == result, !k.direct && k.result.name == result+"Output":
		k.Output = l.result(f, k, result, false)
	case k.direct:
		k.Output = l.resolve(f, k.result, k.Location.Line)
	default:
		k.Output = l.resolve(f, l.unwrapOutput(f, k.result), k.Location.Line)
	}
}

func (l *linker) linkMethod(f *file, k *kind) {
	k.Input = &l.own(f, k, k.args, true).Type
	if k.returnsNothing {
		return
	}
	// The result is unexported if the method returns its one field.
	name := k.goName + "Result"
	k.Output = l.result(f, k, name, l.packages[f.folder].types[name] == nil)
	if k.unwrapsResult && len(k.Output.Fields) == 1 {
		k.Output = k.Output.Fields[0].Type
	}
}

// result returns the outputs of a function or a method. Defaults mean nothing there, although Go applies them.
func (l *linker) result(f *file, k *kind, name string, private bool) *model.Type {
	d := l.own(f, k, name, private)
	d.Doc = ""
	for _, field := range d.Fields {
		field.Extra = nil
	}
	return &d.Type
}

// own links a struct that belongs to a kind, and is no named type. Without a name, the struct is empty.
func (l *linker) own(f *file, k *kind, name string, private bool) *declaration {
	p := l.packages[f.folder]
	d := p.types[name]
	if lowered := p.private[strings.ToLower(name)]; lowered != nil && (private || d == nil) {
		d = lowered
	}
	if d == nil || d.linked {
		if name != "" {
			l.fail(f.errorf(k.Location.Line, "the SDK is incomplete: no file defines the type %s of %s", name, k.token))
		}
		return &declaration{Type: model.Type{Shape: model.Object, Location: k.Location}}
	}
	d.linked = true
	l.linkFields(d)
	return d
}
