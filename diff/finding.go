package diff

import (
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// finding is a difference at a site, before it is given its subjects and folded.
type finding struct {
	at site
	*situation
	keyword, old, new string
	values            []string
	oldType, newType  *model.Type
	message           message

	// essence is what must be equal for two findings to be the same change, where that is less than their values.
	essence string
	// sweepEssence is what must also be equal for them to be one sweep.
	sweepEssence string
	// nameless words a change of type for a sweep whose members have types of different names.
	nameless *wording

	// successor is a kind or type, and heir a field of the same owner.
	successor    model.Name
	heir         *model.Field
	guessed      bool
	promotedFrom model.Name
	wholeGroup   bool

	// edit is set if the finding was read from a docstring.
	edit *edit
	// declared holds what the declaration already says, which the docstring need not repeat.
	declared declared
	tag      Tag
}

type wording struct {
	old, new string
	message  message
}

func (w *walker) report(f *finding) {
	if f.at.in.stored && f.stored != nil {
		f.situation = f.stored
	}
	w.findings = append(w.findings, f)
}

func (f *finding) level() Level { return either(f.at.in.side == model.Output, f.Output, f.Input) }

// sameness returns what a finding shares with the same change in a twin, or on the other side.
func (f *finding) sameness() string {
	switch {
	case f.rule == FieldAdded, f.rule == FieldRemoved, f.rule == TypeRenamed, f.rule == Deprecated && len(f.values) == 0:
		// The copies of a field have different types, and only some copies carry a deprecation's text.
		return ""
	case f.essence != "":
		return f.essence
	}
	return f.old + "\x00" + f.new + "\x00" + strings.Join(f.values, "\x00")
}
