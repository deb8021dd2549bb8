package npmsdk

import (
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/model"
)

// declarations is what a .d.ts file says, beside the shapes of the script's kinds.
type declarations struct {
	// imports says where each imported name comes from.
	imports map[string]imported
	// types are the object types and enums.
	types []declaredType
	// stringAliases name the handwritten types that are strings to a caller, such as an ARN.
	stringAliases []string
}

type imported struct {
	// from is a package, or a relative path.
	from string
	// name is empty if the whole module is imported.
	name string
}

type declaredType struct {
	// namespace is dotted, and ends in a dot unless it is empty.
	namespace, name string
	t               *model.Type
	// takesOutputs says that some field is wrapped in pulumi.Input, so this is not the plain copy for a function.
	takesOutputs bool
}

// parser reads one .d.ts file. It notes the first fault and carries on, always moving forward.
type parser struct {
	*jsscan.File
	unit *unit
	err  error
	// The first token of each top-level statement, by dotted name.
	classes, functions, interfaces map[string]int
	// unlinked holds one placeholder for each name that the file's types mention.
	unlinked map[string]*model.Type
	// buffer is reused for names and comments.
	buffer []byte
	docs   recentDocs
}

func (u *unit) readDeclarations(f *jsscan.File) error {
	u.imports = map[string]imported{}
	p := &parser{
		File: f, unit: u, unlinked: map[string]*model.Type{},
		classes: map[string]int{}, functions: map[string]int{}, interfaces: map[string]int{},
	}
	p.statements(0, len(f.Tokens)-1, "")
	for _, k := range u.kinds {
		if !k.handwritten {
			p.defineKind(k)
		}
	}
	return p.err
}

func (p *parser) failf(i int, format string, args ...any) {
	if p.err == nil {
		p.err = errorOnLine(int(p.At(i).Line), format, args...)
	}
}

func (p *parser) location(i int) model.Location {
	return model.Location{File: p.unit.dts.Display, Line: int(p.At(i).Line)}
}

// keyword returns the token that says what the statement at i declares.
func (p *parser) keyword(i int) int {
	for p.Is(i, "export") || p.Is(i, "declare") {
		i++
	}
	return i
}

// statements reads types as they come, and notes where everything else is. The scanner bounds how deep namespaces go.
func (p *parser) statements(start, end int, namespace string) {
	enums := map[string]*model.Type{}
	for first := start; first < end; {
		i := p.keyword(first)
		next := p.Skip(i)
		name := func() string { return namespace + string(p.Text(i+1)) }
		switch string(p.Text(i)) {
		case "import":
			next = seek(p.File, i, end, ";")
			p.readImport(i+1, next)
		case "namespace":
			block := seek(p.File, i, end, "{")
			p.statements(block+1, closer(p.File, block), namespace+string(p.Source[p.At(i+1).Start:max(p.At(i+1).Start, p.At(block-1).End)])+".")
			next = p.Skip(block)
		case "class":
			p.classes[name()], next = first, p.Skip(seek(p.File, i, end, "{"))
		case "function":
			p.functions[name()], next = first, afterFunction(p.File, seek(p.File, i, end, "("))
		case "interface":
			if next = p.Skip(seek(p.File, i, end, "{")); p.unit.side() != 0 {
				p.readObjectType(first, namespace)
			} else {
				p.interfaces[name()] = first
			}
		case "const":
			if next = seek(p.File, i, end, ";"); p.unit.holdsEnums() {
				enums[name()] = p.readEnum(i + 1)
			}
		case "type":
			next = seek(p.File, i, end, ";")
			if enum := enums[name()]; enum != nil {
				enum.Doc, _ = p.doc(first)
			} else if p.Is(i+2, "=") && (p.Is(i+3, "string") || p.At(i+3).Kind == jsscan.String) {
				p.unit.stringAliases = append(p.unit.stringAliases, name())
			}
		}
		first = next
	}
}

// readImport reads `* as name from "x"` or `{ A, B as C } from "x"`.
func (p *parser) readImport(i, end int) {
	from := p.Unquote(end - 1)
	if p.Follows(i, "*", "as") {
		p.unit.imports[string(p.Text(i+2))] = imported{from: from}
	}
	if !p.Is(i, "{") {
		return
	}
	for j, last := i+1, closer(p.File, i); j < last; j++ {
		name := string(p.Text(j))
		j = seek(p.File, j, last, ",")
		p.unit.imports[string(p.Text(j-1))] = imported{from: from, name: name}
	}
}

func (p *parser) readObjectType(first int, namespace string) {
	side := p.unit.side()
	t, takesOutputs := p.object(first, side)
	t.Side = side
	t.Doc, _ = p.doc(first)
	name := string(p.Text(p.keyword(first) + 1))
	t.Symbol = "types." + path.Base(p.unit.path) + "." + namespace + name
	apply(p.unit.typeDefaults[namespace+camel(name)+provideDefaults], t)
	p.unit.types = append(p.unit.types, declaredType{namespace, name, t, takesOutputs})
}

// camel lowers the capitals that a name starts with, as the generator does.
func camel(name string) string {
	n := len(name) - len(strings.TrimLeftFunc(name, func(r rune) bool { return r < 'a' || r > 'z' }))
	return strings.ToLower(name[:n]) + name[n:]
}

// object reads the interface whose statement starts at first.
func (p *parser) object(first int, side model.Side) (t *model.Type, takesOutputs bool) {
	block := p.keyword(first) + 2
	t = &model.Type{Shape: model.Object, Location: p.location(first)}
	if !p.Is(block, "{") {
		p.failf(block, "the interface %s is not as Pulumi generates it", p.Text(block-1))
		return t, false
	}
	for i, end := block+1, closer(p.File, block); i < end && p.err == nil; {
		var f *model.Field
		f, i = p.property(i, ";")
		takesOutputs = takesOutputs || !f.Is(model.Plain)
		if side == model.Output {
			f.Flags &^= model.Plain
		}
		t.Fields = append(t.Fields, f)
	}
	return t, takesOutputs
}

// property reads `readonly name?: Type` and its separator, and returns the token after them. The field is Plain if
// its type has no wrapper.
func (p *parser) property(first int, separator string) (*model.Field, int) {
	i := p.skipReadonly(first)
	f := &model.Field{Name: p.Unquote(i), Line: p.At(i).Line}
	f.Doc, f.Deprecated = p.doc(first)
	optional := p.Is(i+1, "?")
	if optional || p.Is(i+1, "!") {
		i++
	}
	e := p.union(p.expect(i+1, ":"), 0)
	f.Type = e.t
	if !optional && !e.optional {
		f.Flags |= model.Required
	}
	if !e.wrapped {
		f.Flags |= model.Plain
	}
	if e.constant != "" {
		f.Extra = &model.FieldExtra{Const: e.constant}
	}
	if p.Is(e.next, ")") || p.Is(e.next, "}") {
		return f, e.next
	}
	return f, p.expect(e.next, separator)
}

// skipReadonly skips "readonly" or "declare public readonly", but not a field that is itself named readonly.
func (p *parser) skipReadonly(i int) int {
	j := i
	for p.Is(j, "declare") || p.Is(j, "public") {
		j++
	}
	if p.Is(j, "readonly") && p.At(j+1).Kind != jsscan.Punct {
		return j + 1
	}
	return i
}

// expect returns the token after i, which must be the given one.
func (p *parser) expect(i int, text string) int {
	if !p.Is(i, text) {
		p.failf(i, "found %q where a generated declaration has %q", p.Text(i), text)
	}
	return i + 1
}

// readEnum reads `Name: { readonly Member: "value"; ... }` or, in a source, `Name = { Member: "value", ... }`.
func (p *parser) readEnum(name int) *model.Type {
	t := &model.Type{Shape: model.String, Location: p.location(name)}
	assignment, separator := ":", ";"
	if p.Is(name+1, "=") {
		assignment, separator = "=", ","
	}
	block := p.expect(name+1, assignment)
	for i, end := p.expect(block, "{"), closer(p.File, block); i < end && p.err == nil; {
		member := p.skipReadonly(i)
		value, next := literal(p.File, p.expect(member+1, ":"))
		if value == "" {
			p.failf(member, "the enum member %s has no literal value", p.Text(member))
		}
		t.Shape = scalarOf(value).Shape
		v := model.EnumValue{Name: p.Unquote(member), Value: value}
		v.Doc, v.Deprecated = p.doc(i)
		t.Enum, i = append(t.Enum, v), p.expect(next, separator)
	}
	namespace := strings.ReplaceAll(strings.TrimPrefix(p.unit.module()+"/", "types/enums/"), "/", ".")
	t.Symbol = namespace + string(p.Text(name))
	p.unit.types = append(p.unit.types, declaredType{namespace: namespace, name: string(p.Text(name)), t: t})
	return t
}
