package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
)

// Ledger applies accept entries to the comparisons of one run, and keeps track of the entries that did nothing.
type Ledger struct {
	path    string
	entries []*account
}

// account is an entry and what became of it.
type account struct {
	Entry
	subjects Globs
	expired  bool
	// tried says that the entry's package was compared, and matched that one of its changes fits the entry.
	tried, matched bool
}

// NewLedger opens a ledger for entries of the file at path. An entry holds through its last day, in UTC.
func NewLedger(path string, entries []Entry, now time.Time) *Ledger {
	l := &Ledger{path: filepath.ToSlash(path)}
	today := now.UTC().Format(time.DateOnly)
	for _, e := range entries {
		l.entries = append(l.entries, &account{Entry: e, subjects: NewGlobs(e.Subjects...), expired: e.Until != "" && e.Until < today})
	}
	return l
}

// covers reports whether the entry names a member of a change, as it is named now or as it used to be.
func (a *account) covers(c *diff.Change, f *diff.Finding) bool {
	if a.Rule == c.Rule && a.subjects.covers(f) {
		return true
	}
	coversFormer := func(subject string) bool {
		named := *f
		named.Subject = subject
		former, ok := formerName(c, &named)
		return ok && a.Rule == former.rule && a.subjects.Match(former.subject)
	}
	return coversFormer(f.Subject) || slices.ContainsFunc(f.Aliases, func(alias diff.Alias) bool { return coversFormer(alias.Subject) })
}

// accountsFor returns the entries that have a change's rule, and then those that have its former one.
func accountsFor(c *diff.Change, byRule map[diff.RuleID][]*account) []*account {
	for i := range c.Findings {
		if former, ok := formerName(c, &c.Findings[i]); ok && former.rule != c.Rule {
			return slices.Concat(byRule[c.Rule], byRule[former.rule])
		}
	}
	return byRule[c.Rule]
}

// byRule returns the entries that hold for the package of r.
func (l *Ledger) byRule(r *diff.Result) map[diff.RuleID][]*account {
	accounts := map[diff.RuleID][]*account{}
	for _, a := range l.entries {
		pattern := []string{a.Package}
		if a.Package == "" || MatchPackage(pattern, r.New.Name) || MatchPackage(pattern, r.Old.Name) {
			a.tried = true
			accounts[a.Rule] = append(accounts[a.Rule], a)
		}
	}
	return accounts
}

// Observe records which entries match a change of r. It comes before [Policy.Select], because an entry is not stale
// just because this run leaves its change out.
func (l *Ledger) Observe(r *diff.Result) {
	accounts := l.byRule(r)
	for i := range r.Changes {
		c := &r.Changes[i]
		for _, a := range accountsFor(c, accounts) {
			for j := 0; j < len(c.Findings) && !a.matched; j++ {
				a.matched = a.covers(c, &c.Findings[j])
			}
		}
	}
}

// Accept marks the changes that an entry covers. A fold of which it covers only some members is split.
func (l *Ledger) Accept(r *diff.Result) {
	accounts := l.byRule(r)
	if len(accounts) == 0 {
		return
	}
	var changes []diff.Change
	for i := range r.Changes {
		open := &r.Changes[i]
		for _, a := range accountsFor(open, accounts) {
			if a.expired || open == nil || open.Accepted != nil {
				continue
			}
			if covered, rest := open.Split(func(f *diff.Finding) bool { return a.covers(open, f) }); covered != nil {
				if rest != nil {
					covered.Uses, rest.Uses = usesOf(covered, open), usesOf(rest, open)
				}
				covered.Accepted = &a.Acceptance
				changes, open = append(changes, *covered), rest
			}
		}
		if open != nil {
			changes = append(changes, *open)
		}
	}
	r.SetChanges(changes)
}

// usesOf returns those uses of a fold that belong to one part of it.
func usesOf(part, whole *diff.Change) []diff.Use {
	var uses []diff.Use
	for _, use := range whole.Uses {
		if use.Subject == "" {
			use.Subject = whole.Subject
		}
		if use.Subject == part.Subject {
			use.Subject = ""
		} else if _, isMember := slices.BinarySearch(part.Also, use.Subject); !isMember {
			continue
		}
		uses = append(uses, use)
	}
	return uses
}

// Notes points out the entries that have expired, and those that match no change of a package that was compared.
func (l *Ledger) Notes() []string {
	var notes, staleLines []string
	var stale *account
	for _, a := range l.entries {
		switch {
		case a.tried && a.expired:
			notes = append(notes, fmt.Sprintf("The accept entry for %s expired after %s.", l.describe(a), a.Until))
		case a.tried && !a.matched:
			stale, staleLines = a, append(staleLines, strconv.Itoa(a.line))
		}
	}
	switch len(staleLines) {
	case 0:
		return notes
	case 1:
		return append(notes, fmt.Sprintf("The accept entry for %s matches nothing.", l.describe(stale)))
	default:
		return append(notes, fmt.Sprintf("%d accept entries in %s match nothing: those on lines %s.",
			len(staleLines), english.Code(l.path), strings.Join(staleLines, ", ")))
	}
}

func (l *Ledger) describe(a *account) string {
	return fmt.Sprintf("%s (%s)", english.Code(a.Subjects[0]), english.Code(l.path+":"+strconv.Itoa(a.line)))
}

// Failing returns the entries that accept exactly the changes that fail the gate in judged results.
func Failing(results []*diff.Result, reason string) []Entry {
	var entries []Entry
	// Two keywords of one rule can change on one subject, and one entry accepts both.
	written := map[[3]string]bool{}
	for _, r := range results {
		failing := map[string]bool{}
		for _, id := range r.Gate.Failing {
			failing[id] = true
		}
		for i := range r.Changes {
			c := &r.Changes[i]
			if !failing[c.ID] || c.Accepted != nil || c.Impact == diff.Unused {
				continue
			}
			e := Entry{Rule: c.Rule, Package: r.New.Name, Acceptance: diff.Acceptance{Reason: reason}}
			for _, subject := range append([]string{c.Subject}, c.Also...) {
				if key := [3]string{e.Package, string(e.Rule), subject}; !written[key] {
					written[key], e.Subjects = true, append(e.Subjects, subject)
				}
			}
			if e.Subjects != nil {
				entries = append(entries, e)
			}
		}
	}
	return entries
}
