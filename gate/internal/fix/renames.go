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
	before *model.API
	to     map[symbol]symbolTarget
	// words are such that a file which holds none of them has no name of the table.
	words []string
}

// symbol is a name in a module. The module is as [moduleKey] gives it.
type symbol struct{ module, name string }

type symbolTarget struct {
	module []string
	name   string
	// members are those of an enum that change their names.
	members map[string]string
}

func newRenames(before *model.API) *renames {
	return &renames{before: before, to: map[symbol]symbolTarget{}}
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
	from, to := old.Name.Name, successor.Name.Name
	add := func(from, to string, endings ...string) {
		t.add(old.Name.Group, successor.Name.Group, from, to, endings)
	}
	// The next two also name the file that declares the kind.
	add(lowerFirst(from), lowerFirst(to), "", "Output")
	add(pulumi.SnakeCase(from), pulumi.SnakeCase(to), "", "_output")
	from, to = upperFirst(from), upperFirst(to)
	add(from, to, endings...)
	if old.Category == model.Function {
		add("Awaitable"+from, "Awaitable"+to, "Result")
		add("Lookup"+strings.TrimPrefix(from, "Get"), "Lookup"+strings.TrimPrefix(to, "Get"), endings...)
	} else {
		add("New"+from, "New"+to, "")
		add("Get"+from, "Get"+to, "")
	}
}

func (t *renames) addType(before, after *model.Type) {
	t.add(before.Name.Group, after.Name.Group, upperFirst(before.Name.Name), upperFirst(after.Name.Name), endings)
}

func (t *renames) add(fromGroup, toGroup, from, to string, endings []string) {
	// BucketMap is a form of Bucket only if the module has nothing of that name.
	var longer []string
	note := func(name model.Name) {
		if name.Group == fromGroup && len(name.Name) > len(from) && strings.HasPrefix(name.Name, from) {
			longer = append(longer, name.Name)
		}
	}
	for _, k := range t.before.Kinds {
		note(k.Name)
	}
	for _, typ := range t.before.Types {
		note(typ.Name)
	}
	for _, ending := range endings {
		if !slices.ContainsFunc(longer, func(name string) bool { return strings.HasPrefix(from+ending, name) }) {
			t.to[symbol{moduleKey(moduleSteps(fromGroup)), from + ending}] = symbolTarget{module: moduleSteps(toGroup), name: to + ending}
		}
	}
	t.words = append(t.words, from)
}

// addMember renames a member of an enum. Go joins the two names into one.
func (t *renames) addMember(enum *model.Type, from, to string) {
	module, name := moduleSteps(enum.Name.Group), enum.Name.Name
	key := symbol{moduleKey(module), name}
	if t.to[key].members == nil {
		t.to[key] = symbolTarget{module: module, name: name, members: map[string]string{}}
	}
	t.to[key].members[from] = to
	t.to[key].members[upperSnake(from)] = upperSnake(to)
	joined := func(member string) string { return name + strings.TrimPrefix(member, name) }
	t.to[symbol{key.module, joined(from)}] = symbolTarget{module: module, name: joined(to)}
	t.words = append(t.words, name)
}

// isNamespace reports whether a step of a dotted name sorts the classes of a module, and is no module of the API.
func isNamespace(step string) bool {
	return slices.Contains([]string{"types", "input", "inputs", "_inputs", "output", "outputs", "enums", "_enums", "default"}, step)
}

// rename returns the dotted name that another becomes, or nil. Both start with the package.
func (t *renames) rename(names []string) []string {
	start := 1
	for start < len(names) && isNamespace(names[start]) {
		start++
	}
	end := start
	for i := start; i < len(names); i++ {
		module := moduleKey(names[start:end])
		target, ok := t.to[symbol{module, names[i]}]
		if !ok {
			if !isNamespace(names[i]) {
				end = i + 1
			}
			continue
		}
		modules := target.module
		if moduleKey(modules) == module {
			modules = names[start:end] // As the language spells them: Python's lambda is lambda_.
		}
		renamed := slices.Concat(names[:start], modules, names[end:i], []string{target.name}, names[i+1:])
		if next := len(renamed) - (len(names) - i - 1); next < len(renamed) {
			if member, ok := target.members[names[i+1]]; ok {
				renamed[next] = member
			} else if class, ok := t.to[symbol{module, names[i+1]}]; ok {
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

// renamer returns the function that applies some tables to the names of the package.
func (r *round) renamer(tables []*renames) func([]string) []string {
	return func(names []string) (renamed []string) {
		if !r.fromPackage(names) {
			return nil
		}
		for _, t := range tables {
			if renamed = t.rename(names); renamed != nil {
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
