package upstream

import (
	_ "embed"
	"strings"
	"sync"
)

// The tables give the types of k8s.io/api from 1.17 to 1.36. A type is its name and then its fields, and may go on in
// indented lines. A field is a string unless a colon gives it a type: int, bool, amount (a Quantity or an IntOrString),
// or the name of another, after [] for a list of them or {} for a map. Before its name, "+" says that not every
// release has it, "!" that Kubernetes has deprecated it, and "?" that it was once required and is now optional.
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
	// holds is the field's type as the table spells it.
	holds string
}

// History is what Kubernetes has done to a field.
type History struct{ Added, Deprecated, MadeOptional bool }

// Each table is read when it is first needed. Most comparisons need neither, and few CRDs the second.
var (
	embeddedTypes = sync.OnceValue(func() []*kubeType { return readTable(embeddedTable) })
	typesByName   = sync.OnceValue(func() map[string]*kubeType {
		byName := map[string]*kubeType{}
		for _, t := range append(readTable(nestedTable), embeddedTypes()...) {
			byName[t.name] = t
		}
		return byName
	})
)

// object returns the type that the field holds, alone or in a list, or nil if it holds a scalar.
func (f *kubeField) object() *kubeType { return typesByName()[strings.TrimLeft(f.holds, "[]{}")] }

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
