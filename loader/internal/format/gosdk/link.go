package gosdk

import (
	"cmp"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// linker joins the files into one API. It notes the first fault and carries on with harmless values.
type linker struct {
	api      *model.API
	packages map[string]*pkg
	groups   pulumi.Groups
	// pending holds the named types whose fields are still to be linked. Putting that off keeps a long chain of
	// types from overflowing the stack.
	pending []*declaration
	scalars map[model.Shape]*model.Type
	err     error
}

// pkg is the namespace of a Go package.
type pkg struct {
	types map[string]*declaration
	// private holds the unexported structs by their names in lower case. How the generator lowers the start of a name
	// such as IPPoolArgs has changed over time.
	private  map[string]*declaration
	defaults map[string]*assignments
	// variants holds the structs whose fields are inputs, by the name of the struct that each stands for.
	variants map[string]*declaration
	// resources holds a reference to each resource, by the name of its struct.
	resources map[string]*model.Type
}

// link gives every field its type, and fills in the kinds and types of the API.
func link(api *model.API, files []*file) error {
	l := &linker{api: api, packages: map[string]*pkg{}, scalars: map[model.Shape]*model.Type{}}
	for _, f := range files {
		l.declare(f)
	}
	l.checkRegistered(files)
	kinds := l.addKinds(files)
	for _, f := range files {
		// The types of the configuration variables repeat the provider's under other names.
		if base := path.Base(f.name); f.generated && f.folder != "config" &&
			(strings.HasPrefix(base, "pulumiTypes") || base == "pulumiEnums.go") {
			l.addTypes(f)
		}
	}
	for len(l.pending) > 0 {
		d := l.pending[len(l.pending)-1]
		l.pending = l.pending[:len(l.pending)-1]
		l.linkFields(d)
	}
	for _, k := range kinds {
		pulumi.MarkReplaces(&k.Kind, k.replaces)
	}
	l.shareKindConstants()
	return l.err
}

func (l *linker) fail(err error) { l.err = cmp.Or(l.err, err) }

func (l *linker) declare(f *file) {
	p := l.packages[f.folder]
	if p == nil {
		p = &pkg{
			types: map[string]*declaration{}, private: map[string]*declaration{}, defaults: map[string]*assignments{},
			variants: map[string]*declaration{}, resources: map[string]*model.Type{},
		}
		l.packages[f.folder] = p
	}
	for _, d := range f.types {
		switch plain, isVariant := f.variants[d.name]; {
		case isVariant:
			p.variants[plain] = d
		case token.IsExported(d.name):
			p.types[d.name] = d
		default:
			p.private[strings.ToLower(d.name)] = d
		}
	}
	for name, assigned := range f.defaults {
		p.defaults[name] = assigned
	}
	for _, k := range f.kinds {
		if k.assigned != nil {
			p.resources[k.goName] = &model.Type{Shape: model.Reference, Name: k.Name}
		}
		if k.token != "" && k.Category != model.Provider && k.Category != model.Method {
			l.groups.Add(f.folder, k.Name)
		}
	}
}

// checkRegistered makes sure that no file of a resource is missing, which would read as the resource being removed.
func (l *linker) checkRegistered(files []*file) {
	found := map[string]bool{}
	for _, f := range files {
		for _, k := range f.kinds {
			found[k.token] = true
		}
	}
	for _, f := range files {
		for _, r := range f.registered {
			if !found[r.token] && r.token != "" {
				l.fail(f.errorf(r.line, "the SDK is incomplete: no file defines the resource %s", r.token))
			}
		}
	}
}

func (l *linker) addTypes(f *file) {
	p := l.packages[f.folder]
	for _, d := range f.types {
		if p.types[d.name] == d && !isOutputWrapper(d) {
			l.named(d)
		}
	}
}

// isOutputWrapper recognizes `type RuleOutput struct{ *pulumi.OutputState }`, in a file that was parsed whole.
func isOutputWrapper(d *declaration) bool { return d.embeds == "OutputState" }

// named returns the type that a declaration stands for, and adds it to the API if it is not there yet.
func (l *linker) named(d *declaration) *model.Type {
	if !d.linked {
		d.linked, l.pending = true, append(l.pending, d)
		d.Name = pulumi.TypeName(l.groups.Of(d.file.folder), l.packages[d.file.folder].schemaName(d))
		d.Symbol = symbol(d.file.folder, d.name)
		l.api.Types = append(l.api.Types, &d.Type)
	}
	return &d.Type
}

// schemaName undoes the suffix that a type gets if a resource has its name: the type Pod is PodType in Go.
func (p *pkg) schemaName(d *declaration) string {
	suffix := "Type"
	if d.Shape != model.Object {
		suffix = "Enum"
	}
	name, ok := strings.CutSuffix(d.name, suffix)
	if ok && p.resources[name] != nil {
		return name
	}
	return d.name
}

// linkFields gives the fields of a struct their types, and all that other declarations say about them.
func (l *linker) linkFields(d *declaration) {
	p := l.packages[d.file.folder]
	for i, f := range d.Fields {
		if f.Name == "" {
			continue
		}
		written := d.fieldTypes[i]
		if strings.HasSuffix(d.embeds, "ResourceState") {
			written = l.unwrapOutput(d.file, written)
		}
		f.Type = l.resolve(d.file, written, int(f.Line))
		if !written.pointer && !isNilable(f.Type) {
			f.Flags |= model.Required
		}
	}
	p.defaults[d.name].apply(d)
	if variant := p.variants[d.name]; variant != nil {
		markPlain(d, variant)
	}
	d.Fields, d.fieldTypes = slices.DeleteFunc(d.Fields, func(f *model.Field) bool { return f.Name == "" }), nil
}

// isNilable reports whether Go writes a type in the same way whether or not it is optional.
func isNilable(t *model.Type) bool {
	return slices.Contains([]model.Shape{model.List, model.Map, model.Any, model.Asset, model.Archive}, t.Shape)
}

// markPlain flags the fields of a struct that do not take an input in its variant, RuleArgs for Rule.
func markPlain(d, variant *declaration) {
	for i, field := range variant.Fields {
		written, f := variant.fieldTypes[i], d.field(field.Symbol)
		isInput := written.generic || written.containers == "" && strings.HasSuffix(written.name, "Input")
		if f != nil && f.Type != nil && (!isInput || f.Type.Name.Name == written.name) {
			f.Flags |= model.Plain
		}
	}
}

// shareKindConstants gives the type Pod the apiVersion and the kind that only the resource Pod states in Go. They are
// what marks a type as a Kubernetes object.
func (l *linker) shareKindConstants() {
	inputs := map[model.Name]*model.Type{}
	for _, k := range l.api.Kinds {
		inputs[k.Name] = k.Input
	}
	for _, t := range l.api.Types {
		for _, name := range [...]string{"apiVersion", "kind"} {
			from := pulumi.Field(inputs[t.Name], name)
			if to := pulumi.Field(t, name); from != nil && to != nil && from.Extras().Const != "" {
				to.Extra = &model.FieldExtra{Const: from.Extra.Const}
			}
		}
	}
}
