package gate_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/report"
)

// This is "schemadiff check OLD NEW --uses PATH".
func Example() {
	before := gate.Release{Locator: "../fixtures/acme/v1/python"}
	after := gate.Release{Locator: "../fixtures/acme/v2/python"}
	policy := gate.Policy{Uses: []string{"../fixtures/acme/program"}}

	outcome, err := gate.Check(context.Background(), before, after, gate.Options{Policy: policy})
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range outcome.Document.Comparisons[0].Changes {
		for _, use := range change.Uses {
			fmt.Printf("%s:%d: %s %s\n", use.File, use.Line, change.Rule, change.Subject)
		}
	}
	fmt.Println("passed:", outcome.Status() == gate.Passed)
	// Output:
	// ../fixtures/acme/program/__main__.py:7: field-required apps/v1:HostAlias.ip
	// passed: false
}

// This is "schemadiff bump --base origin/main --uses infra --format markdown", with the project's policy.
func ExampleBump() {
	policy, err := gate.FindPolicy()
	if err != nil {
		log.Fatal(err)
	}
	policy.Uses = []string{"infra"}

	outcome, err := gate.Bump(context.Background(), "origin/main", "", gate.Options{Policy: policy})
	if err != nil {
		log.Fatal(err)
	}
	if err := report.Write(os.Stdout, report.Markdown, outcome.Document, report.Options{Docs: policy.Docs}); err != nil {
		log.Fatal(err)
	}
	os.Exit(int(outcome.Status()))
}
