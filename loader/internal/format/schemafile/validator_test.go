package schemafile

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

var (
	pairs     = flag.Int("pairs", 300, "how many pairs of schemas to hold against the validator")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first pair")
)

// compiled is a schema with the validator's reading of it.
type compiled struct {
	*validator.Schema
	text string
}

func compile(t *testing.T, schema any) compiled {
	data, err := json.Marshal(schema)
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("urn:schema", decode(t, data)); err != nil {
		t.Fatal(err)
	}
	return compiled{compiler.MustCompile("urn:schema"), string(data)}
}

func decode(t *testing.T, data []byte) any {
	v, err := validator.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func (c compiled) accepts(v any) bool { return c.Validate(v) == nil }

// withImpliedTypes returns a schema in which "properties" and the like come with the type that they are taken to mean.
func withImpliedTypes(schema any) any {
	switch s := schema.(type) {
	case []any:
		typed := make([]any, len(s))
		for i, item := range s {
			typed[i] = withImpliedTypes(item)
		}
		return typed
	case object:
		typed := object{}
		for key, value := range s {
			typed[key] = withImpliedTypes(value)
			if s["type"] == nil && (strings.HasSuffix(key, "Properties") && !strings.HasPrefix(key, "m") || key == "properties") {
				typed["type"] = "object"
			}
		}
		return typed
	}
	return schema
}

// trial is one or two edits to a random schema.
type trial struct {
	before, after compiled
	changes       []diff.Change
	// refused holds the values that the validator took before the edit and not after, as far as a random search finds.
	refused []any
	// typed is the old schema with its implied types.
	typed compiled
}

func newTrial(t *testing.T, seed uint64) trial {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	root := g.document()
	tr := trial{before: compile(t, root), typed: compile(t, withImpliedTypes(root))}
	values := make([]any, 300)
	for i := range values {
		values[i] = object{"v": g.valueFor(root["properties"].(object)["v"], root["$defs"].(object), 4)}
	}
	for tr.after = tr.before; tr.after.text == tr.before.text; tr.after = compile(t, root) {
		for range 1 + seed%3/2 {
			pick(g, g.edits...)()
		}
	}
	tr.refused = slices.DeleteFunc(values, func(v any) bool { return !tr.before.accepts(v) || tr.after.accepts(v) })
	tr.changes = readertest.Compare(t, read.Text, tr.before.text, tr.after.text).Changes
	return tr
}

// isConventional reports whether the manual says that a value does not count: it is not the object that "properties"
// implies, or it has a key that is only now declared, as an optional field.
func (tr trial) isConventional(v any) bool {
	text, _ := json.Marshal(v)
	return !tr.typed.accepts(v) || slices.ContainsFunc(tr.changes, func(c diff.Change) bool {
		steps := c.Findings[0].Place.Steps
		return c.Rule == diff.FieldAdded && bytes.Contains(text, []byte(`"`+steps[len(steps)-1].Name+`":`))
	})
}

// TestAgreesWithValidator edits random schemas, and asks an independent validator about each verdict and each example.
// The removal of a field from an open object is left out: it is breaking by convention, and refuses nothing.
func TestAgreesWithValidator(t *testing.T) {
	var broken, onlyWarned, verdicts, unproven, breaking, examples int
	for seed := *firstSeed; seed < *firstSeed+uint64(*pairs); seed++ {
		tr := newTrial(t, seed)
		show := func(what string, v any) string {
			text, _ := json.Marshal(v)
			return fmt.Sprintf("seed %d: %s %s\nold %s\nnew %s", seed, what, text, tr.before.text, tr.after.text)
		}
		worst, isVerdict, hasExample := diff.Docs, false, false
		for _, c := range tr.changes {
			worst = max(worst, c.Level)
			switch {
			case c.Example != nil:
				if v := decode(t, c.Example); !tr.before.accepts(v) || tr.after.accepts(v) {
					t.Error(show("the example is false:", v))
				}
				examples, hasExample = examples+1, true
			case c.Level != diff.Breaking || c.Rule == diff.FieldRemoved:
				continue
			default:
				t.Log(show("no example for", c.Subject+": "+c.Message))
			}
			breaking, isVerdict = breaking+1, true
		}
		if isVerdict {
			verdicts++
			if !hasExample && len(tr.refused) == 0 {
				unproven++
			}
		}
		if refused := slices.DeleteFunc(tr.refused, tr.isConventional); len(refused) > 0 {
			broken++
			if worst < diff.Warning {
				t.Error(show("nothing reports that this is now refused:", refused[0]))
			} else if worst == diff.Warning {
				onlyWarned++
				t.Log(show("only a warning reports that this is now refused:", refused[0]))
			}
		}
	}
	t.Logf("%d pairs: the validator refuses a value in %d, of which %d are only warned of; %d have a breaking verdict, of which %d have no instance; %d of %d breaking changes have an example",
		*pairs, broken, onlyWarned, verdicts, unproven, examples, breaking)
	if broken < *pairs/10 || onlyWarned*100 > broken || unproven*100 > verdicts*3 || examples*100 < breaking*85 {
		t.Error("want breaks in 10% of the pairs, at most 1% of them only warned of and 3% of the verdicts without an instance, and examples for 85%")
	}
}
