package report

import (
	"strings"
	"testing"
)

// These tests hold the notes of CRDs to two things: a place is named once, and the verdict counts what the lines name.

func TestTheVerdictCountsWhatTheLinesName(t *testing.T) {
	before := crd(oven, "Kiln", object("heat"), object(), "v1", "v2") + crd(oven, "Wheel", object("rpm"), object(), "v1")
	after := crd(oven, "Kiln", object("heat", "cone", "owner"), object(), "v1", "v2") + crd(oven, "Wheel", object("rpm", "owner"), object(), "v1") +
		crd(oven, "Shelf", object(), object(), "v1", "v2")
	r := compareTexts(t, before, after)
	wantAll(t, notesOf(t, r), " 3 additions.\n", "- `oven.example.com/v1` and `v2` Shelf is added.\n",
		"- `oven.example.com/v1` and `v2` Kiln gains `spec.cone`.\n", "- `oven.example.com/v1` and `v2` Kiln, and `v1` Wheel gain `spec.owner`.\n")
	wantAll(t, written(t, Text, alone(r), Options{}), " 3 additions.", "oven.example.com/v1:Shelf is added. Also in v2 Shelf.")

	// So does what goes, and every format still names each version.
	r = compareTexts(t, after, before)
	wantAll(t, notesOf(t, r), "**3 breaking changes.**", "- `oven.example.com/v1` and `v2` Shelf is removed.\n")
	wantAll(t, written(t, HTML, alone(r), Options{}), "oven.example.com/v2:Shelf", "oven.example.com/v1:Wheel.spec.owner")
}

func TestKindsWithOtherLimitsStayApart(t *testing.T) {
	api := func(kiln, wheel string) string {
		return crd(oven, "Kiln", object("heat", "size: {type: string"+kiln+"}"), object(), "v1") +
			crd(oven, "Wheel", object("size: {type: string"+wheel+"}"), object(), "v1")
	}
	out := notesOf(t, compareTexts(t, api("", ""), api(", maxLength: 9, pattern: a", ", maxLength: 9")))
	wantAll(t, out, "Kiln: `spec.size` now has `maxLength: 9` and `pattern: a`.", "Wheel: `spec.size` now has `maxLength: 9`.")
}

func TestTheParentsOfSeveralChangesAreNamedOnce(t *testing.T) {
	secrets := func(secret string) string { return object("a: "+secret, "b: "+secret, "c: "+secret) }
	before, after := object("key", "name"), requiring(object("name"), "name")
	const changes = "- `key` is removed.\n%s- `name` is now required.\n"

	out := notesOf(t, compareTexts(t, crd(oven, "Kiln", secrets(before), object(), "v1"), crd(oven, "Kiln", secrets(after), object(), "v1")))
	wantAll(t, out, "  - Under `spec.a`, `spec.b` and `spec.c`:\n    "+strings.Replace(changes, "%s", "    ", 1))

	api := func(secret string) string {
		return crd(oven, "Kiln", secrets(secret), object(), "v1") + crd(oven, "Wheel", object("d: "+secret), object(), "v1")
	}
	wantAll(t, notesOf(t, compareTexts(t, api(before), api(after))),
		"- In `oven.example.com/v1` Kiln, under `spec.a`, `spec.b` and `spec.c`; in Wheel, under `spec.d`:\n  "+strings.Replace(changes, "%s", "  ", 1))
}

func TestAnExampleDoesNotSplitALine(t *testing.T) {
	r := compareTexts(t, kiln("a", "b"), kiln(ruled("a", "self != 'hot'"), ruled("b", "self != 'hot'")))
	const example = " `\"hot\"` is now refused."
	wantAll(t, notesOf(t, r), "`spec.a` and `spec.b` now have the CEL rule `self != 'hot'`, with the message `too hot`."+example)

	// No example is found for one of the two.
	c := &r.Changes[1]
	for _, text := range []*string{&c.Message, &c.Statement.One, &c.Statement.Many} {
		*text = strings.TrimSuffix(*text, example)
	}
	wantAll(t, notesOf(t, r), "`spec.a` and `spec.b` now have the CEL rule `self != 'hot'`, with the message `too hot`.\n")
}
