package reads

import "text/template/parse"

func (r *reader) pipeline(f *frame, pipe *parse.PipeNode) (v *value) {
	if pipe == nil {
		return nil
	}
	for i, command := range pipe.Cmds {
		arguments := make([]*value, 0, len(command.Args))
		for _, argument := range command.Args[1:] {
			arguments = append(arguments, r.operand(f, argument))
		}
		if i > 0 {
			arguments = append(arguments, v)
		}
		v = r.command(f, command.Args[0], arguments)
	}
	return v
}

// operand reads an argument. One in parentheses may declare a variable, as in {{ if ($port := .Values.port) }}.
func (r *reader) operand(f *frame, node parse.Node) *value { return r.command(f, node, nil) }

func (r *reader) command(f *frame, node parse.Node, arguments []*value) *value {
	r.steps++
	r.at = node.Position()
	switch n := node.(type) {
	case *parse.IdentifierNode:
		return r.call(f, n.Ident, arguments)
	case *parse.DotNode:
		return f.dot
	case *parse.FieldNode:
		return r.chain(f.dot, n.Ident, arguments)
	case *parse.VariableNode:
		if v := f.variable(n.Ident[0]); v != nil {
			return r.chain(v.value, n.Ident[1:], arguments)
		}
	case *parse.ChainNode:
		return r.chain(r.operand(f, n.Node), n.Field, arguments)
	case *parse.PipeNode:
		v := r.pipeline(f, n)
		f.bind(n, v)
		return v
	case *parse.StringNode:
		return literal(n.Text)
	case *parse.NumberNode, *parse.BoolNode:
		return literal(n.String())
	}
	return nil
}

// chain follows .a.b.c, of which the last may be a method, as in .Files.Get "a.txt".
func (r *reader) chain(v *value, names []string, arguments []*value) *value {
	for i, name := range names {
		switch {
		case v == nil && len(arguments) == 0:
			return nil
		case v != nil && name == "AsMap":
		case v.isFiles() && i == len(names)-1 && len(arguments) == 1:
			return fileValue(arguments[0]).after(r.use(arguments[0], printed))
		case i == len(names)-1 && len(arguments) > 0:
			if name == "Has" && arguments[0] != nil && arguments[0].exact {
				r.apiVersions = distinct(append(r.apiVersions, arguments[0].texts...))
			}
			return r.compute(name, arguments)
		default:
			v = r.member(v, name)
		}
	}
	return v
}

func (v *value) isFiles() bool { return v != nil && len(v.dicts) == 1 && v.dicts[0].isFiles }

// fileValue returns the text of the files that a name or a pattern selects.
func fileValue(name *value) *value {
	switch {
	case name != nil && name.exact:
		return &value{files: name.texts}
	case name != nil && len(name.files) > 0:
		return &value{files: name.files}
	}
	return &value{files: []string{"**"}}
}
