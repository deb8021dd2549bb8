package upstream

import (
	"slices"
	"strings"
	"testing"
)

// The tables are edited by hand for each release of Kubernetes, and a slip there would only make a type go unseen.
func TestTheTablesAreWhole(t *testing.T) {
	reached := slices.Clone(embeddedTypes())
	for i := 0; i < len(reached); i++ {
		for _, f := range reached[i].fields {
			switch {
			case strings.ContainsAny(f.name, "+!?"):
				t.Errorf("%s.%s has its marks out of order", reached[i].name, f.name)
			case f.object() == nil && !slices.Contains([]string{"string", "int", "bool", "amount"}, strings.TrimLeft(f.holds, "[]{}")):
				t.Errorf("%s.%s holds %s, which is in no table", reached[i].name, f.name, f.holds)
			case f.object() != nil && !slices.Contains(reached, f.object()):
				reached = append(reached, f.object())
			}
		}
	}
	if listed := len(readTable(embeddedTable + nestedTable)); len(reached) != listed {
		t.Errorf("%d types are listed, and %d can be reached", listed, len(reached))
	}
}
