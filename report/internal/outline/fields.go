package outline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// A fieldLine says what happened to some fields of some owners.
type fieldLine struct {
	entries []*view.Entry
	owners  []view.Place
	// fields are paths, or the endings of paths if under is set. There are none for a change to the owners themselves.
	fields []string
	// under is where the fields are: "under `spec.a` and `spec.b`".
	under phrase.Phrase
	// key is equal for the lines that read alike but for their fields.
	key string
	// constraint is equal for the lines about the same new constraint under the same paths, and empty for others.
	constraint string
}

// fieldLine returns the line for one change, or nil if one line cannot say where the change is.
func (l lister) fieldLine(e *view.Entry) *fieldLine {
	sites := e.Sites()
	paths := wording.AllPaths(sites)
	ending, under := wording.SplitEnding(paths)
	f := &fieldLine{entries: []*view.Entry{e}, owners: wording.AllOwners(sites), fields: paths}
	switch {
	case len(sites) > 1 && (ending == "" || wording.MayNeedEdit(e)), len(paths) > 1 && slices.Contains(paths, ""):
		return nil
	case paths[0] == "":
		f.fields = nil
	case ending == "", wording.MayNeedEdit(e) && len(paths) <= 2:
		// The paths stand whole, where a search finds them.
	case len(sites) > 1 && len(under) <= wording.NameLimit(e):
		// Not every owner has every one of these.
		last := len(under) - 1
		f.fields = []string{ending}
		f.under = phrase.Format("under %s or %s", phrase.Join(", ", lists.Map(under[:last], phrase.Subject)...), phrase.Subject(under[last]))
	case len(under) > wording.NameLimit(e) && !wording.MayNeedEdit(e):
		f.fields = []string{ending}
		f.under = phrase.Format("under %s and %s", phrase.Subject(under[0]), phrase.Words(english.Count(len(under)-1, "other path")))
	default:
		f.fields, f.under = []string{ending}, wording.Within(paths, ending, wording.NameLimit(e))
	}
	f.key = phrase.Sentences(wording.WithSuccessor(e, wording.WhatHappened(e).Alone), f.under, l.gateRemark(e), l.wordDiff(e)).String() +
		strconv.FormatBool(len(f.fields) == 0)
	// A schema has no owners, so its top-level fields stand in for them.
	if top, _, nested := strings.Cut(e.Path, "."); nested && e.Owner.IsZero() {
		f.key += top
	} else if e.Rule == diff.ConstraintTightened && len(f.fields) > 0 && len(e.Limits)+len(e.Remarks) == 0 {
		f.constraint = e.Keyword + "\x00" + e.New + "\x00" + phrase.Sentences(f.under, l.gateRemark(e)).String()
	}
	return f
}

// joinLines makes one line of those that differ only in their fields.
func joinLines(lines []*fieldLine) []*fieldLine {
	dropOddExamples(lines)
	return lists.Map(lists.GroupBy(lines, func(f *fieldLine) string { return f.key }), func(same []*fieldLine) *fieldLine {
		f := same[0]
		for _, other := range same[1:] {
			f.entries, f.fields = append(f.entries, other.entries...), append(f.fields, other.fields...)
		}
		slices.Sort(f.fields)
		// The line reads as its first entry, whose message must hold for all.
		slices.SortStableFunc(f.entries, byMessageLength)
		return f
	})
}

// dropOddExamples lets the fields that gain the same constraint share a line, although the message of some goes on
// with a value that is now refused.
func dropOddExamples(lines []*fieldLine) {
	for _, same := range groupShared(lines, func(f *fieldLine) string { return f.constraint }) {
		plain := slices.MinFunc(same, func(a, b *fieldLine) int { return byMessageLength(a.entries[0], b.entries[0]) })
		for _, f := range same {
			if strings.HasPrefix(f.entries[0].Message, plain.entries[0].Message) {
				f.key = plain.key
			}
		}
	}
}

func byMessageLength(a, b *view.Entry) int { return len(a.Message) - len(b.Message) }

// nameLimit is how many owners, and how many fields, the line names before it counts the rest.
func (f *fieldLine) nameLimit() int {
	return max(wording.NameLimit(f.entries[0]), mostOwners) * len(f.entries)
}

func (f *fieldLine) names() phrase.Phrase { return wording.Paths(f.fields, f.nameLimit()) }

// sentence words the line to stand alone, beneath its owners. Who is the name for the owners themselves, and may be nil.
func (f *fieldLine) sentence(who phrase.Phrase) phrase.Phrase {
	what := wording.WhatHappened(f.entries[0])
	switch {
	case len(f.fields) == 0 && len(who) == 0:
		return what.Alone
	case len(f.fields) == 0:
		return what.About(who, 1)
	case f.isPlainAddition() && len(f.under) > 0:
		return phrase.Extend(what.About(f.names(), len(f.fields)), " %s.", "It is %s.", f.under)
	default:
		return what.About(phrase.WithRemark(f.names(), f.under), len(f.fields))
	}
}

// about words the line as one sentence with its owners, of which there are n.
func (f *fieldLine) about(who phrase.Phrase, n int) phrase.Phrase {
	what := wording.WhatHappened(f.entries[0])
	switch {
	case len(f.fields) == 0:
		return what.About(who, n)
	case f.isPlainAddition():
		return wording.Gains(phrase.Sentences(f.names(), f.under)).About(who, n)
	case what.NeedsColon():
		// The message follows a colon, and one is enough.
		return phrase.Join(", ", who, f.sentence(nil))
	default:
		return phrase.Join(": ", who, f.sentence(nil))
	}
}

func (f *fieldLine) isPlainAddition() bool {
	return f.entries[0].Rule == diff.FieldAdded && f.entries[0].Statement.Situation == diff.PlainAddition
}

// finish makes an item of the first sentence of a line, with what follows it.
func (l lister) finish(f *fieldLine, text, reached phrase.Phrase) *Node {
	e := f.entries[0]
	return l.line(phrase.Sentences(wording.WithSuccessor(e, text), reached, l.gateRemark(e)), f.entries...)
}
