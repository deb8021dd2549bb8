package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// kindSuccessors finds the kind that takes the place of a removed one.
type kindSuccessors struct {
	// latest and former hold each kind's preferred served version, in the new and the old release.
	latest, former map[model.Name]*model.Kind
	byAlias        map[model.Name]*model.Kind
	// added and removed hold the kinds that came and went, by their fields.
	added, removed map[string][]*model.Kind
}

func newKindSuccessors(c *comparison, pairs []*kindPair) *kindSuccessors {
	h := &kindSuccessors{
		latest: map[model.Name]*model.Kind{}, former: map[model.Name]*model.Kind{}, byAlias: map[model.Name]*model.Kind{},
		added: map[string][]*model.Kind{}, removed: map[string][]*model.Kind{},
	}
	offer := func(to map[model.Name]*model.Kind, name model.Name, k *model.Kind) {
		if to[name] == nil || preferVersion(k.Name, to[name].Name) > 0 {
			to[name] = k
		}
	}
	for _, k := range pairs {
		if served(k.old) {
			lineage, _ := k.old.Name.SplitVersion()
			offer(h.former, lineage, k.old)
		}
		if served(k.new) {
			lineage, _ := k.new.Name.SplitVersion()
			offer(h.latest, lineage, k.new)
			for _, alias := range k.new.Aliases {
				if c.old.kinds[alias] != nil {
					offer(h.byAlias, alias, k.new)
				}
			}
		}
		// A rename is guessed from equal fields only in an SDK. Kubernetes kinds all have metadata, spec and status.
		if (k.old == nil || k.new == nil) && c.Generated && !c.KindsAreTypes {
			if outline := outlineOf(k.latest()); outline != "" {
				byOutline := h.removed
				if k.old == nil {
					byOutline = h.added
				}
				byOutline[outline] = append(byOutline[outline], k.latest())
			}
		}
	}
	return h
}

// of returns the successor of a removed kind, and whether the new release proves it.
func (h *kindSuccessors) of(k *model.Kind) (successor *model.Kind, proven bool) {
	lineage, _ := k.Name.SplitVersion()
	if successor := cmp.Or(h.latest[lineage], h.byAlias[k.Name]); successor != nil {
		return successor, true
	}
	if outline := outlineOf(k); len(h.added[outline]) == 1 && len(h.removed[outline]) == 1 {
		return h.added[outline][0], false
	}
	return nil, false
}

// promotedFrom returns the old release's best version of an added kind, if that was less stable.
func (h *kindSuccessors) promotedFrom(k *model.Kind) *model.Kind {
	lineage, _ := k.Name.SplitVersion()
	if from := h.former[lineage]; from != nil && from.Name.Stability() < k.Name.Stability() {
		return from
	}
	return nil
}

// outlineOf lists the fields of a kind, if they are enough to know it by.
func outlineOf(k *model.Kind) string {
	var names []string
	for _, t := range [...]*model.Type{k.Input, k.Output} {
		for _, f := range orAny(t).Fields {
			names = append(names, f.Name)
		}
	}
	if names = list.SortedSet(names); len(names) < 5 {
		return ""
	}
	return k.Category.String() + " " + strings.Join(names, " ")
}

// preferVersion orders the versions of a kind as Kubernetes does: by stability, then by their numbers. A kind without
// a version, which is a package's default, comes before all.
func preferVersion(a, b model.Name) int {
	_, x := a.SplitVersion()
	_, y := b.SplitVersion()
	return cmp.Or(falseFirst(x == "", y == ""), cmp.Compare(a.Stability(), b.Stability()),
		slices.Compare(numbers(x), numbers(y)), strings.Compare(b.String(), a.String()))
}

func numbers(version string) (all []uint64) {
	for digits := range strings.FieldsFuncSeq(version, unicode.IsLetter) {
		n, _ := strconv.ParseUint(digits, 10, 64) // A number too great for this reads as the greatest.
		all = append(all, n)
	}
	return all
}

// fieldSuccessors finds, among the fields that an object gained, the one that takes the place of a removed field.
type fieldSuccessors struct {
	byName map[string]*model.Field
	// added and removed hold the fields by each clue to a rename.
	added, removed map[string][]*model.Field
	// claimed holds the added fields that are reported with the field that they replace.
	claimed map[*model.Field]bool
}

func newFieldSuccessors(removed, added []*model.Field) *fieldSuccessors {
	if len(added) == 0 {
		return &fieldSuccessors{}
	}
	h := &fieldSuccessors{byName: map[string]*model.Field{}, added: byClue(added), removed: byClue(removed), claimed: map[*model.Field]bool{}}
	for _, f := range added {
		h.byName[f.Name] = f
	}
	return h
}

// clues returns what a field keeps when it is renamed: its type, with its docstring or the letters of its name.
func clues(f *model.Field) []string {
	shape := typeStyle{unnamed: true}.describe(f.Type)
	all := []string{shape + " named " + strings.ToLower(english.Letters(f.Name))}
	if doc := collapse(f.Doc); len(doc) >= 20 {
		all = append(all, shape+" documented "+doc)
	}
	return all
}

func byClue(fields []*model.Field) map[string][]*model.Field {
	index := map[string][]*model.Field{}
	for _, f := range fields {
		for _, clue := range clues(f) {
			index[clue] = append(index[clue], f)
		}
	}
	return index
}

// of returns the successor of a removed field. It is proven if the one is the plural of the other and a list.
func (h *fieldSuccessors) of(f *model.Field, side model.Side) (successor *model.Field, proven bool) {
	if h.byName == nil {
		return nil, false
	}
	wasList := orAny(f.Type).Shape == model.List
	for _, ending := range [...][2]string{{"", "s"}, {"", "es"}, {"y", "ies"}, {"is", "es"}} {
		from, to := ending[0], ending[1]
		if wasList {
			from, to = to, from
		}
		stem, ok := strings.CutSuffix(f.Name, from)
		successor := h.byName[stem+to]
		if !ok || successor == nil || successor.Type == nil || (successor.Type.Shape == model.List) == wasList {
			continue
		}
		// A required list that replaces an optional input also breaks callers who never set the old one, so its
		// addition is still reported.
		h.claimed[successor] = side == model.Output || f.Is(model.Required) || !successor.Is(model.Required)
		return successor, true
	}
	for _, clue := range clues(f) {
		if len(h.added[clue]) == 1 && len(h.removed[clue]) == 1 {
			return h.added[clue][0], false
		}
	}
	return nil, false
}
