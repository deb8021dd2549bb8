package diff

import "github.com/schemadiff/schemadiff/model"

// release is a model with the indexes that a comparison needs.
type release struct {
	*model.API
	kinds map[model.Name]*model.Kind
	// groups holds the groups in which a kind is served.
	groups map[string]bool
	// copies finds a named type by the side that it was declared for.
	copies map[typeCopy]*model.Type
	// twins finds, for the name of an input, the output that repeats it under another name.
	twins map[model.Name]*model.Type
	// names holds the name of every type, listed or only reached.
	names map[model.Name]bool
	// reach says how each object and named type is used.
	reach            map[*model.Type]use
	hintsReplacement bool
	// hasDocument says that some kind is a [model.Document].
	hasDocument bool
}

type typeCopy struct {
	name model.Name
	side model.Side
}

// use is a set of ways in which a type is reached. Its low bits are a model.Side.
type use uint8

const (
	asInput  = use(model.Input)
	asOutput = use(model.Output)
	// asArgument is an input of a function.
	asArgument use = 4
	// asPart is a part of any other type, whether or not a kind reaches that one.
	asPart use = 8
)

func (u use) sides() model.Side { return model.Side(u & (asInput | asOutput)) }

func newRelease(api *model.API) *release {
	r := &release{
		API:    api,
		kinds:  make(map[model.Name]*model.Kind, len(api.Kinds)),
		groups: map[string]bool{},
		copies: make(map[typeCopy]*model.Type, len(api.Types)),
		twins:  map[model.Name]*model.Type{},
		names:  make(map[model.Name]bool, len(api.Types)),
		reach:  make(map[*model.Type]use, len(api.Types)+2*len(api.Kinds)),
	}
	for _, k := range api.Kinds {
		r.kinds[k.Name] = k
		r.hasDocument = r.hasDocument || k.Category == model.Document
		if !k.Unserved {
			r.groups[k.Name.Group] = true
		}
		if isCall(k) {
			r.mark(k.Input, asInput|asArgument)
		} else {
			r.mark(k.Input, asInput)
		}
		r.mark(k.Output, asOutput)
	}
	for _, t := range api.Types {
		r.copies[typeCopy{t.Name, t.Side}] = t
		r.names[t.Name] = true
		if !t.TwinOf.IsZero() && t.Side != model.Input {
			r.twins[t.TwinOf] = t
		}
		if r.reach[t] == 0 {
			for _, part := range r.appendParts(nil, t, asPart) {
				r.mark(part, asPart)
			}
		}
	}
	return r
}

func isCall(k *model.Kind) bool { return k.Category == model.Function || k.Category == model.Method }

// mark records a use of root and of all that it reaches.
func (r *release) mark(root *model.Type, how use) {
	stack := append(make([]*model.Type, 0, 64), root)
	for len(stack) > 0 {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if t == nil || t.Shape.IsOpaque() {
			continue
		}
		if !t.Name.IsZero() || hasFields(t) {
			known := r.reach[t]
			if known&how == how || how == asPart && known != 0 {
				continue
			}
			r.reach[t] = known | how
			if known == 0 && len(r.Types) == 0 && !t.Name.IsZero() {
				r.names[t.Name] = true
			}
		}
		stack = r.appendParts(stack, t, how)
	}
}

// appendParts appends the types that t refers to, but for anonymous scalars.
func (r *release) appendParts(stack []*model.Type, t *model.Type, how use) []*model.Type {
	for _, f := range t.Fields {
		r.hintsReplacement = r.hintsReplacement || f.Is(model.WillReplace)
		if (how == asPart || exists(f, how.sides())) && f.Type != nil && (!f.Type.Shape.IsLeaf() || !f.Type.Name.IsZero()) {
			stack = append(stack, f.Type)
		}
	}
	if t.Elem != nil {
		stack = append(stack, t.Elem)
	}
	return append(stack, t.Members...)
}

func hasFields(t *model.Type) bool { return t.Shape == model.Object || t.Shape == model.Variants }

// exists reports whether a field is there on one side.
func exists(f *model.Field, side model.Side) bool {
	if side == model.Input {
		return !f.Is(model.ReadOnly)
	}
	return !f.Is(model.WriteOnly)
}

// otherSide returns the type that stands for t on the opposite side, if users meet it there.
func (r *release) otherSide(t *model.Type, side model.Side) *model.Type {
	other := side ^ (model.Input | model.Output)
	candidates := [...]*model.Type{t, r.copies[typeCopy{t.Name, other}], nil, nil}
	if side == model.Input {
		candidates[2] = r.twins[t.Name]
	} else if !t.TwinOf.IsZero() {
		candidates[2], candidates[3] = r.copies[typeCopy{t.TwinOf, other}], r.copies[typeCopy{t.TwinOf, 0}]
	}
	for _, c := range candidates {
		if c != nil && r.reach[c].sides()&other != 0 {
			return c
		}
	}
	return nil
}
