package helm

import (
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

func TestAnExampleLeavesOutWhatTheDefaultsSupply(t *testing.T) {
	release := func(most string) readertest.Files {
		return chartOf("values.yaml", "spec: {name: east, cone: 1}\n", "values.schema.json", `{"type": "object", "properties": {"spec": {
			"type": "object", "required": ["name", "cone"],
			"properties": {"name": {"type": "string"}, "cone": {"type": "integer", "maximum": `+most+`}}}}}`)
	}
	changes := readertest.ExpectBetween(t, read.Load(t, release("12")), read.Load(t, release("10")), "breaking constraint-tightened spec.cone")
	if got, want := string(changes[0].Example), `{"spec":{"cone":11}}`; got != want {
		t.Errorf("got the example %s, want %s", got, want)
	}
}
