package npmsdk

import (
	"fmt"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// linker joins the units into one API.
type linker struct {
	api    *model.API
	err    error
	groups pulumi.Groups
	// folders holds the folders that have kinds, by their module key.
	folders map[string]string
	// objects holds the object types as references spell them: "inputs.s3.RuleArgs".
	objects map[string]*model.Type
	// enums and exports hold the enums, and all that a module exports as a type.
	enums, exports map[export]*model.Type
	// linked holds what each placeholder stands for.
	linked map[*model.Type]*model.Type
}

type export struct{ module, name string }

// moduleKey is equal for a module's folder and its namespace, which differ in case and punctuation.
func moduleKey(module string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '.':
			return '/'
		case '-', '_':
			return -1
		}
		return r
	}, strings.ToLower(strings.TrimSuffix(module, ".")))
}

func link(api *model.API, units []*unit) error {
	l := &linker{
		api: api, folders: map[string]string{}, objects: map[string]*model.Type{},
		enums: map[export]*model.Type{}, exports: map[export]*model.Type{}, linked: map[*model.Type]*model.Type{},
	}
	if err := l.addKinds(units); err != nil {
		return err
	}
	for _, u := range units {
		l.addTypes(u)
	}
	for _, u := range units {
		for _, d := range u.types {
			l.linkFields(u, d.t)
		}
		for _, k := range u.kinds {
			l.linkKind(u, k.kind)
			for _, m := range k.methods {
				l.linkKind(u, m.kind)
			}
		}
	}
	for _, u := range units {
		for _, k := range u.kinds {
			pulumi.MarkReplaces(k.kind, k.replaces)
		}
	}
	return l.err
}

// addKinds takes generated kinds first, since handwritten classes may reuse their names.
func (l *linker) addKinds(units []*unit) error {
	tokens, names := map[string]bool{}, map[model.Name]bool{}
	for _, handwritten := range [...]bool{false, true} {
		for _, u := range units {
			for _, k := range u.kinds {
				if k.handwritten == handwritten {
					l.addKind(u, k, tokens[k.token] || handwritten && names[k.kind.Name])
					tokens[k.token], names[k.kind.Name] = true, true
				}
			}
		}
	}
	for _, u := range units {
		for _, token := range u.registered {
			if !tokens[token] {
				return fmt.Errorf("%s registers the resource %s, but no file defines it", u.js.Display, token)
			}
		}
	}
	return nil
}

func (l *linker) addKind(u *unit, k *scriptKind, repeated bool) {
	module := u.module()
	if key := (export{moduleKey(module), k.symbol}); k.category != model.Function && l.exports[key] == nil {
		l.exports[key] = &model.Type{Shape: model.Reference, Name: k.kind.Name}
	}
	if repeated {
		return
	}
	l.api.Kinds = append(l.api.Kinds, k.kind)
	for _, m := range k.methods {
		l.api.Kinds = append(l.api.Kinds, m.kind)
	}
	switch {
	case k.handwritten:
	case k.category == model.Provider:
		l.api.Product = k.token
	default:
		l.folders[moduleKey(module)] = module
		l.groups.Add(module, k.kind.Name)
	}
}

func (l *linker) group(namespace string) string {
	folder, ok := l.folders[moduleKey(namespace)]
	if !ok {
		folder = strings.ReplaceAll(strings.TrimSuffix(namespace, "."), ".", "/")
	}
	return l.groups.Of(folder)
}

func (l *linker) addTypes(u *unit) {
	for _, name := range u.stringAliases {
		if key := (export{moduleKey(u.module()), name}); l.exports[key] == nil {
			l.exports[key] = stringType
		}
	}
	if u.side() == model.Input {
		l.addInputs(u.types)
		return
	}
	for _, d := range u.types {
		l.addType(d, d.name)
		if u.side() == model.Output {
			l.objects["outputs."+d.namespace+d.name] = d.t
			continue
		}
		key := export{moduleKey(d.namespace), d.name}
		if l.enums[key] = d.t; l.exports[key] == nil || l.exports[key] == stringType {
			l.exports[key] = d.t
		}
	}
}

func (l *linker) addType(d declaredType, name string) {
	d.t.Name = pulumi.TypeName(l.group(d.namespace), name)
	l.api.Types = append(l.api.Types, d.t)
}

// addInputs undoes the suffix Args. Some SDKs give it to every input type that takes outputs. The others give it only
// to the second copy of a type that a function takes, so that there a lone XArgs is a name of its own.
func (l *linker) addInputs(types []declaredType) {
	const suffix = "Args"
	declared := make(map[string]declaredType, len(types))
	alwaysSuffixed := true
	for _, d := range types {
		declared[d.namespace+d.name] = d
		alwaysSuffixed = alwaysSuffixed && (!d.takesOutputs || strings.HasSuffix(d.name, suffix))
	}
	for _, d := range types {
		key := d.namespace + d.name
		if twin, ok := declared[key+suffix]; ok && !d.takesOutputs {
			l.objects["inputs."+key] = twin.t
			continue
		}
		name := d.name
		if base, ok := strings.CutSuffix(name, suffix); ok {
			if plain, ok := declared[d.namespace+base]; ok && !plain.takesOutputs || !ok && alwaysSuffixed {
				name = base
			}
		}
		l.objects["inputs."+key] = d.t
		l.addType(d, name)
	}
}

func (l *linker) linkKind(u *unit, k *model.Kind) {
	l.linkFields(u, k.Input)
	if k.Output != nil && k.Output.Shape != model.Object {
		k.Output = l.link(u, k.Output)
	} else {
		l.linkFields(u, k.Output)
	}
}

func (l *linker) linkFields(u *unit, t *model.Type) {
	if t != nil {
		for _, f := range t.Fields {
			f.Type = l.link(u, f.Type)
		}
	}
}

// link replaces the placeholders in a type expression, whose depth the parser has bounded.
func (l *linker) link(u *unit, t *model.Type) *model.Type {
	switch t.Shape {
	case model.List, model.Map:
		t.Elem = l.link(u, t.Elem)
	case model.Union:
		for i, member := range t.Members {
			t.Members[i] = l.link(u, member)
		}
		return pulumi.Union(t.Members)
	case model.Reference:
		target, ok := l.linked[t]
		if !ok {
			target = l.resolve(u, t.Symbol)
			l.linked[t] = target
		}
		if target != nil {
			return target
		}
		if l.err == nil {
			l.err = &document.Error{File: t.Location.File, Line: t.Location.Line, Err: fmt.Errorf("the type %s is not declared", t.Symbol)}
		}
	}
	return t
}

// resolve returns what a dotted name means in a unit, or nil.
func (l *linker) resolve(u *unit, symbol string) *model.Type {
	first, rest, _ := strings.Cut(symbol, ".")
	dot := strings.LastIndexByte(rest, '.') + 1
	namespace, name := rest[:dot], rest[dot:]
	source, isImported := u.imports[first]
	switch {
	case first == "inputs", first == "outputs":
		return l.objects[symbol]
	case first == "enums":
		return l.enums[export{moduleKey(namespace), name}]
	case !isImported:
		return l.exports[export{moduleKey(u.module()), symbol}]
	case rest == "":
		name = source.name
	}
	if !strings.HasPrefix(source.from, ".") {
		return foreign(source.from, namespace, name)
	}
	// The path names a module's folder, or a file in it.
	target := path.Join("/", u.module(), source.from, strings.ReplaceAll(namespace, ".", "/"))
	target = strings.TrimPrefix(target, "/types/enums")
	for _, module := range [...]string{target, path.Dir(target)} {
		if t := l.exports[export{moduleKey(strings.Trim(module, "/.")), name}]; t != nil {
			return t
		}
	}
	// It is a handwritten type, of which only the name is known.
	return &model.Type{Shape: model.Reference, Name: pulumi.TypeName("", name)}
}

// foreign names a resource or type of another package, from a namespace such as "types.input.ec2.".
func foreign(pkg, namespace, name string) *model.Type {
	if rest, ok := strings.CutPrefix(namespace, "types.input."); ok {
		namespace, name = rest, strings.TrimSuffix(name, "Args")
	}
	namespace = strings.TrimPrefix(strings.TrimPrefix(namespace, "types.output."), "types.enums.")
	module := strings.ReplaceAll(strings.TrimSuffix(namespace, "."), ".", "/")
	return &model.Type{Shape: model.Reference, Name: pulumi.ForeignName(pkg, module, name)}
}
