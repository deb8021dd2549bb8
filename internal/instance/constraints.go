package instance

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/internal/celrule"
	"github.com/schemadiff/schemadiff/model"
)

// Meets holds a value against one constraint of a type, as [Check] does, or as [AdmitPart] does if server is set.
func Meets(t *model.Type, k model.Constraint, v *Value, server bool) Outcome {
	c := checker{server: server}
	if server {
		v = c.store(t, v, keeping{})
		c.problems = nil
	}
	c.report(Problem{Verdict: c.meets(t, k, v), Type: t, Keyword: k.Keyword, Constraint: k, Value: v})
	return Outcome{Problems: c.problems, Steps: c.steps}
}

// meets holds a value of the right shape against one constraint of its type. As in JSON Schema, a constraint on
// strings says nothing about a number.
func (c *checker) meets(t *model.Type, k model.Constraint, v *Value) Verdict {
	if k.Of != nil {
		return c.meetsOperand(k, v)
	}
	switch k.Class {
	case model.Uninterpreted:
		return Unknown
	case model.Permission:
		return Valid
	case model.LowerBound, model.UpperBound, model.Divisor:
		return withinBound(k, v)
	case model.Merging:
		if c.server && k.Keyword == listType {
			return meetsListType(t, k, v)
		}
		return Valid
	}
	switch k.Keyword {
	case "pattern":
		return matches(k.Value.Text(), v)
	case "format":
		return c.hasFormat(k.Value.Text(), v)
	case "uniqueItems":
		return distinct(v.Items)
	case "required":
		return validIf(v.Shape != model.Object || v.Get(k.Value.Text()) != nil)
	case "dependentRequired":
		dependent := Parse(k.Value).Members[0]
		return validIf(v.Get(dependent.Key) == nil || v.Get(dependent.Value.Items[0].Text) != nil)
	case "additionalProperties":
		return validIf(!slices.ContainsFunc(v.Members, func(m Member) bool { return fieldNamed(t, m.Key) == nil && t.Elem == nil }))
	case celrule.Keyword:
		if c.server {
			return MeetsRule(t, celrule.Parse(k.Value.Text()), v)
		}
		return Valid
	case embeddedResource:
		if c.server {
			return isResource(v)
		}
		return Valid
	}
	return Unknown
}

// measure returns what a bound applies to: a number, a length or a count. It is nil if the bound is for other shapes.
func measure(keyword string, v *Value) *big.Rat {
	count := func(shape model.Shape, n int) *big.Rat {
		if v.Shape != shape {
			return nil
		}
		return big.NewRat(int64(n), 1)
	}
	switch keyword {
	case "minLength", "maxLength":
		return count(model.String, utf8.RuneCountInString(v.Text))
	case "minItems", "maxItems":
		return count(model.List, len(v.Items))
	case "minProperties", "maxProperties":
		return count(model.Object, len(v.Members))
	}
	if v.Shape != model.Integer && v.Shape != model.Number {
		return nil
	}
	return model.Value(v.Text).Number()
}

func withinBound(k model.Constraint, v *Value) Verdict {
	n, bound := measure(k.Keyword, v), k.Value.Number()
	switch {
	case n == nil:
		return Valid
	case bound == nil || k.Class == model.Divisor && bound.Sign() == 0:
		return Unknown
	case k.Class == model.Divisor:
		return validIf(new(big.Rat).Quo(n, bound).IsInt())
	case n.Cmp(bound) == 0:
		return validIf(!k.Exclusive)
	}
	return validIf((n.Cmp(bound) > 0) == (k.Class == model.LowerBound))
}

// patterns holds each pattern that was met, compiled. It is nil for one that Go cannot read, such as a lookahead.
var patterns sync.Map

// Pattern returns a schema's pattern, compiled, or nil if Go cannot read it.
func Pattern(pattern string) *regexp.Regexp {
	known, ok := patterns.Load(pattern)
	if !ok {
		compiled, _ := regexp.Compile(escapes().ReplaceAllStringFunc(pattern, func(escape string) string {
			if code, isCode := strings.CutPrefix(escape, `\u`); isCode && code != "" {
				return `\x{` + code + `}`
			}
			return escape
		}))
		known, _ = patterns.LoadOrStore(pattern, compiled)
	}
	return known.(*regexp.Regexp)
}

// escapes finds the escapes in a pattern. JavaScript's \u00e9 is one that Go spells differently.
var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\(?:u[0-9a-fA-F]{4}|.)`) })

func matches(pattern string, v *Value) Verdict {
	if v.Shape != model.String {
		return Valid
	}
	if compiled := Pattern(pattern); compiled != nil {
		return validIf(compiled.MatchString(v.Text))
	}
	return Unknown
}

func distinct(values []*Value) Verdict {
	verdict := Valid
	seen := make(map[model.Value]bool, len(values))
	for _, v := range values {
		switch json := v.JSON(); {
		case json == "" && len(values) > 1:
			verdict = Unknown
		case seen[json]:
			return Invalid
		default:
			seen[json] = true
		}
	}
	return verdict
}
