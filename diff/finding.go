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

	// foldValue is what must be equal for two findings to fold into one change. It is empty if that is all their values.
	// A change of type sets it to the types without their names, so that Sku and SkuResponse count as the same.
	foldValue string
	// sweepValue is what must also be equal for findings in unrelated owners to fold into a sweep.
	sweepValue string
	// nameless words a change of type for a sweep whose members have types of different names.
	nameless *wording

	// successor is the kind or type that takes the place of this one, and successorField the field of the same owner that does.
	successor      model.Name
	successorField *model.Field
	guessed        bool
	promotedFrom   model.Name
	wholeGroup     bool

	// ofValues marks what a chart's defaults and templates show, as opposed to its schema. movedTo leads from the root
	// of its values to the key that takes the place of this one.
	ofValues bool
	movedTo  []Step
	// cause, if set, is shared by the findings that are one change wherever they are, as new image tags are.
	cause string

	// lost and gained are the constraints that went and came, for a finding on one. An edit has both.
	lost, gained *model.Constraint
	// refused is set if the finding may refuse values, and example once a whole input has been found that shows it.
	refused *refusal
	example *example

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
	if f.at.in.stored && !w.judgeAsStored(f) || w.PairByUse && !w.judgeAsSent(f) {
		return
	}
	w.prove(f)
	if f.at.in.stored && f.stored != nil {
		f.situation = f.stored
	}
	w.findings = append(w.findings, f)
}

func (f *finding) level() Level {
	if f.at.in.side == model.Output {
		return f.Output
	}
	return f.Input
}

// foldedBy returns what must be equal for the finding to fold with one in a twin, or on the other side.
func (f *finding) foldedBy() string {
	switch {
	case f.rule == FieldAdded, f.rule == FieldRemoved, f.rule == TypeRenamed, f.rule == Deprecated && len(f.values) == 0:
		// The copies of a field have different types, and only some copies carry a deprecation's text.
		return ""
	case f.foldValue != "":
		return f.foldValue
	}
	return f.old + "\x00" + f.new + "\x00" + strings.Join(f.values, "\x00")
}
