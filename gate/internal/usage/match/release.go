package match

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// release is the user's code as one release understands it: what the code touches of that model, and where.
type release struct {
	api    *model.API
	set    *use.Set
	root   *module
	byName map[model.Name]*model.Kind
	fields map[*model.Type]map[spelling][]*model.Field
	// meanings has one or nil for each term of the code, and known says that some mean anything here.
	meanings []*meaning
	known    bool
	bound    map[binding]bool
	// files are those that use the release.
	files map[string]bool
	// given are the objects of arguments that surely reach a resource or a function.
	given map[binding]bool
	// inputs are the values that the program gives to a kind as its inputs.
	inputs map[*use.Value]bool

	// kinds, classes and members are what the code names.
	kinds   map[*model.Kind][]site
	classes map[*model.Type][]site
	members map[*model.Type][]member
	// builds are the objects of each watched type that the code makes, and values what it gives in each watched slot.
	builds  map[*model.Type][]*build
	values  map[slot][]given
	watched watchlist
	// accepted says for each key whether every type that it was given to has such a field.
	accepted map[*use.Entry]bool
	reads    map[fieldOf][]read
	// received are the types of what the code reads.
	received map[*model.Type][]site
	// untyped are the places, by group, that look into an output of which the release shows no type.
	untyped map[string][]site

	doubts
}

// site is a place in the user's code.
type site struct {
	at      model.Location
	dialect use.Dialect
	// spelling is the name that stands there, if any.
	spelling string
	// doubt is zero if the code surely does this.
	doubt doubt
	// cause is where sight was lost, if the doubt comes from that.
	cause *use.Cause
	// byName says that of the outputs which go out of sight here, only those that the code names somewhere may be read.
	byName bool
	// within is the call in which the code there runs, and sink the call of the package that gets its value. Either may be
	// nil.
	within *use.Caller
	sink   *use.Value
	// span is where the key or the object stands, if there is a sink.
	span textenc.Span
}

func siteOf(v *use.Value) site {
	s := site{at: v.At, dialect: v.Dialect, within: v.Caller}
	if v.Is(use.Doubtful) {
		s.doubt = reassigned
	}
	return s
}

// withDoubt returns the site with a doubt, if it has none yet.
func (s site) withDoubt(d doubt) site {
	if s.doubt == sure {
		s.doubt = d
	}
	return s
}

// lostAt returns the site with a doubt and its cause, unless it has a cause already.
func (s site) lostAt(cause *use.Cause, d doubt) site {
	if s.cause == nil && cause != nil {
		s.cause, s.doubt = cause, d
	}
	return s.withDoubt(d)
}

type member struct {
	site
	*model.EnumValue
	term *use.Value
}

// build is an object that the code makes.
type build struct {
	site
	settings []setting
	// open is why it may have more keys than those.
	open     doubt
	openedBy *use.Cause
	// partial says that what is left out may be given elsewhere, and implied that the object itself is left out.
	partial, implied bool
	// patch says that it is [use.Partial].
	patch bool
}

// setting is a key of a build.
type setting struct {
	field *model.Field
	entry *use.Entry
}

// slot is a type as one field has it. A named type, and whatever it holds outside of its fields, has no field.
type slot struct {
	field *model.Field
	typ   *model.Type
}

// given is a value in a slot.
type given struct {
	site
	value *use.Value
	// lenient says that the slot is a member of a union in which another admits anything of its shape.
	lenient bool
}

type fieldOf struct {
	owner *model.Type
	field *model.Field
	side  model.Side
}

type read struct {
	site
	term *use.Value
}

// watchlist holds what the changes are about. What the code gives elsewhere, which is nearly all, needs no record.
type watchlist struct {
	fields map[*model.Field]bool
	owners map[*model.Type]bool
	kinds  map[*model.Kind]bool
	// typeNames are those of the types that changed outside of any field. The empty name stands for all anonymous ones.
	typeNames map[string]bool
	// removals says that some field is removed.
	removals bool
}

func watch(changes []diff.Change) watchlist {
	w := watchlist{fields: map[*model.Field]bool{}, owners: map[*model.Type]bool{}, kinds: map[*model.Kind]bool{}, typeNames: map[string]bool{}}
	for i := range changes {
		w.removals = w.removals || changes[i].Rule == diff.FieldRemoved
		for _, f := range changes[i].Findings {
			for _, a := range [...]diff.Anchor{f.Old, f.New} {
				w.kinds[a.Kind] = w.kinds[a.Kind] || f.Side == 0
				// The docstring of a field concerns the objects that have it, whatever their values.
				w.fields[a.Field] = w.fields[a.Field] || a.Field == nil || changes[i].Rule != diff.DocChanged || len(changes[i].Values) > 0
				if w.owners[a.Owner] = true; a.Field == nil {
					w.typeNames[orAny(a.Type).Name.Name], w.typeNames[f.Place.Owner.Name] = true, true
				}
			}
		}
	}
	return w
}

func (w watchlist) has(s slot) bool {
	return w.fields[s.field] && (s.field != nil || w.typeNames[s.typ.Name.Name])
}

func newRelease(api *model.API, set *use.Set, target pulumi.Target, watched watchlist) *release {
	r := &release{
		api: api, set: set, files: map[string]bool{}, given: map[binding]bool{}, watched: watched, byName: make(map[model.Name]*model.Kind, len(api.Kinds)),
		fields: map[*model.Type]map[spelling][]*model.Field{}, meanings: make([]*meaning, len(set.Terms)),
		bound: map[binding]bool{}, inputs: map[*use.Value]bool{},
		kinds: map[*model.Kind][]site{}, classes: map[*model.Type][]site{},
		members: map[*model.Type][]member{}, builds: map[*model.Type][]*build{}, values: map[slot][]given{},
		accepted: map[*use.Entry]bool{}, reads: map[fieldOf][]read{}, received: map[*model.Type][]site{},
		untyped: map[string][]site{}, doubts: newDoubts(set),
	}
	for _, k := range api.Kinds {
		r.byName[k.Name] = k
	}
	// A value may be added to a container after the call that takes it, so names come first.
	r.resolveTerms()
	// An object of arguments is judged where it is given to a resource. Only one that never is stands on its own.
	for _, term := range set.Terms {
		if r.meaning(term.Of).sort != aClass {
			r.bindTerm(term)
		}
	}
	for _, term := range slices.Backward(set.Terms) {
		if r.meaning(term.Of).sort == aClass {
			r.bindTerm(term)
		}
	}
	for _, x := range set.Escapes {
		r.escapeTerm(x.Value, site{at: x.Cause.At, dialect: x.Value.Dialect, cause: x.Cause, byName: !x.Whole, within: x.Value.Caller})
	}
	for _, d := range set.Documents {
		if d.Product == "" || target.HasProduct(d.Product) {
			r.bindDocument(d)
		}
	}
	r.propagateDoubts()
	r.markRelevant()
	return r
}

// meaning returns what a value stands for, which is nothing unless it is a term. It accepts nil.
func (r *release) meaning(v *use.Value) meaning {
	if v == nil || !v.IsTerm() || r.meanings[v.Index] == nil {
		return meaning{}
	}
	return *r.meanings[v.Index]
}

// modules returns the root module, which only programs need.
func (r *release) modules() *module {
	if r.root == nil {
		r.root = newModules(r.api)
	}
	return r.root
}

// found reports whether the code uses the release at all.
func (r *release) found() bool { return r.known || len(r.kinds) > 0 }
