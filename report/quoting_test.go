package report

import (
	"strings"
	"testing"
)

// These tests follow what the notes quote from a CRD: values, rules and notices.

func kiln(fields ...string) string { return crd(oven, "Kiln", object(fields...), object(), "v1") }

func TestValuesAreQuotedExactly(t *testing.T) {
	r := compareTexts(t,
		kiln("glaze: {type: string, enum: ['a b', 'a  b', 'x`y', ' c']}", "mark: {type: string, default: 'a b'}", "code"),
		kiln("glaze: {type: string, enum: ['a b']}", "mark: {type: string, default: 'a  b'}", "code: {type: string, maxLength: 9, pattern: '^[^`]*$'}"))
	wantAll(t, notesOf(t, r), "loses the values `\" c\"`, `a  b` and `` x`y ``.", "from `\"a b\"` to `\"a  b\"`", "`` pattern: ^[^`]*$ ``")
	wantAll(t, written(t, Text, alone(r), Options{}), "`a  b` and `x`y`.")
	wantAll(t, written(t, HTML, alone(r), Options{}), "<code>a  b</code> and <code>x`y</code>")
	for _, c := range r.Changes {
		if strings.Count(c.Message, "`")%2 != 0 {
			t.Errorf("unpaired backtick in %q", c.Message)
		}
	}
}

func ruled(name, rule string) string {
	return name + ": {type: string, x-kubernetes-validations: [{rule: \"" + rule + "\", message: too hot}]}"
}

func TestARulesMessageIsNotTheRule(t *testing.T) {
	long := "self != '" + strings.Repeat("hot", 20) + "'"
	out := notesOf(t, compareTexts(t, kiln("a", "b", ruled("c", "self != 'x'")), kiln(ruled("a", "self != 'hot'"), ruled("b", long), ruled("c", "self != 'y'"))))
	wantAll(t, out, "`spec.a` now has the CEL rule `self != 'hot'`, with the message `too hot`.",
		"`spec.b` now has a CEL rule with the message `too hot`.", "`spec.c`: its CEL rule with the message `too hot` is edited.")
}

func TestADeprecationKeepsItsLink(t *testing.T) {
	documented := func(name, doc string) string { return name + ": {type: string, description: '" + doc + "'}" }
	out := notesOf(t, compareTexts(t,
		kiln(documented("a", "A vent."), documented("b", "A door. More at https://example.com/doors")),
		kiln(documented("a", "Deprecated: see [the guide](https://example.com/vents)."),
			documented("b", "A door. Deprecated: it sticks. Use a lid. It goes in v2. See https://example.com/lids. More at https://example.com/doors"))))
	wantAll(t, out, "“see the guide (`https://example.com/vents`).”", "“it sticks. Use a lid. See `https://example.com/lids`.”")
}
