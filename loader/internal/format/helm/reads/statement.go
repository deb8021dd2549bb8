package reads

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"text/template/parse"
)

// output is what some statements print.
type output struct {
	traces []*trace
	// encoded is what they print as YAML or JSON, by the label beside which it stands.
	encoded []labeled
	// hasText says that they print something else too.
	hasText bool
	// acts says that they may have a bearing on the result: they print, or leave a loop.
	acts bool
	// texts are the literals that may be printed. prints is 1 if one of them is all that is printed, for sure.
	texts  []string
	prints int
}

type labeled struct {
	*value
	label string
	guard guard
}

// frame is one run of a template.
type frame struct {
	dot       *value
	variables []variable
	// label is the last line of text that was passed.
	label string
	// conditions is what all the enclosing ifs, withs and ranges of this template test.
	conditions *trace
}

type variable struct {
	name  string
	value *value
	// conditions are those of the frame where the variable was declared.
	conditions *trace
}

func (r *reader) run(d definition, dot *value) (out output) {
	if d.tree == nil {
		return out
	}
	in, at := r.in, r.at
	r.in = d.in
	r.list(&frame{dot: dot, variables: []variable{{name: "$", value: dot}}}, d.tree.Root, &out)
	r.in, r.at = in, at
	return out
}

func (r *reader) list(f *frame, list *parse.ListNode, out *output) {
	if list == nil {
		return
	}
	for _, node := range list.Nodes {
		if r.steps++; r.steps >= mostSteps {
			return
		}
		switch n := node.(type) {
		case *parse.TextNode:
			r.text(f, n, out)
		case *parse.ActionNode:
			v := r.pipeline(f, n.Pipe)
			if len(n.Pipe.Decl) > 0 {
				f.bind(n.Pipe, v)
			} else if !isCall(n.Pipe, "fail") {
				r.print(f, v, out)
			}
		case *parse.TemplateNode:
			r.print(f, r.include(literal(n.Name), r.pipeline(f, n.Pipe)), out)
		case *parse.IfNode:
			r.branch(f, &n.BranchNode, out)
		case *parse.WithNode:
			r.branch(f, &n.BranchNode, out)
		case *parse.RangeNode:
			r.branch(f, &n.BranchNode, out)
		case *parse.BreakNode, *parse.ContinueNode:
			out.acts = true
		}
	}
}

func isCall(pipe *parse.PipeNode, function string) bool {
	name, ok := pipe.Cmds[len(pipe.Cmds)-1].Args[0].(*parse.IdentifierNode)
	return ok && name.Ident == function
}

func (r *reader) text(f *frame, n *parse.TextNode, out *output) {
	text := bytes.TrimSpace(n.Text)
	if len(text) == 0 {
		return
	}
	out.hasText, out.acts = true, true
	out.prints++
	if len(text) < 100 {
		out.texts = append(out.texts, string(text))
	}
	if line := bytes.Trim(text[bytes.LastIndexByte(text, '\n')+1:], " \t\"'-"); len(line) > 1 {
		f.label = string(line)
		// In a list of names and values, such as a container's env, the name says what the value is for.
		if name, ok := bytes.CutSuffix(bytes.TrimRight(text, "\"' "), []byte("value:")); ok {
			name = bytes.TrimSpace(name)
			f.label = string(bytes.TrimSpace(name[bytes.LastIndexByte(name, '\n')+1:])) + " value:"
		}
	}
	if path.Base(r.in.path) == notesFile {
		r.remark(string(text))
	}
}

// remark keeps a message with the keys whose test brings it out.
func (r *reader) remark(message string) {
	r.eachKey(r.condition, map[*trace]bool{}, func(k *Key, _ how) {
		if len(k.Remarks) < 8 && !slices.Contains(k.Remarks, message) {
			k.Remarks = append(k.Remarks, message)
		}
	})
}

func (r *reader) print(f *frame, v *value, out *output) {
	out.acts = true
	out.prints++
	if v != nil && v.encoded != nil {
		out.encoded = append(out.encoded, labeled{value: v.encoded, label: f.label})
		rest := *v
		rest.encoded = nil
		v = &rest
	}
	if v != nil && v.exact {
		out.texts = append(out.texts, v.texts...)
	} else {
		out.prints++
	}
	if t := r.use(v, printed); t != nil {
		out.traces = append(out.traces, &trace{from: []*trace{t}, label: f.label})
	}
}

// flatten returns the trace of all that was printed.
func (r *reader) flatten(out output) *trace {
	traces := slices.Clip(out.traces)
	for _, e := range out.encoded {
		if t := r.use(e.value, serialized); t != nil {
			traces = append(traces, &trace{from: []*trace{t}, label: e.label, guard: e.guard})
		}
	}
	return join(traces...)
}

// bind declares or assigns the variables of a pipeline.
func (f *frame) bind(pipe *parse.PipeNode, values ...*value) {
	for i, declared := range pipe.Decl {
		name, v := declared.Ident[0], values[min(i, len(values)-1)]
		target := f.variable(name)
		switch {
		case !pipe.IsAssign || target == nil:
			f.variables = append(f.variables, variable{name, v, f.conditions})
		case target.conditions == f.conditions:
			target.value = v
		default:
			// The assignment may not be reached, and whoever uses the variable depends on whether it was.
			target.value = either(target.value, v).after(f.conditions)
		}
	}
}

func (f *frame) variable(name string) *variable {
	for i := range slices.Backward(f.variables) {
		if f.variables[i].name == name {
			return &f.variables[i]
		}
	}
	return nil
}

// branch reads an if, a with or a range. What it tests counts only if something within it has a bearing.
func (r *reader) branch(f *frame, n *parse.BranchNode, out *output) {
	dot, scope, conditions, condition, label := f.dot, len(f.variables), f.conditions, r.condition, f.label
	v := r.pipeline(f, n.Pipe)
	test := r.use(v, tested)
	// The trace is always a new one, since bind tells the branches of a template apart by it.
	f.conditions, r.condition = &trace{from: []*trace{conditions, test}}, test

	var then, otherwise output
	if n.NodeType == parse.NodeRange {
		r.loop(f, n, v, &then)
	} else {
		if f.bind(n.Pipe, v); n.NodeType == parse.NodeWith {
			f.dot = v
		}
		declared := len(f.variables)
		r.list(f, n.List, &then)
		f.variables = f.variables[:declared]
	}
	firstLabel := firstLine(n.List)
	f.dot, f.label, r.condition = dot, label, nil
	f.conditions = &trace{from: []*trace{conditions, test}}
	r.list(f, n.ElseList, &otherwise)
	f.variables, f.conditions, r.condition, f.label = f.variables[:scope], conditions, condition, label

	form := formOf(n.Pipe)
	g := guard{keys: form * (test.keyDigest() | 1), form: form}
	out.add(then, g)
	out.add(otherwise, guard{keys: g.keys * 3, form: g.form * 3})
	if test != nil && (then.acts || otherwise.acts) {
		if firstLabel == "" {
			firstLabel = label
		}
		// What a switch does depends on the whole test, as when "if .a" becomes "if and .a .b".
		out.traces = append(out.traces, &trace{from: []*trace{test}, label: "if " + firstLabel, via: "if", guard: guard{keys: g.keys}})
	}
}

// mostTurns bounds the items of a list for which a loop is read one by one.
const mostTurns = 40

// loop reads the body of a range: once for each item that the template spells out, or else once for them all.
func (r *reader) loop(f *frame, n *parse.BranchNode, over *value, out *output) {
	turn := func(key, item *value) {
		scope := len(f.variables)
		if f.dot = item; len(n.Pipe.Decl) == 2 {
			f.bind(n.Pipe, key, item)
		} else {
			f.bind(n.Pipe, item)
		}
		r.list(f, n.List, out)
		f.variables = f.variables[:scope]
	}
	switch {
	case over != nil && over.ordered && len(over.items) <= mostTurns:
		for _, item := range over.items {
			turn(nil, item.after(over.trace))
		}
	case over.isPlainDict():
		for _, name := range over.dicts[0].names() {
			turn(literal(name), over.dicts[0].entries[name].after(over.trace))
		}
	default:
		turn(r.keysOf(over), r.element(over, (*Key).each))
	}
}

// isPlainDict reports whether the value is one small dict whose keys are all known.
func (v *value) isPlainDict() bool {
	if v == nil || len(v.dicts) != 1 || len(v.keys)+len(v.items) > 0 {
		return false
	}
	d := v.dicts[0]
	return d.decoded == 0 && d.rest == nil && d.merged == nil && len(d.entries) > 0 && len(d.entries) <= mostTurns
}

// keysOf returns any key of a map.
func (r *reader) keysOf(v *value) *value {
	if v == nil {
		return nil
	}
	return &value{files: v.files, trace: r.use(r.element(v, (*Key).each), tested)}
}

// add appends what a branch prints.
func (out *output) add(branch output, g guard) {
	if len(branch.traces) > 0 {
		out.traces = append(out.traces, &trace{from: branch.traces, guard: g})
	}
	for _, e := range branch.encoded {
		e.guard = guard{e.guard.keys + g.keys, e.guard.form + g.form}
		out.encoded = append(out.encoded, e)
	}
	out.hasText, out.acts = out.hasText || branch.hasText, out.acts || branch.acts
	out.texts, out.prints = append(out.texts, branch.texts...), out.prints+2*branch.prints
}

// firstLine returns the first text of a block, which says what the block is for.
func firstLine(list *parse.ListNode) string {
	for _, node := range list.Nodes {
		if n, ok := node.(*parse.TextNode); ok {
			if line, _, _ := bytes.Cut(bytes.TrimSpace(n.Text), []byte("\n")); len(line) > 0 {
				return strings.TrimSpace(string(line))
			}
		}
	}
	return ""
}

// formOf is a digest of an expression without the names of its values and variables.
func formOf(node parse.Node) uint64 {
	digest := uint64(1)
	switch n := node.(type) {
	case *parse.PipeNode:
		for _, command := range n.Cmds {
			for _, argument := range command.Args {
				digest = digest*31 + formOf(argument)
			}
		}
	case *parse.ChainNode:
		return formOf(n.Node)
	case *parse.IdentifierNode, *parse.StringNode, *parse.NumberNode, *parse.BoolNode:
		return mix(digest, n.String())
	}
	return digest
}
