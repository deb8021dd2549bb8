package match

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// module is a namespace as programs see it. Programs are resolved by the conventions of Pulumi's generators, and not
// by one SDK's symbols, so that one in any language can be held against any format.
type module struct {
	// children and kinds are keyed by their folded names.
	children map[string]*module
	kinds    map[string][]*model.Kind
	types    map[string][]*model.Type
	// statesGoNames says that the symbols are those of a Go SDK, and inGo is nil until [module.goBases] fills it.
	statesGoNames bool
	inGo          map[string]*goBase
	// order lists the same in the order of the model.
	order struct {
		children []*module
		kinds    []*model.Kind
		types    []*model.Type
	}
}

func newModule() *module {
	return &module{children: map[string]*module{}, kinds: map[string][]*model.Kind{}, types: map[string][]*model.Type{}}
}

// newModules returns the root module of a release.
func newModules(api *model.API) *module {
	root := newModule()
	byGroup := map[string]*module{}
	of := func(group string) *module {
		if byGroup[group] == nil {
			byGroup[group] = root.descend(group)
			byGroup[group].statesGoNames = api.Conventions.ExactTypes
		}
		return byGroup[group]
	}
	for _, k := range api.Kinds {
		m, key := of(k.Name.Group), use.Fold(k.Name.Name)
		m.kinds[key], m.order.kinds = append(m.kinds[key], k), append(m.order.kinds, k)
		// A package may give a module another name in one language.
		if i := strings.LastIndexByte(k.Symbol, '.'); i > 0 && k.Category != model.Method {
			root.alias(strings.Split(k.Symbol[:i], "."), m)
		}
	}
	for _, t := range api.Types {
		m := of(t.Name.Group)
		m.types[t.Name.Name], m.order.types = append(m.types[t.Name.Name], t), append(m.order.types, t)
	}
	return root
}

// descend returns the module of a group, and makes it if need be: "networking.k8s.io/v1" is networking.v1.
func (m *module) descend(group string) *module {
	if group == "index" || group == "" {
		return m
	}
	for step := range strings.SplitSeq(group, "/") {
		step, _, _ = strings.Cut(step, ".")
		m = m.child(step)
	}
	return m
}

func (m *module) child(name string) *module {
	key := use.Fold(name)
	if m.children[key] == nil {
		m.children[key] = newModule()
		m.order.children = append(m.order.children, m.children[key])
	}
	return m.children[key]
}

func (m *module) alias(steps []string, target *module) {
	for _, step := range steps[:len(steps)-1] {
		m = m.child(step)
	}
	if key := use.Fold(steps[len(steps)-1]); m.children[key] == nil && target != m {
		m.children[key] = target
	}
}

// kind returns the kind of exactly this name, or else one that is spelled alike. A class is never a function.
func (m *module) kind(name string) *model.Kind {
	var alike *model.Kind
	for _, k := range m.kinds[use.Fold(name)] {
		if k.Name.Name == name {
			return k
		}
		if alike == nil && (pulumi.IsClassName(name) != (k.Category == model.Function)) {
			alike = k
		}
	}
	return alike
}

// typ returns the copy of a type for a side, by its name with or without one of the suffixes.
func (m *module) typ(name string, side model.Side, suffixes ...string) *model.Type {
	for _, suffix := range suffixes {
		if base, ok := strings.CutSuffix(name, suffix); ok {
			for _, t := range m.types[base] {
				if t.Side == 0 || t.Side == side {
					return t
				}
			}
		}
	}
	return nil
}

// lookup returns what a name stands for in a module. The meaning's side is set below `types.input` and `outputs`.
func (in meaning) lookup(name string, dialect use.Dialect) meaning {
	if dialect == use.Go {
		return in.lookupInGo(name)
	}
	m := in.module
	if child := m.children[use.Fold(name)]; child != nil && !pulumi.IsClassName(name) {
		return meaning{sort: aModule, module: child, side: in.side}
	}
	if found := in.lookupClass(name, dialect); found.sort != nothing {
		found.module = m
		return found
	}
	switch name {
	case "types", "enums", "_enums", "default":
		return in
	case "input", "inputs", "_inputs":
		return meaning{sort: aModule, module: m, side: model.Input}
	case "output", "outputs":
		return meaning{sort: aModule, module: m, side: model.Output}
	}
	if kinds := m.kinds[use.Fold(name)]; len(kinds) > 0 {
		// The file in which a kind is declared.
		return meaning{sort: aFile, module: m, kind: kinds[0]}
	}
	if child := m.children[use.Fold(name)]; child != nil {
		return meaning{sort: aModule, module: child, side: in.side}
	}
	return meaning{}
}

func (in meaning) lookupClass(name string, dialect use.Dialect) meaning {
	m := in.module
	input := func() meaning { return classOf(m.typ(name, model.Input, "ArgsDict", "Args", "Dict", ""), model.Input) }
	switch in.side {
	case model.Input:
		return input()
	case model.Output:
		return classOf(m.typ(name, model.Output, "", "Result"), model.Output)
	}
	if k := m.kind(name); k != nil && k.Category != model.Config {
		return meaning{sort: aKind, kind: k}
	}
	// In Python a type keeps the name XArgs, and the resource that shares its name gets XInitArgs.
	if found := input(); found.sort != nothing && (dialect == use.Python || len(found.typ.Enum) > 0 && found.typ.Name.Name == name) {
		return found
	}
	for _, part := range [...]struct {
		suffix string
		side   model.Side
	}{
		{"InitArgs", model.Input}, {"OutputArgs", model.Input}, {"Args", model.Input}, {"Result", model.Output},
		{"State", model.Output}, {"Output", 0}, {"_output", 0},
	} {
		base, ok := strings.CutSuffix(strings.TrimPrefix(name, "Awaitable"), part.suffix)
		if !ok {
			continue
		}
		switch kinds := m.kinds[use.Fold(base)]; {
		case len(kinds) == 0:
		case part.side == model.Input:
			return meaning{sort: aClass, kind: kinds[0], typ: kinds[0].Input, side: model.Input}
		case part.side == model.Output:
			return meaning{sort: aClass, kind: kinds[0], typ: kinds[0].Output, side: model.Output}
		case kinds[0].Category == model.Function:
			return meaning{sort: aKind, kind: kinds[0]}
		}
	}
	return meaning{}
}

func classOf(t *model.Type, side model.Side) meaning {
	if t == nil {
		return meaning{}
	}
	return meaning{sort: aClass, typ: t, side: side}
}

// fieldsNamed returns the fields of an object that a key stands for. A chart and its subchart may both declare one.
func (r *release) fieldsNamed(t *model.Type, key string, dialect use.Dialect) []*model.Field {
	index := r.fields[t]
	if index == nil {
		index = make(map[spelling][]*model.Field, len(t.Fields))
		for _, f := range t.Fields {
			index[spelling{text: f.Name}] = append(index[spelling{text: f.Name}], f)
			folded := spelling{use.Fold(f.Name), true}
			index[folded] = append(index[folded], f)
		}
		r.fields[t] = index
	}
	if exact := index[spelling{text: key}]; exact != nil || dialect != use.Python && (dialect != use.Go || !pulumi.IsClassName(key)) {
		return exact
	}
	return index[spelling{use.Fold(key), true}]
}

type spelling struct {
	text   string
	folded bool
}

// exists reports whether a field is there on a side.
func exists(f *model.Field, side model.Side) bool {
	return side == model.Input && !f.Is(model.ReadOnly) || side == model.Output && !f.Is(model.WriteOnly)
}

// memberNamed returns the member of an enum that a program names. A schema may leave its name to the generator.
func memberNamed(t *model.Type, name string) *model.EnumValue {
	var alike *model.EnumValue
	folded := letters(name)
	for i := range t.Enum {
		e := &t.Enum[i]
		if e.Name == name {
			return e
		}
		if alike == nil && (letters(e.Name) == folded || e.Name == "" && letters(e.Value.Text()) == folded) {
			alike = e
		}
	}
	return alike
}

func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

// ResourceNamer returns [pulumi.Target.Resource] for some releases. It is not safe for concurrent use.
func ResourceNamer(releases ...*model.API) func(steps []string, dialect use.Dialect) (model.Name, bool) {
	roots := make([]*module, len(releases))
	return func(steps []string, dialect use.Dialect) (model.Name, bool) {
		for i, api := range releases {
			if roots[i] == nil {
				roots[i] = newModules(api)
			}
			m := meaning{sort: aModule, module: roots[i]}
			for _, step := range steps {
				if m.module == nil {
					m = meaning{}
					break
				}
				m = m.lookup(step, dialect)
			}
			if m.sort == aKind && m.kind.Category != model.Function {
				return m.kind.Name, true
			}
		}
		return model.Name{}, false
	}
}
