package usage

import (
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// Unserved returns a warning for each API version that manifests state and neither release serves.
func (c *Code) Unserved(before, after *model.API) []diff.Change {
	var changes []diff.Change
	for _, u := range c.deployed.Unserved(before, after) {
		change := diff.Observed(diff.VersionUnserved, diff.Place{Owner: u.Kind}, "", "Neither release serves it.")
		advice := "Uses " + english.Code(u.Kind.Name) + " in this version, so no change was held against it."
		if len(u.Instead) > 0 {
			advice += " Move to " + english.Code(strings.Join(u.Instead, " or ")) + "."
		}
		change.Impact = diff.Used
		for _, at := range u.Places {
			change.Uses = append(change.Uses, diff.Use{File: at.File, Line: at.Line, Impact: diff.Used, Advice: advice})
		}
		changes = append(changes, change)
	}
	return changes
}
