package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// step is one part of a path: a key, or else an index.
type step struct {
	key   string
	index int
}

// mostItems bounds the list that an index can call into being.
const mostItems = 1000

// Set returns the values with one more, whose path is written as for helm's --set: `ports[0].name`, or
// `annotations.example\.com/team` for a key with a dot. It returns false for a path that it cannot read.
func Set(values *Value, path string, leaf *Value) (*Value, bool) {
	steps, ok := parseSetPath(path)
	if !ok {
		return values, false
	}
	return setAt(values, steps, leaf), true
}

func parseSetPath(path string) (steps []step, ok bool) {
	var key strings.Builder
	endKey := func() {
		if key.Len() > 0 {
			steps = append(steps, step{key: key.String()})
			key.Reset()
		}
	}
	for i := 0; i < len(path); i++ {
		switch c := path[i]; {
		case c == '\\' && i+1 < len(path):
			i++
			key.WriteByte(path[i])
		case c == '.':
			endKey()
		case c == '[':
			endKey()
			digits, _, closed := strings.Cut(path[i+1:], "]")
			index, err := strconv.Atoi(digits)
			if !closed || err != nil || index < 0 || index >= mostItems {
				return nil, false
			}
			steps, i = append(steps, step{index: index}), i+len(digits)+1
		default:
			key.WriteByte(c)
		}
	}
	endKey()
	return steps, len(steps) > 0 && steps[0].key != "" && limit.Nesting.Check(int64(len(steps))) == nil
}

func setAt(v *Value, steps []step, leaf *Value) *Value {
	if len(steps) == 0 {
		return leaf
	}
	s := steps[0]
	if s.key != "" {
		return v.With(s.key, setAt(v.Get(s.key), steps[1:], leaf))
	}
	items := slices.Clone(v.Items())
	for len(items) <= s.index {
		items = append(items, &Value{At: leaf.At})
	}
	items[s.index] = setAt(items[s.index], steps[1:], leaf)
	return &Value{Kind: document.Array, At: leaf.At, Children: items}
}

// AsFlag returns the value that helm makes of a scalar after --set: true, false, null and whole numbers get their type,
// {a,b} is a list, and all else is a string, 1.5 and 007 too.
func (v *Value) AsFlag() *Value {
	if v.Unknown || v.Kind != document.String && v.Kind != document.Number {
		return v
	}
	typed := v.WithText(v.Text)
	number, err := strconv.ParseInt(v.Text, 10, 64)
	switch lower := strings.ToLower(v.Text); {
	case lower == "true" || lower == "false":
		typed.Kind, typed.Text = document.Bool, lower
	case lower == "null":
		typed.Kind, typed.Text = document.Null, ""
	case err == nil && (v.Text == "0" || v.Text[0] != '0'):
		typed.Kind, typed.number = document.Number, model.Value(strconv.FormatInt(number, 10))
	case strings.HasPrefix(lower, "{") && strings.HasSuffix(lower, "}") && strings.Count(lower, "{") == 1:
		typed.Kind, typed.Text = document.Array, ""
		for item := range strings.SplitSeq(v.Text[1:len(v.Text)-1], ",") {
			typed.Children = append(typed.Children, (&Value{Kind: document.String, At: v.At, Text: item, Secret: v.Secret}).AsFlag())
		}
	}
	return typed
}

// AsHelmReads returns the values as helm reads them. Its YAML is version 1.1, in which yes, no, on and off are booleans
// unless they are quoted.
func (v *Value) AsHelmReads() *Value {
	return v.Map(func(part *Value) *Value {
		if !part.bare {
			return part
		}
		typed := *part
		switch part.Text {
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
			typed.Kind, typed.Text = document.Bool, "true"
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
			typed.Kind, typed.Text = document.Bool, "false"
		default:
			return part
		}
		return &typed
	})
}
