package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/lists"
)

// splitAlso sorts the other subjects of e into its twins and the rest.
func (e *Entry) splitAlso() (twins, others []string) {
	if e.IsKind() {
		return e.Also, nil
	}
	if len(e.Also) == 0 || len(e.Findings) == 0 {
		return nil, e.Also
	}
	isTwin := map[string]bool{}
	for i := range e.Findings {
		// Where the leading member is itself a twin, the others do not merely repeat it.
		isTwin[e.Findings[i].Subject] = e.Findings[i].Twin && !e.Findings[0].Twin
	}
	for _, s := range e.Also {
		if isTwin[s] {
			twins = append(twins, s)
		} else {
			others = append(others, s)
		}
	}
	return twins, others
}

// TwinNames returns the twins that share the change, if it is to a kind or the reader may have to edit uses of them.
func (e *Entry) TwinNames() (names []string) {
	if !e.IsKind() && e.Category != Breaking {
		return nil
	}
	twins, _ := e.splitAlso()
	for _, s := range twins {
		if owner, _ := SplitSubject(s); owner.Group == e.Owner.Group && !slices.Contains(names, owner.Name) {
			names = append(names, owner.Name)
		}
	}
	return names
}

// Places returns the place of e and then the others of its fold, twins aside.
func (e *Entry) Places() []Place {
	all := []Place{e.Place}
	_, others := e.splitAlso()
	if len(others) == 0 {
		return all
	}
	known := map[string]Place{}
	if e.Owner.Group == "" {
		for i := range e.Findings {
			known[e.Findings[i].Subject] = placeOf(&e.Findings[i])
		}
	}
	for _, s := range others {
		p, ok := known[s]
		if !ok {
			p.Owner, p.Path = SplitSubject(s)
		}
		all = append(all, p)
	}
	return all
}

// Groups returns the groups in which a change shows.
func (e *Entry) Groups() []string {
	groups := []string{e.Owner.Group}
	for _, s := range e.Also {
		owner, _ := SplitSubject(s)
		groups = append(groups, owner.Group)
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// Owners returns the kinds and types that the subjects of a change start with.
func (e *Entry) Owners() []string {
	if e.Owner.Group == "" && len(e.Findings) > 0 {
		return lists.Map(e.Findings, func(f diff.Finding) string { return f.Owner.String() })
	}
	return lists.Map(append([]string{e.Subject}, e.Also...), func(s string) string {
		owner, _ := SplitSubject(s)
		return owner.String()
	})
}

// KeepsName reports whether the kind goes to, or comes from, a kind of the same name in another group.
func (e *Entry) KeepsName() bool {
	other, _ := SplitSubject(e.Successor + e.PromotedFrom)
	return other.Group != "" && other.Name == e.Owner.Name && !e.Guessed
}

// Destination is equal for the kinds that go to, or come from, the same place.
func (e *Entry) Destination() string {
	switch other, _ := SplitSubject(e.Successor + e.PromotedFrom); {
	case e.KeepsName():
		return other.Group
	case other.IsZero():
		return ""
	default:
		return e.Subject
	}
}

// MigrationKey is equal for the kinds whose successors differ from them in the same way.
func (e *Entry) MigrationKey() string {
	if e.Migration == nil {
		return ""
	}
	var key strings.Builder
	for _, d := range e.Migration.Differences {
		key.WriteString(d.Path + "\x00" + d.Message + "\x00")
	}
	return key.String() + strconv.Itoa(e.Migration.Omitted)
}

// An Entry is a change with what every format asks about it.
type Entry struct {
	*diff.Change
	Category Category
	Fails    bool
	// The owner of the place is spelled as in the subject.
	Place
}

func NewEntry(c *diff.Change) *Entry {
	e := &Entry{Change: c, Category: Categorize(c)}
	if len(c.Findings) == 0 {
		e.Owner, e.Path = SplitSubject(c.Subject)
	} else {
		e.Place = placeOf(&c.Findings[0])
	}
	return e
}

// Symbol returns the last field of the path as a program spells it, or "" if that is its wire name.
func (e *Entry) Symbol() string {
	if len(e.Findings) == 0 {
		return ""
	}
	return e.Findings[0].Symbol
}

// SpelledPath returns the path in the reader's spelling.
func (e *Entry) SpelledPath() string {
	if e.Symbol() == "" {
		return e.Path
	}
	field := strings.TrimRight(e.Path, "[]{}")
	return field[:strings.LastIndexByte(field, '.')+1] + e.Symbol() + e.Path[len(field):]
}

func (e *Entry) IsKind() bool { return e.Rule == diff.KindAdded || e.Rule == diff.KindRemoved }
