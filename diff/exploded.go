package diff

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// fieldsAsSent returns the fields of a pair of requests, ready to be paired. The parameters shelf and depth send the same
// query string as an exploded object with those two fields. So where a key has moved into, out of or between such
// objects, the objects give way to their fields.
func fieldsAsSent(p *pair) (olds, news []*model.Field) {
	olds, news = p.old.Fields, p.new.Fields
	isExploded := func(f *model.Field) bool { return f.Is(model.Exploded) }
	if p.kind == nil || !slices.ContainsFunc(olds, isExploded) && !slices.ContainsFunc(news, isExploded) {
		return olds, news
	}
	// carriers holds for each key that was sent the parameter that it belonged to.
	carriers := map[string]string{}
	var oldParts, newParts []*model.Field
	for _, f := range olds {
		for _, part := range partsOf(f) {
			oldParts, carriers[fieldKey(part)] = append(oldParts, part), fieldKey(f)
		}
	}
	moved := false
	for _, f := range news {
		for _, part := range partsOf(f) {
			carrier, sent := carriers[fieldKey(part)]
			newParts, moved = append(newParts, part), moved || sent && carrier != fieldKey(f)
		}
	}
	if moved {
		return oldParts, newParts
	}
	return olds, news
}

// partsOf returns the parameters that a field is sent as, which is itself unless it is an exploded object with nothing
// but fields.
func partsOf(f *model.Field) []*model.Field {
	object := orAny(f.Type)
	if len(object.Members) == 2 && object.Members[1].Shape == model.Null {
		object = object.Members[0]
	}
	saysMore := func(k model.Constraint) bool { return k.Keyword != "additionalProperties" }
	if !f.Is(model.Exploded) || len(object.Fields) == 0 || object.Elem != nil || slices.ContainsFunc(object.Constraints, saysMore) {
		return []*model.Field{f}
	}
	place, _, _ := strings.Cut(fieldKey(f), ".")
	parts := make([]*model.Field, len(object.Fields))
	for i, field := range object.Fields {
		part := new(*field)
		part.Name, part.Role, part.Line = place+"."+field.Name, f.Role, f.Line
		part.Extra = &model.FieldExtra{Default: field.Extras().Default, File: f.Extras().File}
		if orAny(field.Type).Shape == model.List {
			part.Flags |= model.Repeatable
		}
		if field.Is(model.Required) && !f.Is(model.Required) {
			part.Flags &^= model.Required
			if len(object.Fields) > 1 { // It has to be sent whenever one of the others is.
				part.Type = new(*orAny(field.Type))
				part.Type.Constraints = append(slices.Clip(part.Type.Constraints), model.Constraint{Keyword: "required with", Value: model.StringValue(f.Name)})
			}
		}
		parts[i] = part
	}
	return parts
}
