package match

import (
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// A manifest of a custom resource is all that the API server will see, so nothing need be inferred from the keys that
// it sets. It is admitted under the old CRD and under the new one, and what goes wrong only under the new one is laid
// at the door of a change.

// objects is what became of the user's custom resources.
type objects struct {
	// harms are the places at which an object is refused or pruned, or may be, by the member of a change that causes it.
	harms map[*diff.Finding][]harm
	// others are the documents that could not be admitted, such as patches and objects in programs.
	others []use.Document
}

// harm is what one change does to one object.
type harm struct {
	site
	act act
	// proven says that the old CRD had no fault to find there, and the new one has.
	proven bool
}

// admitObjects holds each whole custom resource against the two releases.
func admitObjects(changes []diff.Change, before, after *release, documents []use.Document) objects {
	found := objects{harms: map[*diff.Finding][]harm{}}
	var suspects map[model.Name][]suspect
	for _, d := range documents {
		was, is := before.customResource(d), after.customResource(d)
		var object *instance.Value
		if was != nil && is != nil && d.Value.Dialect == use.Data {
			object = instanceOf(d.Value)
		}
		if object == nil {
			found.others = append(found.others, d)
			continue
		}
		if metadata := object.Get("metadata"); metadata.Get("name") == nil && metadata.Get("generateName") != nil {
			object = object.With("metadata", metadata.With("name", &instance.Value{})) // The server makes one up.
		}
		if suspects == nil {
			suspects = suspectsByKind(changes)
		}
		if len(suspects[d.Kind]) == 0 {
			continue
		}
		// Most objects are fine, and then it does not matter what the old CRD made of them.
		if outcome := instance.Admit(is.Input, object); len(outcome.Problems) > 0 {
			t := trial{objects: &found, suspects: suspects[d.Kind], manifest: d.Value, old: was.Input}
			t.judge(instance.Admit(was.Input, object), outcome)
		}
	}
	return found
}

// customResource returns the kind of a manifest, if the release shows all that the server knows of it.
func (r *release) customResource(d use.Document) *model.Kind {
	k := r.byName[d.Kind]
	if d.Role != use.Inputs || d.Product != "" || k == nil || !k.AppliesToStored() || k.Unserved || r.api.Blind.Has(model.Defaults) {
		return nil
	}
	return k
}

// instanceOf returns a value as JSON, in which the parts that are filled in later are unknown. It returns nil if it is
// not sure which keys and items there are.
func instanceOf(v *use.Value) *instance.Value {
	if v.Flags&^use.Anchored != 0 {
		return nil
	}
	switch v.Kind {
	case use.Literal:
		return instance.Parse(v.JSON())
	case use.Some:
		return &instance.Value{}
	case use.Unknown:
		if v.Dialect == use.Data { // In a program it may also be nothing at all.
			return &instance.Value{}
		}
	case use.List:
		list := &instance.Value{Shape: model.List, Items: make([]*instance.Value, len(v.Items))}
		for i, item := range v.Items {
			if list.Items[i] = instanceOf(item); list.Items[i] == nil {
				return nil
			}
		}
		return list
	case use.Object:
		object := &instance.Value{Shape: model.Object, Members: make([]instance.Member, len(v.Entries))}
		for i, entry := range v.Entries {
			if object.Members[i] = (instance.Member{Key: entry.Key, Value: instanceOf(entry.Value)}); object.Members[i].Value == nil || entry.Optional {
				return nil
			}
		}
		return object
	}
	return nil
}

// trial is one object, and the changes to its kind.
type trial struct {
	*objects
	suspects []suspect
	manifest *use.Value
	old      *model.Type
}

// fault identifies a problem across the two releases. Without its keyword and value, it stands for any at its place.
type fault struct {
	place, keyword string
	value          model.Value
	exclusive      bool
	verdict        instance.Verdict
}

func faultOf(p *instance.Problem) fault {
	f := fault{keyword: p.Keyword, value: p.Constraint.Value, exclusive: p.Constraint.Exclusive, verdict: p.Verdict}
	for _, step := range p.Path {
		f.place += strconv.Quote(step.Key) + strconv.Itoa(step.Index)
	}
	return f
}

func (t trial) judge(before, after instance.Outcome) {
	known := map[fault]bool{}
	for i := range before.Problems {
		f := faultOf(&before.Problems[i])
		known[f] = true
		if f.verdict == instance.Invalid && f.keyword != instance.Pruned && f.keyword != instance.DroppedNull { // Those were taken.
			known[fault{place: f.place}] = true
		}
	}
	for i := range after.Problems {
		p := &after.Problems[i]
		switch f := faultOf(p); {
		case p.Verdict == instance.Unknown && p.Keyword == instance.WrongType:
			t.doubt(p)
		case known[f]:
		default:
			t.blame(p, p.Verdict == instance.Invalid && !known[fault{place: f.place}])
		}
	}
}

// blame records a problem that only the new CRD finds.
func (t trial) blame(p *instance.Problem, proven bool) {
	s, direct := t.cause(p)
	if s == nil {
		return // The policy leaves the change out.
	}
	at, value := t.siteOf(p.Path)
	h := harm{site: at, proven: proven}
	switch rule := s.change.Rule; {
	case p.Verdict == instance.Unknown && value != nil:
		h.site, h.act = at.withDoubt(undecided), gives(value)
	case p.Verdict == instance.Unknown:
		h.site, h.act = at.withDoubt(undecided), omits
	case direct && p.Keyword == instance.Missing:
		h.act = omits
	case direct && p.Keyword == instance.Pruned && rule == diff.FieldRemoved:
		h.act = sets
	case direct && value != nil && s.Level >= diff.Warning && rule != diff.FieldAdded && (value.Kind == use.Literal || rule == diff.FieldRetyped) && p.Keyword != celrule.Keyword:
		h.act = gives(value)
	default:
		h.act = act{verb: refused, problem: p}
	}
	t.harms[s.Finding] = append(t.harms[s.Finding], h)
}

// doubt records a value that is not known, under each change that could refuse it.
func (t trial) doubt(p *instance.Problem) {
	at, _ := t.siteOf(p.Path)
	for _, s := range t.suspects {
		if depth := s.sharedSteps(p.Path); s.limitsValues() && depth == len(p.Path) &&
			(depth < len(s.Place.Steps) || !slices.Contains([]diff.RuleID{diff.FieldRequired, diff.FieldRemoved}, s.change.Rule)) {
			t.harms[s.Finding] = append(t.harms[s.Finding], harm{site: at.withDoubt(unknownValue), act: unfollowed})
		}
	}
}

// siteOf returns the place in the manifest at the end of a path, and the value there. If the manifest leaves that part
// out, the place is the nearest object that it has, and the value is nil.
func (t trial) siteOf(path []instance.Step) (site, *use.Value) {
	v := t.manifest
	at := site{at: v.At}
	for _, step := range path {
		if !step.IsItem() {
			at.spelling = step.Key
		}
		if v == nil {
			continue
		}
		if i := slices.IndexFunc(v.Entries, func(e use.Entry) bool { return e.Key == step.Key }); i >= 0 {
			at.at, v = v.Entries[i].At, v.Entries[i].Value
		} else if step.IsItem() && step.Index < len(v.Items) {
			v = v.Items[step.Index]
			at.at = v.At
		} else {
			at.at, v = v.At, nil
		}
	}
	return at, v
}

// refusal says what the server does to an object, where the change alone would not explain it.
func refusal(name string, p *instance.Problem) string {
	switch {
	case p.Keyword == instance.Pruned:
		return "The server will refuse " + name + ", or silently drop it."
	case p.Keyword == instance.DroppedNull:
		return "The server will drop the null in " + name + "."
	case isNullInEnum(p):
		return "The server will refuse the null in " + name + ": it finds null in no enum."
	case p.Keyword == instance.Missing:
		return "The server will refuse it without " + name + "."
	case p.Keyword == celrule.Keyword && p.Constraint.Note != "":
		return "The server will refuse " + name + ": " + code(p.Constraint.Note) + "."
	case p.Keyword == celrule.Keyword:
		return "The server will refuse " + name + ", which breaks the rule " + literal(p.Constraint.Value.Text()) + "."
	case p.Constraint.Class == model.Merging:
		return "The server will refuse " + name + ", which now holds duplicates."
	}
	return "The server will refuse " + name + " for its " + code(p.Keyword) + "."
}
