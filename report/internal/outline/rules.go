package outline

import (
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// RuleSection gives the cases of a rule as a table.
func RuleSection(rule diff.Rule) *Node {
	return heading(phrase.Words(string(rule.ID)), Paragraph(rankVerdict, phrase.Words(rule.Summary)),
		table([]string{"When", "On an input", "On an output"}, lists.Map(rule.Cases, func(c diff.Case) []phrase.Phrase {
			return []phrase.Phrase{phrase.Words(phrase.UpperFirst(c.When)), phrase.Words(c.Input.String()), phrase.Words(c.Output.String())}
		})))
}

// RuleList gives the cases of a rule as sentences, which unlike a table can wrap.
func RuleList(rule diff.Rule) *Node {
	summary := Paragraph(rankVerdict, phrase.Words(rule.Summary))
	summary.Children = RuleCases(rule)
	return heading(phrase.Words(string(rule.ID)), summary)
}

// RuleCases returns an item for each case of a rule.
func RuleCases(rule diff.Rule) []*Node {
	return lists.Map(rule.Cases, func(c diff.Case) *Node {
		levels := levelWord(c.Input)
		if c.Input != c.Output {
			levels = phrase.Format("%s on an input, %s on an output", levels, levelWord(c.Output))
		}
		return Item(phrase.Format("%s: %s.", phrase.Words(phrase.UpperFirst(c.When)), levels))
	})
}

func levelWord(level diff.Level) phrase.Phrase {
	return phrase.Stress([...]phrase.Tone{phrase.ToneNone, phrase.ToneGood, phrase.ToneCaution, phrase.ToneBad}[level], level.String())
}
