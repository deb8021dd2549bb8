package pysdk

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/scan/pyscan"
	"github.com/schemadiff/schemadiff/model"
)

// module is what one Python file declares.
type module struct {
	// folder is slash-separated below the package, and empty at its root. file is the base name.
	folder, file string
	// display is the path for locations and messages.
	display string

	// types are the classes of _inputs.py, outputs.py and _enums.py. Their Name holds the name of the class until they
	// are linked.
	types []*model.Type
	kinds []*kind
	// exports is the text of __all__ in a file of types.
	exports string
	// unlinked are the places whose annotation names something that is declared elsewhere.
	unlinked []reference
	traits   traits

	// product is the package's name in tokens, if the file declares the provider.
	product string
	// imports are the neighbors that an __init__.py loads, and registry is what the root one tells Pulumi.
	imports  []string
	registry registry
	// wireNames is the table from Python's names in _tables.py.
	wireNames map[string]string
}

// kind is a kind with the facts that can be applied only once all modules are read.
type kind struct {
	model.Kind
	token             string
	secrets, replaces []string
	// unnamedInputs says that the inputs come from a signature, which has no wire names.
	unnamedInputs bool
	// unwrapsResult says that a method returns the one field of its result class, which the generator made up.
	unwrapsResult bool
}

// reference is a place that awaits its type.
type reference struct {
	to   *annotation
	from **model.Type
	side model.Side
}

func newModule(relative, display string) *module {
	folder, file := path.Split(relative)
	return &module{folder: strings.TrimSuffix(folder, "/"), file: file, display: display}
}

func (m *module) holdsTypes() bool {
	return m.file == "_inputs.py" || m.file == "outputs.py" || m.file == "_enums.py"
}

// parse reads a file into m.
func (p *parser) parse(m *module, src []byte) error {
	p.start(m, src)
	switch m.file {
	case "__init__.py":
		p.packageInit()
	case "_utilities.py":
		p.utilities()
	case "_tables.py":
		p.tables()
	default:
		p.declarations()
	}
	if err, ok := errors.AsType[*pyscan.Error](p.s.Err()); ok {
		return fmt.Errorf("%s:%d: %w", m.display, err.Line, err.Err)
	}
	return nil
}

// declarations reads the classes and functions at the top level.
func (p *parser) declarations() {
	var (
		local      scope
		functions  []*function
		deprecated *model.Deprecation
	)
	for p.tok.Kind != pyscan.EOF {
		if p.s.Indent() > 0 {
			p.fail("unexpected indentation")
		}
		marks := p.decorators()
		switch string(p.word()) {
		case "class":
			p.class(marks, &local)
		case "def":
			p.next()
			functions = p.topLevelFunction(functions)
		case "__all__":
			p.exports()
		case "warnings":
			deprecated = p.warning()
			p.nextLine()
		default:
			p.skipBlock(0)
		}
	}
	for _, f := range functions {
		p.addFunction(f, model.Function, p.prefix+f.name, local)
	}
	if len(p.m.kinds) == 0 && !p.m.holdsTypes() {
		p.m.unlinked = nil // Nothing uses the file's classes.
	}
	for _, k := range p.m.kinds {
		if k.Category != model.Method {
			k.Deprecated = cmp.Or(deprecated, k.Deprecated)
		}
	}
}

// scope holds the classes that serve only the kinds of their own file: a resource's arguments, a function's result.
type scope map[string]*model.Type

func (s *scope) add(name []byte, t *model.Type) {
	if *s == nil {
		*s = scope{}
	}
	(*s)[string(name)] = t
}

// utilities dates the generator by the helpers that it wrote.
func (p *parser) utilities() {
	for ; p.tok.Kind != pyscan.EOF; p.skipBlock(0) {
		if !p.acceptWord("def") {
			continue
		}
		switch string(p.word()) {
		case "get_env":
			p.m.traits |= generatedUtilities
		case "deprecated", "call_plain":
			p.m.traits |= getterDeprecations
		}
	}
}

// tables reads the wire names that resources lacked before April 2021.
func (p *parser) tables() {
	for ; p.tok.Kind != pyscan.EOF; p.skipBlock(0) {
		if !p.acceptWord("SNAKE_TO_CAMEL_CASE_TABLE") {
			continue
		}
		p.m.wireNames = map[string]string{}
		for pairs := p.strings(0); len(pairs) >= 2; pairs = pairs[2:] {
			p.m.wireNames[pairs[0]] = pairs[1]
		}
	}
}
