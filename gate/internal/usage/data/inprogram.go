package data

import (
	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// InProgram returns the releases that a program declares of the chart which is compared, as in
// helm.Release(chart="till", values={...}). The documents are the program's.
func (d *Deployed) InProgram(documents []use.Document, before, after *model.API) []*gitops.Release {
	keys, takesValues := topKeys(before, after)
	if !takesValues || d.moved != nil {
		return nil
	}
	var releases []*gitops.Release
	for _, doc := range documents {
		if doc.Role != use.PossibleValues {
			continue
		}
		budget := mostProgramValues
		values := fromProgram(doc.Value, doc.At, map[*use.Value]bool{}, &budget)
		name := doc.Chart()
		if values.Is(document.Object) && (name == "" && mostlyAmong(values, keys) || name != "" && (name == before.Name || name == after.Name)) {
			releases = append(releases, gitops.FromValuesFile(values))
		}
	}
	return releases
}

// mostProgramValues bounds one release's values. A program's are shared, so a few lines can stand for any number.
const mostProgramValues = 100_000

// fromProgram returns what is known of a value in a program. within holds the values around it, which it may be one of.
func fromProgram(v *use.Value, at model.Location, within map[*use.Value]bool, budget *int) *tree.Value {
	if *budget--; *budget < 0 || within[v] {
		return tree.NewUnknown(at)
	}
	within[v] = true
	defer delete(within, v)
	switch v.Kind {
	case use.Literal:
		return tree.NewLiteral(at, v.JSON())
	case use.Object:
		object := tree.NewObject(at)
		object.Open = v.Is(use.Open | use.Loose)
		for _, entry := range v.Entries {
			// In a program, to give nothing is to leave the key out.
			if !entry.Value.IsNull() {
				member := fromProgram(entry.Value, entry.At, within, budget)
				member.Conditional = entry.Optional
				object = object.With(entry.Key, member)
			}
		}
		return object
	case use.List:
		list := &tree.Value{Kind: document.Array, At: at, Open: v.Is(use.Loose | use.Varying)}
		for _, item := range v.Items {
			list.Children = append(list.Children, fromProgram(item, at, within, budget))
		}
		return list
	case use.Choice:
		// Each key that any of several objects sets may be set.
		var merged *tree.Value
		for _, item := range v.Items {
			if one := fromProgram(item, at, within, budget); one.Is(document.Object) || len(v.Items) == 1 {
				merged = tree.Merge(merged, one)
			}
		}
		if merged != nil {
			return merged
		}
	}
	return tree.NewUnknown(at)
}
