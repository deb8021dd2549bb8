package match

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

func (r *release) bindDocument(d use.Document) {
	at := site{at: d.At, dialect: d.Value.Dialect, spelling: d.Kind.Name}
	switch d.Role {
	case use.Inputs:
		r.bindInputs(d, at)
	case use.Reference:
		if k := r.byName[d.Kind]; k != nil {
			r.kinds[k] = append(r.kinds[k], at)
		}
	case use.Outputs:
		if k := r.kindNamed(d.Kind); k != nil {
			r.bindOutputs(d.Value, k.Output, at.withDoubt(recorded), 0)
		}
	case use.Settings:
		for _, k := range r.api.Kinds {
			if k.Category == model.Provider || k.Category == model.Config {
				r.bindRoot(k, d.Value, position{site: at, partial: true})
			}
		}
	case use.Values, use.PossibleValues:
		if k := r.byName[model.Name{}]; k != nil && k.Input != nil {
			r.bindValues(k, d, at)
		}
	case use.ReleaseValues:
		if k := r.byName[model.Name{}]; k != nil && k.Input != nil {
			r.bindRoot(k, d.Value, position{site: at, overlay: true})
		}
	}
}

func (r *release) bindRoot(k *model.Kind, v *use.Value, at position) {
	r.kinds[k] = append(r.kinds[k], at.site)
	at.root = true
	r.bind(v, k.Input, at)
}

func (r *release) bindInputs(d use.Document, at site) {
	if d.Product != "" {
		if k := r.kindNamed(d.Kind); k != nil {
			r.bindRoot(k, d.Value, position{site: at})
		}
		return
	}
	if r.inputs[d.Value] {
		// The program has said what it is, which may be a patch of the kind that it states.
		return
	}
	if at.within, at.sink = d.Value.Caller, d.Value; d.Doubtful {
		at = at.withDoubt(reassigned)
	}
	if k := r.byName[d.Kind]; k != nil && !d.Kind.IsZero() {
		r.bindRoot(k, d.Value, position{site: at})
	}
	if d.Kind.Group != "" && d.Kind.Name != "" {
		return
	}
	for _, k := range r.api.Kinds {
		if d.Kind.Name != "" && k.Name.Name == d.Kind.Name || d.Kind.Group != "" && k.Name.Group == d.Kind.Group {
			r.bindRoot(k, d.Value, position{site: at.withDoubt(unknownValue)})
		}
	}
}

// bindValues finds a schema's values in a document: at its root, or under the chart's name, as a parent chart has them.
func (r *release) bindValues(k *model.Kind, d use.Document, at site) {
	if chart := d.Chart(); chart != "" && chart != r.api.Name && r.api.Chart != nil {
		return
	}
	v := d.Value
	if nested := v.Get(r.api.Name); nested != nil && nested.Kind == use.Object && r.declared(k.Input, r.api.Name) == 0 {
		v = nested
	} else if d.Role == use.PossibleValues && v.Kind == use.Object {
		known := 0
		for _, entry := range v.Entries {
			known += r.declared(k.Input, entry.Key)
		}
		if known == 0 || 2*known < len(v.Entries) {
			return
		}
	}
	r.bindRoot(k, v, position{site: at, overlay: true})
}

// declared returns 1 if a key is a field of a type, and otherwise 0.
func (r *release) declared(t *model.Type, key string) int {
	for _, t := range alternatives(t) {
		if len(r.fieldsNamed(t, key, use.Data)) > 0 {
			return 1
		}
	}
	return 0
}

// bindOutputs takes the keys of a value as reads of the outputs that they name.
func (r *release) bindOutputs(v *use.Value, t *model.Type, at site, depth int64) {
	if t == nil || v.Kind == use.Literal || r.repeats(v, t, position{field: outputMark}) {
		return
	}
	if v.Kind == use.Choice {
		for _, item := range v.Items {
			r.bindOutputs(item, t, at, depth+1)
		}
		return
	}
	if v.Kind != use.Object && v.Kind != use.List || v.Is(use.Open|use.Loose) || limit.Nesting.Check(depth) != nil {
		r.doubtType(t, model.Output, at.lostAt(v.Cause, unknownValue))
		return
	}
	for _, t := range alternatives(t) {
		for _, item := range v.Items {
			r.bindOutputs(item, t.Elem, at, depth+1)
		}
		for _, entry := range v.Entries {
			if entry.Value.IsNull() {
				continue
			}
			at.at, at.spelling = entry.At, entry.Key
			fields := r.fieldsNamed(t, entry.Key, v.Dialect)
			for _, f := range fields {
				key := fieldOf{t, f, model.Output}
				r.reads[key] = append(r.reads[key], read{site: at})
				r.bindOutputs(entry.Value, f.Type, at, depth+1)
			}
			if len(fields) == 0 {
				r.bindOutputs(entry.Value, t.Elem, at, depth+1)
			}
		}
	}
}

// outputMark sets the bindings of outputs apart from those of inputs.
var outputMark = &model.Field{}
