package pysdk

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// folder is the namespace of a Python package, keyed by the names of classes.
type folder struct {
	// classes is indexed by side. Enums have none.
	classes   [model.Output + 1]map[string]*model.Type
	resources map[string]*kind
}

type linker struct {
	api     *model.API
	folders map[string]*folder
	// undefined are the names that annotations use and no file declares.
	undefined map[classPath]bool
}

// classPath says where a class should be.
type classPath struct {
	folder, name string
	isOutput     bool
}

// link gives every annotation its type, and fills in the kinds and types of the API.
func link(api *model.API, modules []*module) error {
	l := &linker{api: api, folders: map[string]*folder{}, undefined: map[classPath]bool{}}
	var wireNames map[string]string
	for _, m := range modules {
		l.index(m)
		if m.folder == "" && m.wireNames != nil {
			wireNames = m.wireNames
		}
	}
	for _, f := range l.folders {
		f.mergePlainInputs()
	}
	for _, m := range modules {
		for _, ref := range m.unlinked {
			*ref.from = l.typeOf(ref.to, m.folder, ref.side)
		}
	}
	for _, k := range distinctKinds(modules) {
		k.complete(wireNames)
		api.Kinds = append(api.Kinds, &k.Kind)
	}
	l.addTypes(modules)
	if len(l.undefined) == 0 {
		return nil
	}
	var names []string
	for class := range l.undefined {
		names = append(names, strings.ReplaceAll(path.Join(class.folder, class.name), "/", "."))
	}
	api.Notes = append(api.Notes, fmt.Sprintf("The SDK uses but does not define %s: only the name is compared.", summarize(names)))
	return checkExports(modules, l.undefined)
}

func (l *linker) index(m *module) {
	f := l.folders[m.folder]
	if f == nil {
		f = &folder{}
		l.folders[m.folder] = f
	}
	for _, t := range m.types {
		if f.classes[t.Side] == nil {
			f.classes[t.Side] = make(map[string]*model.Type, len(m.types))
		}
		f.classes[t.Side][t.Name.Name] = t
	}
	for _, k := range m.kinds {
		if k.Category != model.Function && k.Category != model.Method {
			if f.resources == nil {
				f.resources = map[string]*kind{}
			}
			f.resources[lastPart(k.Symbol)] = k
		}
	}
}

func lastPart(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// mergePlainInputs lets XArgs stand for the class X, which is the same type as a function takes it.
func (f *folder) mergePlainInputs() {
	inputs, merged := f.classes[model.Input], map[string]*model.Type{}
	for class, t := range inputs {
		if base, ok := strings.CutSuffix(class, "Args"); ok && inputs[base] != nil && allPlain(inputs[base]) {
			merged[base] = t
		}
	}
	for base, t := range merged {
		if merged[t.Name.Name] == nil {
			inputs[base] = t
		}
	}
}

func (l *linker) typeOf(a *annotation, from string, side model.Side) *model.Type {
	switch {
	case a.builtin != nil:
		return a.builtin
	case a.name != "":
		return l.class(a.name, from, side)
	}
	return a.compose(func(arg *annotation) *model.Type { return l.typeOf(arg, from, side) })
}

// class finds what a dotted name means in a folder.
func (l *linker) class(dotted, from string, side model.Side) *model.Type {
	name := lastPart(dotted)
	qualifier := strings.TrimSuffix(dotted[:len(dotted)-len(name)], ".")
	isOutput := lastPart(qualifier) == "outputs" || qualifier == "_root_outputs"
	if isOutput {
		qualifier = strings.TrimSuffix(strings.TrimSuffix(qualifier, "outputs"), ".")
	}
	pkg, rest, _ := strings.Cut(qualifier, ".")
	where := strings.ReplaceAll(strings.TrimPrefix(qualifier, "_"), ".", "/")
	switch {
	case qualifier == "":
		where = from
	case strings.HasPrefix(qualifier, "_root_"):
		where = ""
	case pkg == l.api.Import:
		where = strings.ReplaceAll(rest, ".", "/")
	case l.folders[where] == nil && pkg[0] != '_':
		if !isOutput {
			name = strings.TrimSuffix(name, "Args")
		}
		return &model.Type{Shape: model.Reference, Name: pulumi.ForeignName(pkg, strings.ReplaceAll(rest, ".", "/"), name)}
	}
	if t := l.folders[where].find(name, isOutput, side); t != nil {
		return t
	}
	// A resource of this folder or of the root may be qualified by its file, as _cluster.Cluster is, or not at all.
	for _, candidate := range [...]*folder{l.folders[where], l.folders[from], l.folders[""]} {
		if candidate != nil && !isOutput && candidate.resources[name] != nil {
			return &model.Type{Shape: model.Reference, Name: candidate.resources[name].Name}
		}
	}
	l.undefined[classPath{where, name, isOutput}] = true
	return &model.Type{Shape: model.Reference, Name: model.Name{Group: cmp.Or(where, pulumi.RootGroup), Name: name}}
}

// find returns the type that a class declares. Only an input can name an input class.
func (f *folder) find(name string, isOutput bool, side model.Side) *model.Type {
	switch {
	case f == nil:
		return nil
	case isOutput:
		return f.classes[model.Output][name]
	}
	if t := f.classes[model.Input][name]; t != nil && side == model.Input {
		return t
	}
	return f.classes[0][name]
}
