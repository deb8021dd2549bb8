package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/schemadiff/schemadiff/internal/atomicfile"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/internal/userfile"
)

// Append adds accept entries to the policy file at path, which it creates if need be. The file keeps its comments and
// line ends, and is saved as UTF-8.
func Append(path string, entries []Entry) error {
	data, err := userfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = fmt.Appendf(nil, "version: %d\n", formatVersion), nil
	}
	if err == nil {
		data, err = withEntries(path, data, entries)
	}
	if err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func withEntries(path string, data []byte, entries []Entry) ([]byte, error) {
	want, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	want.Accept = append(want.Accept, entries...)
	if data, err = textenc.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	// Inserting lines leaves every other byte alone. Only a file in flow style needs to be written anew. Either way
	// the outcome is read back, so that no layout can make us save another policy than was meant.
	for _, edit := range []func(string, *yaml.Node, *yaml.Node) string{insertLines, rewrite} {
		var doc yaml.Node
		if yaml.Unmarshal([]byte(text), &doc) != nil {
			break
		}
		edited := edit(text, &doc, entryList(entries))
		if bytes.Contains(data, []byte("\r\n")) {
			edited = strings.ReplaceAll(edited, "\n", "\r\n")
		}
		if got, err := parse(path, []byte(edited)); err == nil && samePolicy(got, want) {
			return []byte(edited), nil
		}
	}
	return nil, fmt.Errorf(`%s: cannot add to "accept" as this file is laid out: make it a plain list, one "- " for each entry`, path)
}

func samePolicy(a, b *Policy) bool {
	for _, p := range []*Policy{a, b} {
		for i := range p.Accept {
			p.Accept[i].line = 0
		}
	}
	return reflect.DeepEqual(a, b)
}

func scalar(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		n.Style = yaml.DoubleQuotedStyle // It keeps a value on one line.
	}
	return n
}

func entryList(entries []Entry) *yaml.Node {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, e := range entries {
		subjects := &yaml.Node{Kind: yaml.SequenceNode}
		for _, subject := range e.Subjects {
			subjects.Content = append(subjects.Content, scalar(subject))
		}
		if len(subjects.Content) == 1 {
			subjects = subjects.Content[0]
		}
		pairs := []*yaml.Node{scalar("rule"), scalar(string(e.Rule)), scalar("subject"), subjects}
		if e.Package != "" {
			pairs = append(pairs, scalar("package"), scalar(e.Package))
		}
		pairs = append(pairs, scalar("reason"), scalar(e.Reason))
		list.Content = append(list.Content, &yaml.Node{Kind: yaml.MappingNode, Content: pairs})
	}
	return list
}

// encode returns n as YAML, or "" if it has no such form.
func encode(n *yaml.Node) string {
	var b strings.Builder
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	if encoder.Encode(n) != nil || encoder.Close() != nil {
		return ""
	}
	return b.String()
}

// findAccept returns the top-level mapping of doc, and the index in it of the key "accept", or -1.
func findAccept(doc *yaml.Node) (root *yaml.Node, index int) {
	if len(doc.Content) == 0 || doc.Content[0].Kind != yaml.MappingNode {
		return &yaml.Node{Kind: yaml.MappingNode, Column: 1}, -1
	}
	root = doc.Content[0]
	for i := 0; i < len(root.Content); i += 2 {
		if root.Content[i].Value == "accept" {
			return root, i
		}
	}
	return root, -1
}

// insertLines puts the entries after the last line of the accept list, or starts that list at the end of the file.
func insertLines(text string, doc, entries *yaml.Node) string {
	var lines []string
	if text != "" {
		lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	}
	root, index := findAccept(doc)
	margin := root.Column - 1
	indent, end := margin+2, len(lines)
	if marker := slices.Index(lines, "..."); marker >= 0 {
		end = marker
	}
	var added []string
	if index < 0 {
		added = []string{strings.Repeat(" ", margin) + "accept:"}
	} else {
		key, value := root.Content[index], root.Content[index+1]
		if index+2 < len(root.Content) {
			end = min(end, root.Content[index+2].Line-1)
		}
		if key.Line > end {
			return ""
		}
		// Blank lines and comments at the margin belong to what follows.
		for end > key.Line && isSpacer(lines[end-1], margin) {
			end--
		}
		if len(value.Content) > 0 {
			indent = value.Column - 1
		} else {
			lines[key.Line-1] = strings.Replace(lines[key.Line-1], ": []", ":", 1)
		}
	}
	for line := range strings.SplitSeq(strings.TrimSuffix(encode(entries), "\n"), "\n") {
		added = append(added, strings.Repeat(" ", indent)+line)
	}
	return strings.Join(slices.Insert(lines, end, added...), "\n") + "\n"
}

func isSpacer(line string, margin int) bool {
	content := strings.TrimLeft(line, " \t")
	return content == "" || content[0] == '#' && len(line)-len(content) <= margin
}

// rewrite adds the entries to the tree and writes it all again, comments included.
func rewrite(_ string, doc, entries *yaml.Node) string {
	root, index := findAccept(doc)
	root.Style = 0
	if index < 0 {
		root.Content = append(root.Content, scalar("accept"), entries)
	} else {
		key, list := root.Content[index], root.Content[index+1]
		list.Kind, list.Tag, list.Value, list.Style = yaml.SequenceNode, "", "", 0
		list.Content = append(list.Content, entries.Content...)
		// A block has no line of its own for a comment to end.
		key.LineComment, list.LineComment = key.LineComment+list.LineComment, ""
	}
	doc.Kind, doc.Content = yaml.DocumentNode, []*yaml.Node{root}
	return encode(doc)
}
