// Package ci renders the formats that CI hosts read: GitHub annotations, SARIF, JUnit and GitLab Code Quality.
package ci

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// Options holds what the formats need to know besides the report.
type Options struct {
	// Source is the file to point at for a change with no place of its own.
	Source      string
	ToolVersion string
}

// The rules of the alerts that are about no change.
const (
	// uncheckedRule is for a package that could not be fetched or read.
	uncheckedRule = "could-not-check"
	// unexaminedRule is for anything else that the verdict does not cover.
	unexaminedRule = "not-examined"
)

// An alert is a change, or something that was not compared, at one place in the user's repository.
type alert struct {
	rule, subject string
	severity      severity
	// text stands alone.
	text string
	// at has a line, and a file unless none is known.
	at model.Location
	// fingerprint is unique within a report, and does not change when lines move.
	fingerprint string
	// accepted is the reason why a policy lets the change through, if it does.
	accepted *diff.Acceptance
	// fix mends the place. It may be nil.
	fix *diff.Fix
}

// severity follows the gate where there is one, so that a run that passes shows no errors.
type severity uint8

const (
	severityError severity = iota
	severityWarning
	severityNotice
)

func severityOf(v *view.Comparison, e *view.Entry) severity {
	switch {
	case e.Fails, !v.Gated() && e.Category == view.Breaking && e.Accepted == nil:
		return severityError
	case e.Level >= diff.Warning && e.Accepted == nil:
		return severityWarning
	default:
		return severityNotice
	}
}

// alerts returns what a changelog lists, the most severe first.
func alerts(doc *view.Report, opts Options) []alert {
	var all []alert
	seen := map[[sha256.Size]byte]int{}
	add := func(a alert, identity ...string) {
		a.at = model.Location{File: cleanPath(cmp.Or(a.at.File, opts.Source)), Line: max(a.at.Line, 1)}
		sum := sha256.Sum256([]byte(strings.Join(append(identity, a.at.File), "\x00")))
		seen[sum]++
		a.fingerprint = hex.EncodeToString(sum[:12]) + ":" + strconv.Itoa(seen[sum])
		all = append(all, a)
	}
	for _, p := range doc.Failed() {
		text := phrase.Format("%s could not be checked: %s", phrase.Subject(p.Name), wording.Reason(p))
		add(alert{rule: uncheckedRule, subject: p.Name, text: text.String(), at: p.Origin}, uncheckedRule, p.Name)
	}
	for _, u := range doc.Unexamined() {
		a := alert{rule: unexaminedRule, subject: u.What, severity: severityWarning, at: model.Location{File: u.File, Line: u.Line}}
		if doc.Strict {
			a.severity = severityError
		}
		a.text = phrase.Format("Not examined: %s", wording.Unexamined(u)).String()
		add(a, unexaminedRule, u.What)
	}
	for i, v := range doc.Comparisons {
		var context phrase.Phrase
		if !doc.IsSingle() {
			context = wording.TitleOf(doc, i, v)
		}
		for _, e := range v.Itemized() {
			a := alert{rule: string(e.Rule), subject: e.Subject, severity: severityOf(v, e), accepted: e.Accepted}
			text := phrase.Join(": ", context, phrase.Sentences(wording.Statement(e), wording.Acceptance(e)))
			for _, use := range e.Uses {
				a.text, a.at = phrase.Sentences(text, wording.UseAdvice(use)).String(), model.Location{File: use.File, Line: use.Line}
				a.fix = use.Fix
				add(a, v.New.Name, e.ID)
			}
			if len(e.Uses) == 0 {
				a.text, a.at = text.String(), cmp.Or(v.Origin, e.Location)
				add(a, v.New.Name, e.ID)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b alert) int { return cmp.Compare(a.severity, b.severity) })
	return all
}

// cleanPath spells a path as hosts expect it: with slashes, and without "./".
func cleanPath(file string) string {
	if file == "" {
		return ""
	}
	return path.Clean(filepath.ToSlash(file))
}
