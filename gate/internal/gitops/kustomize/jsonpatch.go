package kustomize

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// applyOperations applies a JSON patch (RFC 6902). Where kustomize would fail because a path leads nowhere, the way is
// made: the base may be one that we could not read, and the value is set all the same.
func applyOperations(v *tree.Value, operations []*tree.Value) *tree.Value {
	for _, op := range operations {
		path, value := pointer(op.TextAt("path")), op.Get("value")
		verb := op.TextAt("op")
		if verb == "move" || verb == "copy" {
			from := pointer(op.TextAt("from"))
			if value = v.Walk(from); verb == "move" && len(from) > 0 {
				v = edit(v, from, nil, false, op.At)
			}
			if weight(value, mostCopied) > mostCopied {
				value = tree.NewUnknown(op.At)
			}
		}
		switch {
		case len(path) == 0 || verb == "test":
		case verb == "remove":
			v = edit(v, path, nil, false, op.At)
		case value != nil:
			v = edit(v, path, value, verb != "replace", op.Get("path").At)
		}
	}
	return v
}

// mostCopied bounds the parts of a value that is copied. A few dozen copies of an object into itself would otherwise
// stand for billions.
const mostCopied = 10_000

// weight counts the parts of a value, but not far past most.
func weight(v *tree.Value, most int) int {
	if v == nil {
		return 0
	}
	total := 1
	for _, child := range v.Children {
		if total > most {
			break
		}
		total += weight(child, most-total)
	}
	return total
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// SplitPointer returns the keys and positions in a JSON pointer.
func SplitPointer(text string) []string {
	steps := strings.Split(text, "/")[1:]
	for i, step := range steps {
		steps[i] = unescapePointer.Replace(step)
	}
	return steps
}

func pointer(text string) []string {
	if limit.Nesting.Check(int64(strings.Count(text, "/"))) != nil {
		return nil
	}
	return SplitPointer(text)
}

// edit puts a value at a path, or removes what is there if the value is nil. With insert, the later items of a list
// move up. at is the place of whatever has to be made on the way.
func edit(v *tree.Value, path []string, value *tree.Value, insert bool, at model.Location) *tree.Value {
	if len(path) == 0 {
		return value
	}
	if value == nil && v.Walk(path) == nil {
		return v
	}
	index, err := strconv.Atoi(path[0])
	isIndex := err == nil && index >= 0 || path[0] == "-"
	if !v.IsSet() {
		// We do not know what else is there.
		v = &tree.Value{Kind: document.Object, At: at}
		if isIndex {
			v.Kind, v.Open = document.Array, true
		}
	}
	if !v.Is(document.Array) {
		if member := edit(v.Get(path[0]), path[1:], value, insert, at); member != nil {
			return v.With(path[0], member)
		}
		return v.Without(path[0])
	}
	items := slices.Clone(v.Items())
	switch {
	case !isIndex:
		return v
	case path[0] == "-" || index >= len(items):
		items = append(items, edit(nil, path[1:], value, insert, at))
	case len(path) > 1:
		items[index] = edit(items[index], path[1:], value, insert, at)
	case value == nil:
		items = slices.Delete(items, index, index+1)
	case insert:
		items = slices.Insert(items, index, value)
	default:
		items[index] = value
	}
	return v.WithChildren(items)
}
