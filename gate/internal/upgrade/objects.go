package upgrade

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/render"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// findConflicts finds what the API server would refuse in the upgrade. The objects and releases in which a field differs
// in the same way share one change.
func (r *rehearsal) findConflicts() {
	conflicts := render.Conflicts(r.old.output, r.new.output, nil)
	if len(conflicts) > 0 {
		conflicts = render.Conflicts(r.old.output, r.new.output, r.old.noise())
	}
	var changes []diff.Change
	names := map[string][]string{}
	for _, c := range conflicts {
		place, how := path(c.Field).place(), r.describe(c.Differences)
		place.Owner = kindOf(c.Object)
		change := diff.Observed(diff.ImmutableChanged, place, strings.ReplaceAll(how, "`", ""), "It cannot be changed in an object that exists, but "+how+".")
		if names[change.ID] == nil {
			changes = append(changes, change)
		}
		names[change.ID] = append(names[change.ID], english.Code(r.secrets.hide(c.Name)))
	}
	for _, c := range changes {
		objects := strings.Join(names[c.ID], ", ")
		if r.At.File == "" {
			c.Message += " This holds for " + objects + "."
		}
		r.find(c, r.At, diff.Used, "The upgrade of "+objects+" is refused. Delete "+english.Plural(len(names[c.ID]), "it", "them")+" first, or keep the field as it was.")
	}
}

// describe words the first few differences within a field.
func (t *trial) describe(differences []render.Difference) string {
	const most = 3
	var parts []string
	for _, d := range differences[:min(len(differences), most)] {
		what, from, to := "it", english.LiteralUpTo(t.secrets.hide(d.Old), 60), english.LiteralUpTo(t.secrets.hide(d.New), 60)
		if d.Path != "" {
			what = english.Code(d.Path)
		}
		switch {
		case d.Old == "":
			parts = append(parts, what+" is now set")
		case d.New == "":
			parts = append(parts, what+" is no longer set")
		case slices.ContainsFunc([]string{"env[", "args[", "command["}, func(list string) bool { return strings.Contains(d.Path, list) }):
			// A password that the chart makes up is among none of the user's values.
			parts = append(parts, what+" changes")
		default:
			parts = append(parts, what+" changes from "+from+" to "+to)
		}
	}
	if len(differences) > most {
		parts = append(parts, "with "+english.Count(len(differences)-most, "more difference"))
	}
	if len(parts) == 0 {
		return "it changes"
	}
	return strings.Join(parts, ", ")
}

// findDeleted finds the CRDs and the volume claims that the upgrade would delete.
func (r *rehearsal) findDeleted() {
	for _, o := range render.Deleted(r.old.output, r.new.output) {
		name := r.secrets.hide(o.Name)
		place, text := diff.Place{Owner: kindOf(o)}, "The claim "+english.Code(name)+" is no longer rendered, so an upgrade deletes it."
		if o.IsCRD() {
			text = "The CRD " + english.Code(name) + " is no longer rendered, so an upgrade deletes it, and every object of its kind."
			for _, k := range r.before.Kinds {
				if k.Storage && strings.HasPrefix(k.Key, o.Name+"/") {
					place.Owner = k.Name
				}
			}
		}
		r.find(diff.Observed(diff.ObjectDeleted, place, name, text), r.At, diff.Used,
			"This release has it. To keep it, annotate it with `helm.sh/resource-policy: keep` before the upgrade.")
	}
}

func kindOf(o *render.Object) model.Name {
	if !strings.Contains(o.APIVersion, "/") {
		return model.Name{Group: "core/" + o.APIVersion, Name: o.Kind}
	}
	return model.Name{Group: o.APIVersion, Name: o.Kind}
}
