package openapi

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// The fields of each object of the specification that some rule reads, or that say nothing about what is sent. Any other
// field is compared as a whole, so that a change to it is a warning. That covers links, and what a later version adds.
var (
	documentFields = strings.Fields(`openapi swagger $self info paths webhooks components definitions parameters responses
		security securityDefinitions servers host basePath schemes consumes produces jsonSchemaDialect`)
	pathItemFields = strings.Fields(`$ref parameters servers additionalOperations
		get put post delete options head patch trace connect query`)
	operationFields = strings.Fields(`$ref operationId deprecated parameters requestBody responses callbacks security servers
		schemes consumes produces`)
	parameterFields = strings.Fields(`$ref name in required deprecated schema content style explode allowReserved allowEmptyValue`)
	bodyFields      = strings.Fields(`$ref required content name in schema`)
	responseFields  = strings.Fields(`$ref headers content schema`)
	mediaTypeFields = strings.Fields(`$ref schema itemSchema`)
	// proseFields are for people, in whichever object they stand.
	proseFields = strings.Fields(`description summary title example examples externalDocs tags`)
)

func isProse(key string) bool {
	return slices.Contains(proseFields, key) || strings.HasPrefix(key, "x-")
}

// unread returns a constraint for each field of an object that is not among those read. The suffix says whose field it
// is, where the subject does not: " of query.limit".
func (r *reader) unread(s jsonschema.Schema, read []string, suffix string) []model.Constraint {
	var constraints []model.Constraint
	for key, value := range s.Node.Pairs() {
		empty := value.Len() == 0 && (value.Is(document.Object) || value.Is(document.Array) || value.Is(document.Null))
		if empty || isProse(key) || slices.Contains(read, strings.ToLower(key)) || slices.Contains(read, key) {
			continue
		}
		var b strings.Builder
		r.writeWhole(&b, s.With(value), nil)
		constraints = append(constraints, model.Constraint{Keyword: key + suffix, Value: model.Value(b.String())})
	}
	return constraints
}

// holdsNames reports whether the keys of a field's value are the author's own, so that "description" is no prose there.
func holdsNames(key string) bool {
	return slices.Contains([]string{"encoding", "headers", "links", "parameters", "properties", "content"}, key)
}

// writeWhole writes a value as canonical JSON, without its prose and with its references followed. Within holds the
// objects that it lies in, to which a reference may lead back.
func (r *reader) writeWhole(b *strings.Builder, s jsonschema.Schema, within []*document.Node) {
	named := holdsNames(s.Node.Key())
	if err := limit.Nesting.Check(int64(len(within))); err != nil {
		r.fail(s.Errorf("%w", err))
	}
	src := r.follow(s)
	switch n := src.Node; {
	case n == nil || slices.Contains(within, n):
		b.WriteString("null")
	case n.Is(document.Array):
		b.WriteByte('[')
		for i, item := range n.Items() {
			if i > 0 {
				b.WriteByte(',')
			}
			r.writeWhole(b, src.With(item), append(within, n))
		}
		b.WriteByte(']')
	case n.Is(document.Object):
		b.WriteByte('{')
		for i, member := range slices.DeleteFunc(n.Sorted(), func(m *document.Node) bool { return !named && isProse(m.Key()) }) {
			if i > 0 {
				b.WriteByte(',')
			}
			b.WriteString(string(model.StringValue(member.Key())) + ":")
			r.writeWhole(b, src.With(member), append(within, n))
		}
		b.WriteByte('}')
	default:
		b.WriteString(n.JSON())
	}
}
