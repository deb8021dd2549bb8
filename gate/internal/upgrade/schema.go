package upgrade

import (
	"bytes"
	"errors"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// refusal is a value that a schema does not allow, or the map that lacks one which it demands.
type refusal struct {
	given
	why string
}

// checkSchemas holds each release's values against the new chart's schemas, with the validator that Helm uses. We cannot
// leave that to helm, which would download whatever a schema refers to.
func (j *judge) checkSchemas() {
	v := validator{}
	for _, t := range j.trials {
		if t.refusals, t.validated = v.refusals(j.after.Chart.Values, t.Values); len(t.refusals) == 0 {
			continue
		}
		known, _ := v.refusals(j.before.Chart.Values, t.oldValues)
		t.refusals = slices.DeleteFunc(t.refusals, func(r refusal) bool {
			return r.Unknown || slices.ContainsFunc(known, func(k refusal) bool { return slices.Equal(k.path, r.path) && k.why == r.why })
		})
		for _, r := range t.refusals {
			if !j.isTold(t, r) {
				text := "The new schema refuses it: " + english.Code(t.secrets.censor(r.why)) + "."
				t.find(diff.Observed(diff.RenderFailed, r.path.place(), "schema", text), t.lineOf(r.given), t.impactOf(r.given), t.blame(r.given))
			}
		}
	}
}

// isTold reports whether a change between the charts already fails the gate for a refused value.
func (j *judge) isTold(t *trial, r refusal) bool {
	return slices.ContainsFunc(t.touches, func(touch *touch) bool {
		return touch.finding.Level == diff.Breaking && touch.breaks() && len(r.path) > 0 && touch.path.overlaps(r.path)
	}) || slices.ContainsFunc(j.result.Changes, func(c diff.Change) bool {
		return c.Level == diff.Breaking && c.Impact == diff.Used && !isAboutKeys(&c) && slices.ContainsFunc(c.Findings, func(f diff.Finding) bool {
			return slices.EqualFunc(f.Place.Steps, r.path.place().Steps, sameStep)
		})
	})
}

// sameStep takes any two items of a list for the same, since a path does not say which position of a tuple it leads to.
func sameStep(a, b diff.Step) bool { return a == b || a.In == model.List && b.In == model.List }

// validator remembers the schemas that it has compiled. One that it could not compile is nil.
type validator map[*model.Setting]*jsonschema.Schema

func (v validator) compile(s *model.Setting) *jsonschema.Schema {
	schema, known := v[s]
	if known {
		return schema
	}
	const address = "file:///values.schema.json"
	compiler := jsonschema.NewCompiler()
	// A loader with no schemes reads neither files nor the network.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(s.Schema)); err == nil && compiler.AddResource(address, doc) == nil {
		schema, _ = compiler.Compile(address) // With no schema, the comparison of the two is all that there is to go by.
	}
	v[s] = schema
	return schema
}

// refusals returns what the schemas of a chart and of its subcharts refuse, and whether all of them could be asked.
func (v validator) refusals(root *model.Setting, values *tree.Value) (found []refusal, whole bool) {
	whole = true
	all, _ := coalesce(root, values).(map[string]any)
	var visit func(s *model.Setting, g given, instance map[string]any)
	visit = func(s *model.Setting, g given, instance map[string]any) {
		if instance == nil || s != root && instance["enabled"] == false {
			return
		}
		if s.Schema != nil {
			if s != root {
				instance["global"] = coalesce(root.Member("global"), tree.Merge(tree.NewObject(g.At), values.Get("global")))
			}
			if schema := v.compile(s); schema == nil {
				whole = false
			} else if failure, ok := errors.AsType[*jsonschema.ValidationError](schema.Validate(instance)); ok {
				found = append(found, refusalsIn(failure, g)...)
			}
		}
		for _, member := range s.Keys {
			inner, _ := instance[member.Name].(map[string]any)
			visit(member, g.step(member.Name), inner)
		}
	}
	visit(root, given{Value: values}, all)
	slices.SortStableFunc(found, func(a, b refusal) int { return slices.Compare(a.path.to(a.why), b.path.to(b.why)) })
	return found, whole
}

// coalesce lays values over a chart's defaults as Helm does, in the form that the validator takes.
func coalesce(s *model.Setting, v *tree.Value) any {
	if v != nil && !v.Is(document.Object) || v == nil && s.Default != "{}" {
		text := []byte(s.Default)
		if v != nil {
			text = v.JSON()
		}
		instance, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text)) // Both are JSON that we wrote.
		return instance
	}
	members := map[string]any{}
	for _, member := range s.Keys {
		if member.Default != "" && v.Get(member.Name) == nil {
			members[member.Name] = coalesce(member, nil)
		}
	}
	for _, member := range v.Members() {
		// A null deletes a default.
		if below := s.Member(member.Key); member.IsSet() || below.Default == "" {
			members[member.Key] = coalesce(below, member)
		}
	}
	return members
}

// step returns a member or an item. For one that the user does not give, it is an empty value on the line of the nearest.
func (g given) step(key string) given {
	if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(g.Items()) {
		return g.children()[i]
	}
	if member := g.Get(key); member != nil {
		return given{member, g.path.to(key)}
	}
	return given{tree.NewObject(g.At), g.path.to(key)}
}

var inEnglish = message.NewPrinter(language.English)

func refusalsIn(failure *jsonschema.ValidationError, root given) (found []refusal) {
	g := root
	for _, key := range failure.InstanceLocation {
		g = g.step(key)
	}
	switch k := failure.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			found = append(found, refusalsIn(cause, root)...)
		}
	case *kind.AdditionalProperties:
		for _, key := range k.Properties {
			found = append(found, refusal{g.step(key), "no such key is allowed"})
		}
	default:
		found = append(found, refusal{g, k.LocalizedString(inEnglish)})
	}
	return found
}
