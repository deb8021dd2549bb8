package kustomize

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/limit"
)

// replace copies a field of one object into fields of others, as an entry of `replacements` says.
func (r *Result) replace(replacement *tree.Value) {
	value := replacement.Get("sourceValue")
	if source := replacement.Get("source"); source != nil {
		value = tree.NewUnknown(source.At)
		if i := slices.IndexFunc(r.Objects, func(o Object) bool { return !o.Partial && o.selectedBy(source) }); i >= 0 {
			editField(r.Objects[i].Value, fieldPath(source.TextAt("fieldPath")), false, func(found *tree.Value) *tree.Value {
				if weight(found, mostCopied) <= mostCopied {
					value = pieceOf(found, source.Get("options"))
				}
				return found
			})
		}
	}
	if value == nil {
		return
	}
	for _, target := range replacement.Get("targets").Items() {
		paths, options := target.Get("fieldPaths").Items(), target.Get("options")
		for i, o := range r.Objects {
			if o.Partial || !o.selectedBy(target.Get("select")) || slices.ContainsFunc(target.Get("reject").Items(), o.selectedBy) {
				continue
			}
			for _, path := range paths {
				r.Objects[i].Value = editField(r.Objects[i].Value, fieldPath(path.Text), options.Get("create").IsTrue(),
					func(old *tree.Value) *tree.Value { return cmp.Or(old, path).FilledWith(replaced(old, value, options)) })
			}
		}
	}
}

// pieceOf returns the piece of a text that a delimiter and an index pick, or all of the value if there is no delimiter.
func pieceOf(v, options *tree.Value) *tree.Value {
	delimiter := options.TextAt("delimiter")
	if delimiter == "" {
		return v
	}
	index, _ := strconv.Atoi(options.TextAt("index"))
	if pieces := strings.Split(v.Text, delimiter); index >= 0 && index < len(pieces) {
		return v.WithText(pieces[index])
	}
	return tree.NewUnknown(v.At)
}

// replaced returns what a field holds once a value is copied into it, or into one piece of it.
func replaced(old, value, options *tree.Value) *tree.Value {
	delimiter := options.TextAt("delimiter")
	if delimiter == "" || old == nil {
		// A scalar keeps the type of the field, and all that a ConfigMap holds is a string.
		switch {
		case old.Is(document.String) && len(value.Children) == 0:
			return value.WithText(value.Text)
		case old.Is(document.Number) || old.Is(document.Bool):
			return value.AsFlag()
		}
		return value
	}
	pieces := strings.Split(old.Text, delimiter)
	switch index, _ := strconv.Atoi(options.TextAt("index")); {
	case len(old.Text)+len(value.Text) > mostCopied:
		return tree.NewUnknown(value.At)
	case index < 0:
		pieces = slices.Insert(pieces, 0, value.Text)
	case index >= len(pieces):
		pieces = append(pieces, value.Text)
	default:
		pieces[index] = value.Text
	}
	return value.WithText(strings.Join(pieces, delimiter))
}

var fieldStep = lazyregexp.New(`\[[^\]]*\]|(?:\\\.|[^.\[])+`)

// fieldPath splits a path such as spec.containers.[name=shop].image, or metadata.labels.[example.com/team].
func fieldPath(text string) []string {
	return fieldStep().FindAllString(cmp.Or(text, "metadata.name"), int(limit.Nesting.Max))
}

// editField changes every value that a path leads to. With create, missing keys are made, and change is given nil.
func editField(v *tree.Value, path []string, create bool, change func(*tree.Value) *tree.Value) *tree.Value {
	if v == nil && !create {
		return nil
	}
	if len(path) == 0 {
		return change(v)
	}
	step := strings.ReplaceAll(strings.Trim(path[0], "[]"), `\.`, ".")
	key, wanted, isFilter := strings.Cut(step, "=")
	if !v.Is(document.Array) {
		if member := editField(v.Get(step), path[1:], create && !isFilter, change); member != nil {
			return v.With(step, member)
		}
		return v
	}
	items := slices.Clone(v.Items())
	for i, item := range items {
		if step == "*" || step == strconv.Itoa(i) || isFilter && item.TextAt(key) == wanted {
			items[i] = editField(item, path[1:], create, change)
		}
	}
	return v.WithChildren(items)
}
