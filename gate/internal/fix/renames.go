package fix

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// renames is a table of the names in an SDK that become others. Pulumi's generators derive many names from that of a
// kind or type, alike in all languages, so it holds each of those forms.
type renames struct {
	before, after *model.API
	to            map[symbol]symbolTarget
	// words are such that a file which holds none of them has no name of the table.
	words []string
}

// symbol is a name in a module. The module is as [moduleKey] gives it. Go has names of its own, since a package holds
// the kinds, types and functions of a module side by side.
type symbol struct {
	module, name string
	inGo         bool
}

type symbolTarget struct {
	module []string
	name   string
	// inPython, if set, is the name in Python.
	inPython string
	// members are those of an enum that change their names.
	members map[string]string
}

func (r *round) newRenames() *renames {
	return &renames{before: r.Before, after: r.After, to: map[symbol]symbolTarget{}}
}

// moduleSteps returns the modules that a program goes through to a group: "networking.k8s.io/v1" is networking, v1.
func moduleSteps(group string) (steps []string) {
	for step := range strings.SplitSeq(group, "/") {
		if step, _, _ = strings.Cut(step, "."); step != "index" && step != "" {
			steps = append(steps, strings.ToLower(step))
		}
	}
	return steps
}

func moduleKey(steps []string) string { return use.Fold(strings.Join(steps, "/")) }

// endings are what the generators put after the name of a kind or type.
var endings = []string{
	"", "Args", "ArgsDict", "Dict", "InitArgs", "OutputArgs", "State", "Result", "ResultOutput", "Input", "Output",
	"Array", "ArrayInput", "ArrayOutput", "Map", "MapInput", "MapOutput", "Ptr", "PtrInput", "PtrOutput",
}

func (t *renames) addKind(old, successor *model.Kind) {
	from, to := old.Name, successor.Name
	spelled := func(spell func(string) string, inGo bool, endings ...string) {
		t.add(model.Name{Group: from.Group, Name: spell(from.Name)}, model.Name{Group: to.Group, Name: spell(to.Name)}, inGo, endings)
	}
	prefixed := func(prefix string) func(string) string {
		return func(name string) string { return prefix + upperFirst(name) }
	}
	// The first two also name the file that declares the kind.
	spelled(lowerFirst, false, "", "Output")
	spelled(pulumi.SnakeCase, false, "", "_output")
	spelled(upperFirst, false, endings...)
	t.nameArgumentsInPython(old, successor)
	spelled(prefixed("Awaitable"), false, "Result")

	from.Name, to.Name = goName(t.before, from, old.Symbol, old.Category), goName(t.after, to, successor.Symbol, successor.Category)
	spelled(upperFirst, true, endings...)
	if old.Category != model.Function {
		spelled(prefixed("New"), true, "")
		spelled(prefixed("Get"), true, "")
	}
}

// nameArgumentsInPython minds that a type which has the name of a resource takes XArgs for itself in Python. The
// arguments of the resource are then XInitArgs.
func (t *renames) nameArgumentsInPython(old, successor *model.Kind) {
	name := successor.Name.Name + "Args"
	if slices.ContainsFunc(t.after.Types, func(typ *model.Type) bool {
		return typ.Name == successor.Name && typ != successor.Input && typ.Side != model.Output
	}) {
		name = successor.Name.Name + "InitArgs"
	}
	for _, ending := range [...]string{"Args", "InitArgs"} {
		key := symbol{module: moduleKey(moduleSteps(old.Name.Group)), name: old.Name.Name + ending}
		if target, ok := t.to[key]; ok && !t.after.Conventions.KindsAreTypes {
			target.inPython = name
			t.to[key] = target
		}
	}
}

func (t *renames) addType(before, after *model.Type) {
	from, to := before.Name, after.Name
	from.Name, to.Name = upperFirst(from.Name), upperFirst(to.Name)
	t.add(from, to, false, endings)
	from.Name, to.Name = goNameOfType(t.before, before), goNameOfType(t.after, after)
	t.add(from, to, true, endings)
}

// goName returns the name of a kind in Go. A Go SDK states it. Otherwise the generator's rule holds: a resource takes
// the name GetVpc for itself, and the function getVpc is then LookupVpc.
func goName(api *model.API, name model.Name, symbol string, category model.Category) string {
	noun, isGetter := strings.CutPrefix(name.Name, "get")
	switch {
	case api.Conventions.ExactTypes:
		return symbol[strings.LastIndexByte(symbol, '.')+1:]
	case category == model.Function && isGetter && hasKind(api, name.Group, noun):
		return "Lookup" + noun
	}
	return pulumi.GoName(name.Name)
}

// goNameOfType is [goName] for a type, which gets an ending if a resource has its name.
func goNameOfType(api *model.API, t *model.Type) string {
	name := goName(api, t.Name, t.Symbol, model.Resource)
	switch {
	case api.Conventions.ExactTypes || !hasKind(api, t.Name.Group, name):
		return name
	case len(t.Enum) > 0:
		return name + "Enum"
	}
	return name + "Type"
}

func hasKind(api *model.API, group, name string) bool {
	return slices.ContainsFunc(api.Kinds, func(k *model.Kind) bool { return k.Name == model.Name{Group: group, Name: name} })
}

func (t *renames) add(from, to model.Name, inGo bool, endings []string) {
	// BucketMap is a form of Bucket only if the module has nothing of that name.
	var longer []string
	note := func(name model.Name) {
		if len(name.Name) > len(from.Name) && name.Group == from.Group && strings.HasPrefix(name.Name, from.Name) {
			longer = append(longer, name.Name)
		}
	}
	for _, k := range t.before.Kinds {
		note(k.Name)
	}
	for _, typ := range t.before.Types {
		note(typ.Name)
	}
	module, target := moduleKey(moduleSteps(from.Group)), moduleSteps(to.Group)
	for _, ending := range endings {
		if !slices.ContainsFunc(longer, func(name string) bool { return strings.HasPrefix(from.Name+ending, name) }) {
			t.to[symbol{module, from.Name + ending, inGo}] = symbolTarget{module: target, name: to.Name + ending}
		}
	}
	t.words = append(t.words, from.Name)
}

// addMember renames a member of an enum. Go joins the two names into one.
func (t *renames) addMember(enum *model.Type, from, to string) {
	module, name := moduleSteps(enum.Name.Group), enum.Name.Name
	key := symbol{module: moduleKey(module), name: name}
	if t.to[key].members == nil {
		t.to[key] = symbolTarget{module: module, name: name, members: map[string]string{}}
	}
	t.to[key].members[from] = to
	t.to[key].members[upperSnake(from)] = upperSnake(to)
	joined := func(member string) string {
		if strings.Contains(member, "_") {
			return name + "_" + member
		}
		return name + member
	}
	t.to[symbol{key.module, joined(from), true}] = symbolTarget{module: module, name: joined(to)}
	t.words = append(t.words, name)
}

// isNamespace reports whether a step of a dotted name sorts the classes of a module, and is no module of the API.
func isNamespace(step string) bool {
	return slices.Contains([]string{"types", "input", "inputs", "_inputs", "output", "outputs", "enums", "_enums", "default"}, step)
}

// rename returns the dotted name that another becomes, or nil. Both start with the package.
func (t *renames) rename(names []string, dialect use.Dialect) []string {
	inGo := dialect == use.Go
	start := 1
	for start < len(names) && isNamespace(names[start]) {
		start++
	}
	end := start
	for i := start; i < len(names); i++ {
		module := moduleKey(names[start:end])
		target, ok := t.to[symbol{module, names[i], inGo}]
		if !ok {
			if !isNamespace(names[i]) {
				end = i + 1
			}
			continue
		}
		if dialect == use.Python && target.inPython != "" {
			target.name = target.inPython
		}
		modules := target.module
		if moduleKey(modules) == module {
			modules = names[start:end] // As the language spells them: Python's lambda is lambda_.
		}
		renamed := slices.Concat(names[:start], modules, names[end:i], []string{target.name}, names[i+1:])
		if next := len(renamed) - (len(names) - i - 1); next < len(renamed) {
			if member, ok := target.members[names[i+1]]; ok {
				renamed[next] = member
			} else if class, ok := t.to[symbol{module, names[i+1], inGo}]; ok {
				renamed[next] = class.name // What came before was the class's file.
			}
		}
		if slices.Equal(renamed, names) {
			return nil
		}
		return renamed
	}
	return nil
}

// renamer returns the function that applies some tables to the names that a program takes from the package.
func (r *round) renamer(f *file, tables ...*renames) func([]string) []string {
	return func(names []string) (renamed []string) {
		if !r.fromPackage(names) {
			return nil
		}
		for _, t := range tables {
			if renamed = t.rename(names, f.program.Dialect); renamed != nil {
				break
			}
		}
		return renamed
	}
}

func upperSnake(name string) string {
	if name == strings.ToUpper(name) {
		return name
	}
	return strings.ToUpper(pulumi.SnakeCase(name))
}

func lowerFirst(name string) string {
	return strings.ToLower(name[:min(1, len(name))]) + name[min(1, len(name)):]
}
func upperFirst(name string) string {
	return strings.ToUpper(name[:min(1, len(name))]) + name[min(1, len(name)):]
}
