package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// typeStyle says how a type is written out.
type typeStyle struct {
	// open writes what the outermost type holds, in place of its name.
	open bool
	// unnamed leaves out all type names, so that twins read alike.
	unnamed bool
}

// describe writes a type as "[]string", "map[string]Pet" or "integer | null".
func (s typeStyle) describe(t *model.Type) string {
	t = orAny(t)
	if t.Shape.IsOpaque() {
		return t.Name.String()
	}
	if !t.Name.IsZero() && !s.open {
		// A named type is never looked into, since it may hold itself.
		if s.unnamed {
			return t.Shape.String()
		}
		return t.Name.Name
	}
	inner := typeStyle{unnamed: s.unnamed}
	switch t.Shape {
	case model.List:
		return "[]" + parenthesized(inner.describe(t.Elem))
	case model.Map:
		return "map[string]" + parenthesized(inner.describe(t.Elem))
	case model.Union, model.Variants:
		var alternatives []string
		for _, m := range t.Members {
			// A nullable type and the type that it makes nullable can have one name.
			style := typeStyle{open: s.open && m.Name == t.Name && m.Shape != model.Union, unnamed: s.unnamed}
			alternatives = append(alternatives, style.describeMember(m))
		}
		for _, f := range t.Fields {
			alternatives = append(alternatives, inner.describe(f.Type))
		}
		alternatives = list.SortedSet(alternatives)
		if i := slices.Index(alternatives, "null"); i >= 0 {
			alternatives = append(slices.Delete(alternatives, i, i+1), "null")
		}
		return strings.Join(alternatives, alternativeMark)
	}
	return t.Shape.String()
}

const alternativeMark = " | "

// describeMember also tells apart the anonymous objects and enums of a union.
func (s typeStyle) describeMember(t *model.Type) string {
	var parts []string
	if t.Name.IsZero() {
		for _, f := range t.Fields {
			if value := constant(f); value != "" {
				parts = append(parts, f.Name+": "+string(value))
			}
		}
		if len(parts) == 0 {
			for _, f := range t.Fields {
				parts = append(parts, f.Name)
			}
		}
		for _, e := range t.Enum {
			parts = append(parts, string(e.Value))
		}
	}
	if len(parts) == 0 {
		return s.describe(t)
	}
	slices.Sort(parts)
	const shown = 4
	if len(parts) > shown {
		parts = append(parts[:shown], "…")
	}
	if len(t.Enum) > 0 {
		return "enum{" + strings.Join(parts, ", ") + "}"
	}
	return "object{" + strings.Join(parts, ", ") + "}"
}

func parenthesized(description string) string {
	if strings.Contains(description, alternativeMark) {
		return "(" + description + ")"
	}
	return description
}

// retypedMessage gives both types, or only what differs between two long unions.
func retypedMessage(v verb, from, to string) message {
	if from == to {
		return v.with(" within " + english.Code(from) + ".")
	}
	olds, news := splitAlternatives(from), splitAlternatives(to)
	lost, gained := list.Missing(olds, news), list.Missing(news, olds)
	if len(olds) == len(lost) || len(from)+len(to) < 80 {
		return v.with(" from " + english.Code(from) + " to " + english.Code(to) + ".")
	}
	var also string
	if len(gained) > 0 {
		also = "; now also " + codeList(gained)
	}
	switch {
	case len(lost) > 0 && v == typeNarrows:
		return noLongerAdmits.with(" " + codeList(lost) + also + ".")
	case len(lost) > 0:
		return v.with(": no longer " + codeList(lost) + also + ".")
	case v == typeWidens:
		return nowAlsoAdmits.with(" " + codeList(gained) + ".")
	}
	return v.with(": now also " + codeList(gained) + ".")
}

// splitAlternatives splits the description of a union, but not of the unions inside it.
func splitAlternatives(description string) (alternatives []string) {
	depth := 0
	for part := range strings.SplitSeq(description, alternativeMark) {
		if depth > 0 {
			alternatives[len(alternatives)-1] += alternativeMark + part
		} else {
			alternatives = append(alternatives, part)
		}
		depth += strings.Count(part, "(") - strings.Count(part, ")")
	}
	return alternatives
}

// fromTo writes "from `a` to `b`", and cuts two long values down to where they differ.
func fromTo(from, to string) string {
	const context = 24
	a, b := []rune(from), []rune(to)
	head, tail := list.CommonEnds(a, b)
	excerpt := func(r []rune) string {
		if tail > 2*context {
			r = append(slices.Clip(r[:len(r)-tail+context]), '…')
		}
		if head > 2*context {
			return english.Literal("…" + string(r[head-context:]))
		}
		return english.Literal(string(r))
	}
	return "from " + excerpt(a) + " to " + excerpt(b)
}

// codeList writes "`a`, `b` and `c`", and counts what is too much to list.
func codeList(items []string) string { return codeListOf(8, items) }

func codeListOf(most int, items []string) string {
	var parts []string
	for i, item := range items {
		if i == most && len(items) > most+1 {
			parts = append(parts, fmt.Sprintf("%d more", len(items)-most))
			break
		}
		parts = append(parts, english.Literal(item))
	}
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " and " + parts[len(parts)-1]
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }
