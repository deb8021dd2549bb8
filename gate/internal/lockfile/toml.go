package lockfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// tomlValue is a TOML value with its line, which the library's decoder does not give. Its methods accept nil.
type tomlValue struct {
	key     string
	line    int
	scalar  string
	isArray bool
	members []*tomlValue
	byKey   map[string]*tomlValue
}

func (v *tomlValue) get(key string) *tomlValue {
	if v == nil {
		return nil
	}
	return v.byKey[key]
}

// list returns the items of an array or the values of a table, in order.
func (v *tomlValue) list() []*tomlValue {
	if v == nil {
		return nil
	}
	return v.members
}

func (v *tomlValue) text() string {
	if v == nil {
		return ""
	}
	return v.scalar
}

// flatten returns a text that differs where the scalars within two values do, whatever their order.
func (v *tomlValue) flatten() string {
	var scalars []string
	for pending := []*tomlValue{v}; len(pending) > 0; pending = pending[1:] {
		if s := pending[0].scalar; s != "" {
			scalars = append(scalars, s)
		}
		pending = append(pending, pending[0].members...)
	}
	slices.Sort(scalars)
	return strings.Join(scalars, " ")
}

// tomlBuilder assembles the expressions of a file into a tree.
type tomlBuilder struct {
	name   string
	parser unstable.Parser
	// newlines holds the offset of every line end.
	newlines []uint32
}

func parseTOML(name string, data []byte) (*tomlValue, error) {
	b := tomlBuilder{name: name}
	for i, c := range data {
		if c == '\n' {
			b.newlines = append(b.newlines, uint32(i))
		}
	}
	b.parser.Reset(data)
	root := &tomlValue{}
	table := root
	for b.parser.NextExpression() {
		switch expr := b.parser.Expression(); expr.Kind {
		case unstable.Table:
			table, _ = b.descend(root, expr)
		case unstable.ArrayTable:
			array, line := b.descend(root, expr)
			table = &tomlValue{line: line}
			array.isArray, array.members = true, append(array.members, table)
		case unstable.KeyValue:
			if err := b.assign(table, expr, 0); err != nil {
				return nil, err
			}
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](b.parser.Error()); ok {
		offset := len(data)
		if len(syntax.Highlight) > 0 {
			offset = int(b.parser.Range(syntax.Highlight).Offset)
		}
		return nil, errorAt(name, b.lineAt(uint32(offset)), "not valid TOML: "+syntax.Message)
	} else if err := b.parser.Error(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return root, nil
}

func (b *tomlBuilder) lineAt(offset uint32) int {
	before, _ := slices.BinarySearch(b.newlines, offset)
	return before + 1
}

// descend returns the value that the dotted key of expr names, which it makes if need be, and the key's line.
func (b *tomlBuilder) descend(v *tomlValue, expr *unstable.Node) (*tomlValue, int) {
	line := 0
	for parts := expr.Key(); parts.Next(); {
		if v.isArray && len(v.members) > 0 {
			v = v.members[len(v.members)-1]
		}
		key := string(parts.Node().Data)
		line = b.lineAt(parts.Node().Raw.Offset)
		next := v.byKey[key]
		if next == nil {
			if v.byKey == nil {
				v.byKey = map[string]*tomlValue{}
			}
			next = &tomlValue{key: key, line: line}
			v.byKey[key], v.members = next, append(v.members, next)
		}
		v = next
	}
	return v, line
}

func (b *tomlBuilder) assign(table *tomlValue, pair *unstable.Node, depth int) error {
	v, line := b.descend(table, pair)
	if v.scalar != "" || v.members != nil {
		return errorAt(b.name, line, fmt.Sprintf("the key %q is defined twice", v.key))
	}
	return b.fill(v, pair.Value(), depth)
}

func (b *tomlBuilder) fill(v *tomlValue, n *unstable.Node, depth int) error {
	if err := limit.Nesting.Check(int64(depth)); err != nil {
		return fmt.Errorf("%s:%d: %w", b.name, v.line, err)
	}
	switch n.Kind {
	case unstable.InlineTable:
		for pairs := n.Children(); pairs.Next(); {
			if err := b.assign(v, pairs.Node(), depth+1); err != nil {
				return err
			}
		}
	case unstable.Array:
		v.isArray = true
		for items := n.Children(); items.Next(); {
			item := &tomlValue{line: v.line}
			if raw := items.Node().Raw; raw.Length > 0 {
				item.line = b.lineAt(raw.Offset)
			}
			v.members = append(v.members, item)
			if err := b.fill(item, items.Node(), depth+1); err != nil {
				return err
			}
		}
	default:
		v.scalar = string(n.Data)
	}
	return nil
}
