package instance

import "github.com/schemadiff/schemadiff/model"

// Verdict is whether a value is valid. Greater is worse.
type Verdict uint8

// The verdicts.
const (
	Valid Verdict = iota
	Unknown
	Invalid
)

// Not returns the verdict on the opposite claim.
func (v Verdict) Not() Verdict {
	if v == Unknown {
		return Unknown
	}
	return validIf(v == Invalid)
}

func validIf(ok bool) Verdict {
	if ok {
		return Valid
	}
	return Invalid
}

// Outcome lists all that is wrong with a value, or may be.
type Outcome struct {
	Problems []Problem
	// Stored is the value as the API server would store it. Only [Admit] sets it.
	Stored *Value
	// Steps measures the work that the check took.
	Steps int
}

// Verdict returns the worst verdict among the problems.
func (o Outcome) Verdict() Verdict { return worst(o.Problems) }

func worst(problems []Problem) Verdict {
	verdict := Valid
	for i := range problems {
		verdict = max(verdict, problems[i].Verdict)
	}
	return verdict
}

// Problem is one thing that a type asks for and a value lacks.
type Problem struct {
	// Verdict is Invalid, or Unknown if the value may be fine.
	Verdict Verdict
	// Path leads from the whole value to the part at fault, or to the key that is missing or dropped.
	Path []Step
	// Type is the type that asks. For a key that is missing or dropped, it is the object.
	Type *model.Type
	// Keyword is that of the Constraint, or one of the keywords below.
	Keyword    string
	Constraint model.Constraint
	// Value is the part at fault. It is nil for a key that is missing.
	Value *Value
}

// The keywords of the problems that come from no constraint.
const (
	WrongType = "type"
	NotInEnum = "enum"
	Missing   = "required"
	// Pruned is a key that the API server drops, because no schema declares it.
	Pruned = "pruned"
	// DroppedNull is a key that the API server reads as left out, because it is null and may not be.
	DroppedNull = "nullable"
)

// Step leads from an object to one of its keys, or from a list to one of its items.
type Step struct {
	// Owner is the type of the object or the list. Field is nil for an item, and for a key that it does not declare.
	Owner *model.Type
	Field *model.Field
	Key   string
	Index int
}

// IsItem reports whether the step leads into a list.
func (s Step) IsItem() bool { return s.Owner.Shape == model.List }
