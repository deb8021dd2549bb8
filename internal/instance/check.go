package instance

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// Check holds a value against an input type as a JSON Schema validator would: defaults fill nothing in, undeclared
// keys are allowed unless the type says otherwise, and Kubernetes' extensions mean nothing.
func Check(t *model.Type, v *Value) Outcome {
	var c checker
	c.check(t, v)
	return Outcome{Problems: c.problems, Steps: c.steps}
}

// mostSteps bounds one check. Unions within unions could otherwise take exponential time.
const mostSteps = 1_000_000

type checker struct {
	// server says that the API server is the validator, which knows list types and CEL rules.
	server   bool
	path     []Step
	problems []Problem
	steps    int
	depth    int64
}

// report adds a problem at the present place, unless its verdict is that there is none.
func (c *checker) report(p Problem) {
	if p.Verdict != Valid {
		p.Path = slices.Clone(c.path)
		c.problems = append(c.problems, p)
	}
}

// at runs a function one step further into the value.
func (c *checker) at(step Step, do func()) {
	c.path = append(c.path, step)
	do()
	c.path = c.path[:len(c.path)-1]
}

// try returns the problems that a value has with a type, without reporting them.
func (c *checker) try(t *model.Type, v *Value) []Problem {
	reported := c.problems
	c.problems = nil
	c.check(t, v)
	found := c.problems
	c.problems = reported
	return found
}

func (c *checker) check(t *model.Type, v *Value) {
	if t == nil || t.Shape == model.Any && len(t.Constraints)+len(t.Enum) == 0 {
		return
	}
	c.steps++
	c.depth++
	defer func() { c.depth-- }()
	if v.Shape == model.Any || !canCheck(t) || c.steps > mostSteps || limit.Nesting.Check(c.depth) != nil {
		c.report(Problem{Verdict: Unknown, Type: t, Keyword: WrongType, Value: v})
		return
	}
	switch {
	case !AdmitsShape(t, v.Shape):
		c.report(Problem{Verdict: Invalid, Type: t, Keyword: WrongType, Value: v})
		return
	case c.server && v.Shape == model.Null && IsNullable(t):
		c.checkNull(t, v)
		return
	case t.Shape == model.Union:
		c.checkUnion(t, v)
	case t.Shape == model.List:
		for i, item := range v.Items {
			c.at(Step{Owner: t, Index: i}, func() { c.check(TypeOfItem(t, i), item) })
		}
	case t.Shape == model.Object, t.Shape == model.Map:
		c.checkObject(t, v)
	}
	if len(t.Enum) > 0 {
		c.report(Problem{Verdict: inEnum(t, v), Type: t, Keyword: NotInEnum, Value: v})
	}
	for _, constraint := range t.Constraints {
		if constraint.Keyword == "allOf" && constraint.Of != nil {
			c.check(constraint.Of, v) // Its problems are reported where they lie.
			continue
		}
		c.report(Problem{Verdict: c.meets(t, constraint, v), Type: t, Keyword: constraint.Keyword, Constraint: constraint, Value: v})
	}
}

func canCheck(t *model.Type) bool { return t.Shape != model.Variants && !t.Shape.IsOpaque() }

// AdmitsShape reports whether a type has any values of a shape. A union is asked member by member later.
func AdmitsShape(t *model.Type, shape model.Shape) bool {
	switch t.Shape {
	case model.Any, model.Union:
		return true
	case model.Number:
		return shape == model.Number || shape == model.Integer
	case model.IntOrString:
		return shape == model.Integer || shape == model.String
	case model.Quantity:
		return shape == model.Integer || shape == model.Number || shape == model.String
	case model.Map:
		return shape == model.Object
	}
	return t.Shape == shape
}

func inEnum(t *model.Type, v *Value) Verdict {
	json := v.JSON()
	if json == "" {
		return Unknown
	}
	return validIf(slices.ContainsFunc(t.Enum, func(e model.EnumValue) bool { return e.Value == json }))
}

// checkUnion reports the problems of the member that fits best.
func (c *checker) checkUnion(t *model.Type, v *Value) {
	exclusive := hasConstraint(t, "combinator", `"oneOf"`)
	var best []Problem
	var fitting [Invalid + 1]int
	for _, member := range t.Members {
		if canCheck(member) && !AdmitsShape(member, v.Shape) {
			continue
		}
		problems := c.try(member, v)
		verdict := worst(problems)
		if verdict == Valid && !exclusive {
			return
		}
		if fitting == [Invalid + 1]int{} || verdict < worst(best) || verdict == worst(best) && len(problems) < len(best) {
			best = problems
		}
		fitting[verdict]++
	}
	switch {
	case fitting == [Invalid + 1]int{}:
		c.report(Problem{Verdict: Invalid, Type: t, Keyword: WrongType, Value: v})
	case fitting[Valid] > 1:
		c.report(Problem{Verdict: Invalid, Type: t, Keyword: "combinator", Value: v})
	case fitting[Valid] == 1 && fitting[Unknown] > 0:
		c.report(Problem{Verdict: Unknown, Type: t, Keyword: "combinator", Value: v})
	default:
		c.problems = append(c.problems, best...)
	}
}

func (c *checker) checkObject(t *model.Type, v *Value) {
	for _, m := range v.Members {
		for _, want := range TypesOfKey(t, m.Key) {
			c.at(Step{Owner: t, Field: fieldNamed(t, m.Key), Key: m.Key}, func() { c.check(want, m.Value) })
		}
	}
	for _, f := range t.Fields {
		if f.Is(model.Required) && !f.Is(model.ReadOnly) && v.Get(f.Name) == nil {
			c.at(Step{Owner: t, Field: f, Key: f.Name}, func() { c.report(Problem{Verdict: Invalid, Type: t, Keyword: Missing}) })
		}
	}
}

func fieldNamed(t *model.Type, key string) *model.Field {
	for _, f := range t.Fields {
		if f.Name == key && f.Role != model.KeyPattern {
			return f
		}
	}
	return nil
}

// typeOfKey returns the type of an object's field, or that of its undeclared keys if f is nil.
func typeOfKey(t *model.Type, f *model.Field) *model.Type {
	if f == nil {
		return t.Elem
	}
	return f.Type
}

func hasConstraint(t *model.Type, keyword string, value model.Value) bool {
	return slices.ContainsFunc(t.Constraints, func(c model.Constraint) bool { return c.Keyword == keyword && c.Value == value })
}
