package outline

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// Migration says how the successor of a removed kind differs from it: in a sentence, or in a list that the sentence
// leads into.
func Migration(e *view.Entry) (sentence phrase.Phrase, list []*Node) {
	return migration(e, math.MaxInt)
}

// shortMigration is the length past which a changelog only counts the differences that need no edit.
const shortMigration = 6

// migration counts the compatible differences instead of listing them, if the list would have more than so many lines.
func migration(e *view.Entry, most int) (sentence phrase.Phrase, list []*Node) {
	if e.Migration == nil {
		return nil, nil
	}
	lines := lists.GroupBy(e.Migration.Differences, func(d diff.Difference) string { return d.Message })
	compatible := 0
	for _, same := range lines {
		if len(lines) > most && e.Migration.Omitted == 0 && len(list) > 0 && same[0].Level <= diff.Compatible {
			compatible += len(same)
			continue
		}
		who := phrase.List(lists.Map(same, func(d diff.Difference) phrase.Phrase {
			if d.Path == "" {
				return phrase.Words("the kind")
			}
			return phrase.Subject(cmp.Or(d.Symbol, d.Path))
		}))
		what := wording.NewMessage(same[0].Message, same[0].Statement)
		list = append(list, &Node{Text: what.About(who, len(same)), Rank: rankDetail})
	}
	if compatible > 0 {
		list = append(list, &Node{Text: phrase.Words("And " + english.Count(compatible, "compatible difference") + "."), Rank: rankDetail})
	}
	if n := e.Migration.Omitted; n > 0 {
		list = append(list, &Node{Text: phrase.Words("And " + english.Count(n, "more difference") + "."), Rank: rankDetail})
	}
	switch {
	case len(list) == 0:
		return phrase.Words("The fields are the same there."), nil
	case len(list) == 1 && len(e.Migration.Differences) <= wording.FewNames:
		return phrase.Format("There, %s", list[0].Text), nil
	default:
		return phrase.Words("What differs there:"), list
	}
}

// migrationKey is equal for the kinds whose successors differ from them in the same way.
func migrationKey(e *view.Entry) string {
	if e.Migration == nil {
		return ""
	}
	var key strings.Builder
	for _, d := range e.Migration.Differences {
		key.WriteString(d.Path + "\x00" + d.Message + "\x00")
	}
	return key.String() + strconv.Itoa(e.Migration.Omitted)
}
