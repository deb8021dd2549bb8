package upstream

import (
	_ "embed"
	"strings"
	"sync"
)

// The tables give the types of k8s.io/api from 1.17 to 1.36. A type is its name and then its fields, and may go on in
// indented lines. A field is a string unless a colon gives it a type: int, bool, amount (a Quantity or an IntOrString),
// or the name of another, after [] for a list of them or {} for a map. Marks before its name say:
//
//	+  not every release has it
//	!  Kubernetes has deprecated it
//	?  it was once required and is now optional
//
// KeySelector stands for SecretKeySelector and ConfigMapKeySelector, and Container also for EphemeralContainer.
var (
	// embeddedTable holds the types that projects embed. They are tried in order, so one whose fields include another's
	// comes first.
	//go:embed embedded.txt
	embeddedTable string
	// nestedTable holds those that are only known by lying within another.
	//go:embed nested.txt
	nestedTable string
)

// A kubeType is one of Kubernetes' types.
type kubeType struct {
	name   string
	fields []kubeField
	// lasting counts the fields that every release has.
	lasting int
}

type kubeField struct {
	name string
	History
	// holds is the field's type as the table spells it, and object the type named there, if any.
	holds  string
	object *kubeType
}

// History is what Kubernetes has done to a field.
type History struct{ Added, Deprecated, MadeOptional bool }

// embeddedTypes returns the types that projects embed. Their fields lead to all the others.
var embeddedTypes = sync.OnceValue(func() []*kubeType {
	embedded := readTable(embeddedTable)
	all := append(readTable(nestedTable), embedded...)
	byName := make(map[string]*kubeType, len(all))
	for _, t := range all {
		byName[t.name] = t
	}
	for _, t := range all {
		for i := range t.fields {
			t.fields[i].object = byName[strings.TrimLeft(t.fields[i].holds, "[]{}")]
		}
	}
	return embedded
})

func readTable(table string) (types []*kubeType) {
	for line := range strings.Lines(strings.ReplaceAll(table, "\n ", " ")) {
		words := strings.Fields(line)
		t := &kubeType{name: words[0], fields: make([]kubeField, len(words)-1)}
		for i, word := range words[1:] {
			if t.fields[i] = readField(word); !t.fields[i].Added {
				t.lasting++
			}
		}
		types = append(types, t)
	}
	return types
}

func readField(word string) (f kubeField) {
	word, f.Added = strings.CutPrefix(word, "+")
	word, f.Deprecated = strings.CutPrefix(word, "!")
	word, f.MadeOptional = strings.CutPrefix(word, "?")
	if f.name, f.holds, _ = strings.Cut(word, ":"); f.holds == "" {
		f.holds = "string"
	}
	return f
}

func (t *kubeType) field(name string) *kubeField {
	for i := range t.fields {
		if t.fields[i].name == name {
			return &t.fields[i]
		}
	}
	return nil
}
