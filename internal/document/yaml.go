package document

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// yamlReader builds nodes from the library's. An alias shares the children of its anchor, and counts as if it copied them.
type yamlReader struct {
	anchors  map[*yaml.Node]subtree
	expanded int64
	// values counts the items and members so far.
	values int64
	// lastWins lets a key occur twice in a mapping.
	lastWins bool

	// file and spans are nil unless nodes get their places.
	file  *textenc.File
	spans *yamlSpans
	// anchored says that the node being read has an anchor, or lies in one that has.
	anchored bool
}

// subtree is a node with its measures once aliases are expanded.
type subtree struct {
	node   Node
	size   int64
	height int
}

func parseYAML(text string, file *textenc.File) ([]*Node, *Error) {
	return (&yamlReader{file: file}).documents(text)
}

// ParseAsHelm is [Parse] for YAML as Helm reads it: of two members with one key, the last counts.
func ParseAsHelm(name string, data []byte) ([]*Node, error) {
	docs, err := Parse(name, data)
	if !errors.Is(err, errDuplicate) {
		return docs, err
	}
	text, _ := textenc.Decode(data) // It has just been decoded.
	docs, fault := (&yamlReader{lastWins: true}).documents(string(text))
	if fault != nil {
		fault.File = name
		return nil, fault
	}
	return docs, nil
}

// lastOfEach keeps the last member with each key.
func lastOfEach(members []Node) []Node {
	last := make(map[string]int, len(members))
	for i := range members {
		last[members[i].key] = i
	}
	kept := members[:0]
	for i := range members {
		if last[members[i].key] == i {
			kept = append(kept, members[i])
		}
	}
	return kept
}

func (r *yamlReader) documents(text string) ([]*Node, *Error) {
	if err := checkYAMLSize(text); err != nil {
		return nil, err
	}
	dec := yaml.NewDecoder(strings.NewReader(text))
	r.anchors = map[*yaml.Node]subtree{}
	if r.file != nil {
		r.spans = newYAMLSpans(text)
	}
	var docs []*Node
	for {
		var doc yaml.Node
		if err := dec.Decode(&doc); errors.Is(err, io.EOF) {
			return docs, nil
		} else if err != nil {
			return nil, yamlError(text, err)
		}
		for _, root := range doc.Content {
			if r.spans != nil {
				r.spans.measureDocument(root)
			}
			tree, err := r.value(root, 1)
			if err != nil {
				return nil, err
			}
			if tree.node.Kind != Null {
				docs = append(docs, &tree.node)
			}
		}
	}
}

func (r *yamlReader) value(y *yaml.Node, depth int) (tree subtree, err *Error) {
	if y.Anchor != "" && !r.anchored {
		r.anchored = true
		defer func() { r.anchored = false }()
	}
	switch y.Kind {
	case yaml.AliasNode:
		tree, err = r.alias(y)
	case yaml.ScalarNode:
		const bytesPerNode = 64 // A long string weighs as much as many nodes.
		tree = subtree{node: scalar(y), size: 1 + int64(len(y.Value))/bytesPerNode}
	default:
		tree, err = r.container(y, depth)
	}
	if err != nil {
		return tree, err
	}
	if err := limit.Nesting.Check(int64(depth - 1 + tree.height)); err != nil {
		return tree, &Error{Line: y.Line, Err: err}
	}
	tree.node.Line = int32(y.Line)
	if r.file != nil {
		tree.node.setPlace(Place{Value: r.file.OnDisk(r.spans.found[y]), Style: styleOf(y), Anchored: r.anchored})
	}
	if y.Anchor != "" {
		r.anchors[y] = tree
	}
	return tree, nil
}

func (r *yamlReader) alias(y *yaml.Node) (subtree, *Error) {
	tree, ok := r.anchors[y.Alias]
	if !ok {
		return tree, &Error{Line: y.Line, Err: fmt.Errorf("the alias *%s stands inside its own anchor", y.Value)}
	}
	r.expanded += tree.size
	if err := limit.AliasExpansion.Check(r.expanded); err != nil {
		return tree, &Error{Line: y.Line, Err: err}
	}
	return tree, nil
}

func scalar(y *yaml.Node) Node {
	switch y.ShortTag() {
	case "!!null":
		return Node{Kind: Null}
	case "!!bool":
		return Node{Kind: Bool, text: strconv.FormatBool(strings.EqualFold(y.Value, "true"))}
	case "!!int", "!!float":
		return Node{Kind: Number, text: y.Value}
	default: // Dates too: JSON has none.
		return Node{Kind: String, text: y.Value}
	}
}

func (r *yamlReader) container(y *yaml.Node, depth int) (subtree, *Error) {
	tree := subtree{node: Node{Kind: Array}, size: 1, height: 1}
	step := 1
	if y.Kind == yaml.MappingNode {
		tree.node.Kind, step = Object, 2
	}
	n := &tree.node
	n.children = make([]Node, 0, len(y.Content)/step)
	var merged []Node
	for i := 0; i < len(y.Content); i += step {
		if r.values++; r.values > limit.Values.Max {
			return tree, tooManyValues(y.Content[i].Line)
		}
		var key subtree
		if n.Kind == Object {
			var err *Error
			if key, err = r.key(y.Content[i], depth); err != nil {
				return tree, err
			}
		}
		child, err := r.value(y.Content[i+step-1], depth+1)
		if err != nil {
			return tree, err
		}
		tree.size += child.size + key.size
		tree.height = max(tree.height, child.height+1)
		child.node.key, child.node.Line = key.node.text, int32(y.Content[i].Line)
		if r.file != nil && n.Kind == Object {
			child.node.setKeyPlace(key.node.Place())
		}
		switch {
		case n.Kind == Array || y.Content[i].Tag != "!!merge":
			n.children = append(n.children, child.node)
		case child.node.Kind == Array:
			merged = append(merged, child.node.children...)
		default:
			merged = append(merged, child.node)
		}
		clear(y.Content[i : i+step]) // The library's nodes are several times the size of ours, and can go.
	}
	if n.Kind == Array {
		return tree, nil
	}
	if r.lastWins {
		n.children = lastOfEach(n.children)
	}
	if err := merge(n, merged); err != nil {
		return tree, err
	}
	return tree, indexMembers(n)
}

// key returns a key as it is written, whatever type YAML would give it. It counts as a node only for its length.
func (r *yamlReader) key(y *yaml.Node, depth int) (subtree, *Error) {
	key, err := r.value(y, depth+1)
	if err != nil {
		return key, err
	}
	if key.node.Kind == Array || key.node.Kind == Object {
		return key, &Error{Line: y.Line, Err: fmt.Errorf("invalid YAML: a key is %s, not text", key.node.Kind)}
	}
	if y.Kind == yaml.ScalarNode {
		key.node.text = y.Value
	}
	key.size--
	return key, nil
}

// merge adds the members that merge keys bring. The object's own win, and then those of the earlier source.
func merge(n *Node, sources []Node) *Error {
	if len(sources) == 0 {
		return nil
	}
	taken := make(map[string]bool, len(n.children))
	for key := range n.Pairs() {
		taken[key] = true
	}
	for _, source := range sources {
		if source.Kind != Object {
			return &Error{Line: int(source.Line), Err: fmt.Errorf("invalid YAML: << merges %s, not an object", source.Kind)}
		}
		for key, member := range source.Pairs() {
			if !taken[key] {
				taken[key] = true
				n.children = append(n.children, *member)
			}
		}
	}
	return nil
}

// yamlError takes the library's error apart, which is only text, and finds the lines that it leaves out.
func yamlError(text string, err error) *Error {
	cause, line := strings.TrimPrefix(err.Error(), "yaml: "), 1
	if rest, ok := strings.CutPrefix(cause, "line "); ok {
		number, after, _ := strings.Cut(rest, ": ")
		if n, err := strconv.Atoi(number); err == nil {
			cause, line = after, n
		}
	}
	offset := -1
	switch {
	case strings.HasPrefix(cause, "exceeded max depth"):
		return &Error{Line: line, Err: &limit.Error{Limit: limit.Nesting}}
	case strings.HasPrefix(cause, "unknown anchor '"):
		offset = strings.Index(text, "*"+strings.Split(cause, "'")[1])
	case strings.HasPrefix(cause, "control characters"):
		offset = strings.IndexFunc(text, func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\t\r\n\u0085", r) })
	}
	if offset >= 0 {
		line = lineAt(text, offset)
	}
	return &Error{Line: line, Err: errors.New("invalid YAML: " + cause + hint(text, line))}
}

// hint names a likely cause that is hard to see in an editor, or that the library's message does not suggest. The
// library often notices a fault a line late.
func hint(text string, line int) string {
	if strings.HasPrefix(text, "```") {
		return " (the file starts with a Markdown fence)"
	}
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
		return " (the file starts with a comment that neither JSON nor YAML allows)"
	}
	number := 0
	for content := range strings.Lines(text) {
		switch number++; {
		case number < line-1 || number > line+1:
		case strings.HasPrefix(strings.TrimLeft(content, " "), "\t"):
			return fmt.Sprintf(" (line %d is indented with a tab)", number)
		case strings.Contains(content, "\u00a0"):
			return fmt.Sprintf(" (line %d holds a no-break space)", number)
		}
	}
	return ""
}
