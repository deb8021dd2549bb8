package match_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/match"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// release returns a package with one resource, Kiln, whose inputs and outputs are these fields.
func release(fields ...*model.Field) *model.API {
	object := func() *model.Type { return &model.Type{Shape: model.Object, Fields: fields} }
	return &model.API{
		Product: "acme", Format: "test", Family: "test", Conventions: model.Conventions{Generated: true},
		Kinds: []*model.Kind{{Name: model.Name{Group: "index", Name: "Kiln"}, Input: object(), Output: object()}},
	}
}

func field(name string, shape model.Shape, flags model.Flags) *model.Field {
	return &model.Field{Name: name, Type: &model.Type{Shape: shape}, Flags: flags}
}

func line(n int) model.Location { return model.Location{File: "main.py", Line: n} }

// program builds the uses that a reader would find.
type program struct{ use.Set }

func (p *program) term(v use.Value) *use.Value {
	v.Index, v.Dialect = int32(len(p.Terms)), use.Python
	p.Terms = append(p.Terms, &v)
	return &v
}

// kiln makes one on line 1. Its entries stand on the lines that follow.
func (p *program) kiln(flags use.Flags, entries ...use.Entry) *use.Value {
	for i := range entries {
		entries[i].At = line(i + 2)
	}
	root := p.term(use.Value{Kind: use.Package, Flags: use.Symbol, At: line(1)})
	class := p.term(use.Value{Kind: use.Member, Flags: use.Symbol, Of: root, Text: "Kiln", At: line(1)})
	inputs := &use.Value{Kind: use.Object, Dialect: use.Python, Flags: flags, Entries: entries, At: line(1)}
	return p.term(use.Value{Kind: use.Call, Of: class, Items: []*use.Value{{Kind: use.List}, inputs}, At: line(1)})
}

func literal(shape model.Shape, text string) *use.Value {
	return &use.Value{Kind: use.Literal, Dialect: use.Python, Shape: shape, Text: text}
}

func TestJudge(t *testing.T) {
	fuel, one := field("fuelType", model.String, 0), literal(model.Integer, "1")
	setsFuel := func(v *use.Value) func(*program) {
		return func(p *program) { p.kiln(0, use.Entry{Key: "fuel_type", Value: v}) }
	}
	removed, required := release(), release(field("fuelType", model.String, model.Required))
	retyped := release(field("fuelType", model.Integer, 0))
	for _, tc := range []struct {
		name  string
		after *model.API
		code  func(*program)
		want  []string
	}{
		{"a removed input is set", removed, setsFuel(one), []string{"2 used"}},
		{"a removed input is left out", removed, func(p *program) { p.kiln(0) }, nil},
		{"unknown keys may set it", removed, func(p *program) { p.kiln(use.Open) }, []string{"1 maybe"}},
		{"a removed output is read", removed, func(p *program) {
			p.term(use.Value{Kind: use.Member, Of: p.kiln(0), Text: "fuel_type", At: line(7)})
		}, []string{"7 used"}},
		{"a resource goes out of sight", removed, func(p *program) {
			p.Escapes = []use.Escape{{Value: p.kiln(0), Cause: &use.Cause{At: line(7)}, Whole: true}}
		}, []string{"7 maybe"}},
		{"a required input is left out", required, func(p *program) { p.kiln(0) }, []string{"1 used"}},
		{"a required input is given", required, setsFuel(literal(model.String, "gas")), nil},
		{"a required input is null", required, setsFuel(literal(model.Null, "null")), []string{"2 used"}},
		{"a value has the old type", retyped, setsFuel(literal(model.String, "gas")), []string{"2 used"}},
		{"a value has the new type", retyped, setsFuel(one), nil},
		{"a value has an unknown type", retyped, setsFuel(&use.Value{At: line(2)}), []string{"2 maybe"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			before, p := release(fuel), &program{}
			tc.code(p)
			result, err := diff.Compare(before, tc.after, diff.Options{})
			if err != nil {
				t.Fatal(err)
			}
			changes, found := match.Judge(result.Changes, before, tc.after, pulumi.Target{Products: []string{"acme"}}, &p.Set)
			var got []string
			for _, c := range changes {
				for _, u := range c.Uses {
					got = append(got, fmt.Sprint(u.Line, " ", u.Impact))
				}
			}
			if !found || !slices.Equal(got, tc.want) {
				t.Errorf("got %q (found: %v), want %q", got, found, tc.want)
			}
		})
	}
}
