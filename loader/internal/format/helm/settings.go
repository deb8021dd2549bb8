package helm

import (
	"cmp"
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/helm/reads"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/model"
)

// evidence is all that a chart says of one key of its values.
type evidence struct {
	// defaults come from the chart and its parents, the strongest first.
	defaults []given
	reads    []reading
	schemas  []*model.Type
	// declared is where a schema declares the key, if one does.
	declared model.Location
	// subchart is the chart that takes its values here.
	subchart *chart
	// inherited is the use of a value that lies within one that is handed on whole.
	inherited model.Reading
	// unproven says that the chart has no template to go by, so that every key which it lists has to count.
	unproven bool
	refused  bool
}

// reading is what the templates do at a key, or at any key beside it.
type reading struct {
	*reads.Key
	// most bounds its uses: what a computed key selects may be this key, or another.
	most model.Reading
	// named says that the templates name this very key.
	named bool
}

// mostDeclared bounds the keys that are taken from a schema alone, whose shared definitions can stand for very many.
const mostDeclared = 20_000

// settingBuilder makes the tree of a chart's values.
type settingBuilder struct {
	declared int
	// open holds the schemas on the way to the current key, to end a recursive one.
	open map[*model.Type]bool
}

func buildSettings(c *chart, found *reads.Key) *model.Setting {
	e := evidence{reads: []reading{{found, model.Read, true}}, schemas: []*model.Type{c.valuesOrAny()}, subchart: c}
	root := (&settingBuilder{open: map[*model.Type]bool{}}).build("", e)
	root.Shape, root.Use, root.Doc = model.Object, model.Read, ""
	return root
}

func (b *settingBuilder) build(name string, e evidence) *model.Setting {
	s := &model.Setting{Name: name, Use: e.inherited, Rest: e.inherited, Refused: e.refused, Named: e.declared.File != ""}
	if c := e.subchart; c != nil {
		e.unproven, s.Schema = c.showsNoReads(), kube.Text(c.files[schemaFile])
		if c.defaults.root.Is(document.Object) {
			e.defaults = append(slices.Clip(e.defaults), given{Node: c.defaults.root, in: c.defaults})
		}
	}
	e.addDefault(s)
	e.addReads(s)
	s.Location = cmp.Or(s.Location, e.declared)
	objects := objectsOf(e.schemas)
	s.Closed = slices.ContainsFunc(e.schemas, isClosed)

	// Below a value that is handed on whole, a schema's fields are for the schema's own comparison.
	expand := s.Rest != model.Read && b.declared < mostDeclared && !slices.ContainsFunc(objects, func(t *model.Type) bool { return b.open[t] })
	if expand {
		for _, t := range objects {
			b.open[t] = true
			b.declared += len(t.Fields)
			defer delete(b.open, t)
		}
	}
	names := e.memberNames(objects, expand)
	if e.unproven {
		if s.Use = model.Read; len(names) == 0 {
			s.Rest = model.Read
		}
	}
	for _, name := range names {
		member := b.build(name, e.member(name))
		s.Keys, s.Use = append(s.Keys, member), max(s.Use, member.Use)
	}
	if each := e.anyMember(); slices.ContainsFunc(each, func(r reading) bool { return r.Use > model.Unread }) {
		s.Each = b.build("", evidence{reads: each, inherited: s.Rest})
	}
	if s.Shape == model.Any && slices.ContainsFunc(s.Keys, func(k *model.Setting) bool { return k.Named && k.Use > model.Unread }) {
		s.Shape = model.Object
	}
	return s
}

func (e *evidence) addDefault(s *model.Setting) {
	if len(e.defaults) == 0 {
		return
	}
	first := e.defaults[0]
	s.Shape, s.Location, s.Default = first.shape(), first.location(), "{}"
	if s.Shape != model.Object {
		s.Default = model.Value(first.JSON())
	}
	for _, g := range e.defaults {
		if s.Doc == "" && g.path != "" {
			s.Doc = g.doc()
		}
	}
}

func (e *evidence) addReads(s *model.Setting) {
	places := map[model.Spot]bool{}
	printed, serialized := false, false
	for _, r := range e.reads {
		s.Use, s.Rest = max(s.Use, min(r.Use, r.most)), max(s.Rest, min(r.Rest, r.most))
		s.Named = s.Named || r.named && r.Use > model.Unread
		s.Location = cmp.Or(s.Location, r.At)
		if r.most == model.Read {
			s.Flexible, printed, serialized = s.Flexible || r.Probed, printed || r.Printed, serialized || r.Serialized
			s.Remarks = append(s.Remarks, r.Remarks...)
			maps.Copy(places, r.Places)
		}
	}
	s.Places = slices.SortedFunc(maps.Keys(places), func(a, b model.Spot) int {
		return cmp.Or(cmp.Compare(a.Template, b.Template), cmp.Compare(a.Label, b.Label), cmp.Compare(a.Via, b.Via), cmp.Compare(a.When, b.When))
	})
	takenApart := slices.ContainsFunc(e.reads, func(r reading) bool { return len(r.Keys) > 0 || r.Each != nil || r.Picked != nil })
	if s.Shape == model.Any && printed && !serialized && !takenApart {
		s.Shape = model.String
	}
}

// builtInObjects are what a template asks a value for only where it takes that value for the chart's context.
var builtInObjects = []string{"Values", "Release", "Chart", "Capabilities", "Template", "Files"}

// memberNames returns the keys that the defaults, the templates or the schemas list below this one.
func (e *evidence) memberNames(objects []*model.Type, declared bool) (names []string) {
	for _, g := range e.defaults {
		if !g.Is(document.Object) {
			break
		}
		for name := range g.Pairs() {
			names = append(names, name)
		}
	}
	for _, r := range e.reads {
		if r.most == model.Read {
			names = append(names, r.Omitted...)
			for name := range r.Keys {
				if !slices.Contains(builtInObjects, name) {
					names = append(names, name)
				}
			}
		}
	}
	for _, t := range objects {
		for _, f := range t.Fields {
			if declared {
				names = append(names, f.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (e *evidence) member(name string) evidence {
	m := evidence{inherited: e.inherited, unproven: e.unproven}
	for _, g := range e.defaults {
		if !g.Is(document.Object) {
			break
		}
		if g = g.member(name); g.Node != nil {
			m.defaults = append(m.defaults, g)
		}
	}
	for _, r := range e.reads {
		if !slices.Contains(r.Omitted, name) {
			m.inherited = max(m.inherited, min(r.Rest, r.most))
		}
		if k := r.Keys[name]; k != nil {
			m.reads = append(m.reads, reading{k, r.most, r.most == model.Read})
		}
	}
	m.reads = append(m.reads, e.anyMember()...)
	for _, schema := range e.schemas {
		known := false
		for _, t := range objectsOf([]*model.Type{schema}) {
			if t.Elem != nil && !slices.ContainsFunc(t.Fields, func(f *model.Field) bool { return f.Name == name }) {
				m.schemas = withOnce(m.schemas, t.Elem)
			}
			for _, f := range t.Fields {
				if f.Name == name && f.Type != nil {
					known, m.schemas = true, withOnce(m.schemas, f.Type)
					m.declared = model.Location{File: cmp.Or(f.Extras().File, t.Location.File), Line: int(f.Line)}
				}
			}
		}
		m.refused = m.refused || !known && isClosed(schema)
	}
	if e.subchart != nil {
		if sub := e.subchart.mounts[name]; sub != nil && !sub.Library {
			m.subchart = sub
		}
	}
	return m
}

func withOnce(types []*model.Type, t *model.Type) []*model.Type {
	if slices.Contains(types, t) {
		return types
	}
	return append(types, t)
}

// anyMember returns what the templates do with members that they do not name.
func (e *evidence) anyMember() (found []reading) {
	for _, r := range e.reads {
		if r.Each != nil {
			found = append(found, reading{r.Each, r.most, false})
		}
		if r.Picked != nil {
			found = append(found, reading{r.Picked, model.MaybeRead, false})
		}
	}
	return found
}

// objectsOf returns the alternatives of some schemas that take a map.
func objectsOf(schemas []*model.Type) (objects []*model.Type) {
	for _, t := range schemas {
		for _, t := range append([]*model.Type{t}, t.Members...) {
			if (t.Shape == model.Object || t.Shape == model.Map) && !slices.Contains(objects, t) {
				objects = append(objects, t)
			}
		}
	}
	return objects
}

// isClosed reports whether a schema refuses the members that it does not declare.
func isClosed(schema *model.Type) bool {
	objects := objectsOf([]*model.Type{schema})
	return len(objects) > 0 && !slices.ContainsFunc(objects, func(t *model.Type) bool {
		return t.Elem != nil || !slices.ContainsFunc(t.Constraints, func(c model.Constraint) bool { return c.Keyword == "additionalProperties" })
	})
}
