package match

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/instance"
	"github.com/schemadiff/schemadiff/model"
)

// act is what the code does at a site.
type act struct {
	verb  verb
	value *use.Value
	// problem is what the API server finds wrong.
	problem *instance.Problem
}

type verb uint8

const (
	naming verb = iota
	namingLost
	assigning
	giving
	omitting
	// defaulting is for an object that leaves out a new input, and so gets its default.
	defaulting
	reading
	// notFollowing is for a site at which the reader lost sight.
	notFollowing
	// refused is for a part of an object that the API server no longer takes.
	refused
)

var (
	names       = act{verb: naming}
	namesLost   = act{verb: namingLost}
	sets        = act{verb: assigning}
	omits       = act{verb: omitting}
	getsDefault = act{verb: defaulting}
	reads       = act{verb: reading}
	unfollowed  = act{verb: notFollowing}
)

func gives(v *use.Value) act { return act{verb: giving, value: v} }

// advice says what the code does at a site, and what to do about it.
func (q *question) advice(at site, a act) string {
	if a.verb == notFollowing {
		return reason(at) + " " + q.check(at.dialect)
	}
	name := code(cmp.Or(at.spelling, q.subjectIn(at.dialect)))
	var does string
	switch a.verb {
	case naming:
		does = "Uses " + name + "."
	case refused:
		return refusal(name, a.problem)
	case namingLost:
		return "Uses " + name + ", which goes with it."
	case assigning:
		does = "Sets " + name + "."
	case giving:
		if does = "Sets " + name + "."; a.value.Kind == use.Literal {
			does = "Sets " + name + " to " + literal(literalIn(a.value)) + "."
		}
	case omitting:
		if does = "Leaves out " + name + "."; at.doubt != sure && at.doubt != reassigned {
			does = "May leave out " + name + "."
		}
	case defaulting:
		return q.defaultAdvice(at)
	case reading:
		does = "Reads " + name + "."
	}
	switch at.doubt {
	case sure:
		return strings.TrimSpace(does + " " + q.remedy(at, a))
	case recorded:
		return "The stack holds a value for " + name + ". Check whether the program reads it."
	case conditional:
		return does + " Make sure that it always has a value."
	case undecided:
		return does + " Check it against the change."
	}
	return does + " " + reason(at)
}

// reason says why the reader is not sure of a site.
func reason(at site) string {
	value := "This value"
	if at.spelling != "" {
		value = "The value of " + code(at.spelling)
	}
	switch at.doubt {
	case spread:
		return "Some of these inputs are not spelled out here."
	case changed:
		return "This value may be changed elsewhere."
	case passedOn:
		return "An output is handed on here."
	case passedName:
		return "A class or a module is handed on here."
	case reassigned:
		return "It is one of several values that may get here."
	case ambiguous:
		return "It may be meant for another member of the union."
	case recorded:
		return value + " is secret in the stack."
	}
	return value + " is not spelled out here."
}

// check says what to look for where the reader could not.
func (q *question) check(dialect use.Dialect) string {
	name := code(q.subjectIn(dialect))
	switch rule := q.change.Rule; {
	case q.field() == nil:
		return "Check for uses of " + name + "."
	case q.Side == model.Output:
		return "Check whether " + name + " is read."
	case rule == diff.FieldRequired || rule == diff.FieldAdded && q.Level >= diff.Warning:
		return "Check that " + name + " is given."
	case rule == diff.DefaultChanged:
		return "Check whether " + name + " is left out."
	case rule == diff.FieldRemoved || rule == diff.Deprecated:
		return "Check whether " + name + " is set."
	}
	return "Check what is given for " + name + "."
}

// remedy says what to do at a site that is sure. It is empty if the change asks for nothing.
func (q *question) remedy(at site, a act) string {
	c := q.change
	switch {
	case q.Level < diff.Warning:
		return ""
	case c.Rule == diff.KindRemoved || c.Rule == diff.FieldRemoved || c.Rule == diff.TypeRenamed:
		if successor := q.successor(at); successor != "" && c.Guessed {
			return "Perhaps use " + code(successor) + "."
		} else if successor != "" {
			return "Use " + code(successor) + " instead."
		}
		if a.verb == assigning {
			return "Remove it."
		}
		return "Replace it or do without."
	case c.Rule == diff.DefaultChanged:
		if c.Old != "" && !strings.HasPrefix(c.Old, "$") {
			return "Set it to " + literal(jsonIn(c.Old, at.dialect)) + " to keep things as they are."
		}
		return "Set it, or accept the new default."
	case a.verb == omitting:
		return "Add it."
	case c.Rule == diff.EnumValueRemoved:
		return "Choose another."
	case c.Rule == diff.Deprecated:
		return "Plan to do without it."
	case c.Rule == diff.FieldOptional && q.Side == model.Input && at.dialect == use.Go:
		return "Give it as a pointer."
	case c.Rule == diff.FieldRequired && at.dialect == use.Go:
		return "It is no longer a pointer."
	case c.Rule == diff.FieldOptional:
		return "Allow for its absence."
	case c.Rule == diff.FieldRetyped && c.Keyword == "" && a.verb == giving:
		return "Give it as " + literal(c.New) + "."
	case c.Rule == diff.FieldRetyped && c.Keyword == "":
		return "Expect " + literal(c.New) + "."
	case a.verb == giving:
		return "That is no longer valid."
	}
	return ""
}

func (q *question) defaultAdvice(at site) string {
	f, verb := q.New.Field, "Leaves out "
	if at.doubt != sure {
		verb = "May leave out "
	}
	advice := verb + code(fieldIn(f, at.dialect)) + ", so it is now sent as " + literal(jsonIn(string(f.Extras().Default), at.dialect)) + "."
	if f.Is(model.Replaces | model.WillReplace) {
		return advice + " That replaces an existing resource, unless you ignore changes to it."
	}
	return advice + " An existing resource will show a difference."
}

// successor returns what takes the place of the subject, as the user would write it.
func (q *question) successor(at site) string {
	c := q.change
	if c.Rule == diff.TypeRenamed {
		from, to := q.Old.Type.Name.Name, q.New.Type.Name.Name
		if at.dialect == use.Go {
			from, to = q.old.typeInGo(q.Old.Type), q.new.typeInGo(q.New.Type)
		}
		if after, ok := strings.CutPrefix(at.spelling, from); ok {
			return to + after
		}
		return to
	}
	if c.Successor == "" {
		return ""
	}
	if c.Rule == diff.FieldRemoved {
		name := c.Successor[strings.LastIndexAny(c.Successor, ".: ")+1:]
		for _, f := range q.new.fieldsNamed(orAny(q.New.Owner), name, use.Data) {
			return fieldIn(f, at.dialect)
		}
		return ""
	}
	// The members of a fold share the group of the successor, and keep their own endings.
	group, name, _ := strings.Cut(c.Successor, ":")
	_, lead, _ := strings.Cut(c.Subject, ":")
	k := q.new.byName[model.Name{Group: group, Name: name + strings.TrimPrefix(q.Owner.Name, lead)}]
	if k == nil {
		return ""
	}
	if at.dialect == use.Go {
		return q.new.callInGo(k)
	}
	return kindIn(k, at.dialect)
}

func (q *question) field() *model.Field { return cmp.Or(q.New.Field, q.Old.Field) }

// subjectIn returns the last part of the subject in a dialect.
func (q *question) subjectIn(dialect use.Dialect) string {
	if f := q.field(); f != nil {
		return fieldIn(f, dialect)
	}
	return cmp.Or(q.Owner.Name, q.Subject)
}

func fieldIn(f *model.Field, dialect use.Dialect) string {
	// The symbol is that of the SDK which was read, and that may be in another language.
	switch isGo := pulumi.IsClassName(f.Symbol); {
	case dialect == use.Go && isGo, dialect == use.Python && !isGo && f.Symbol != "":
		return f.Symbol
	case dialect == use.Go:
		return pulumi.GoName(f.Name)
	case dialect == use.Python:
		return pulumi.SnakeCase(f.Name)
	}
	return f.Name
}

// kindIn returns a kind as a program or a manifest names it.
func kindIn(k *model.Kind, dialect use.Dialect) string {
	if dialect != use.Python && dialect != use.TypeScript {
		return k.Name.String()
	}
	var steps []string
	for step := range strings.SplitSeq(k.Name.Group, "/") {
		if step, _, _ = strings.Cut(step, "."); step != "index" {
			steps = append(steps, strings.ToLower(step))
		}
	}
	if dialect == use.Python && k.Category == model.Function {
		return strings.Join(append(steps, pulumi.SnakeCase(k.Name.Name)), ".")
	}
	return strings.Join(append(steps, k.Name.Name), ".")
}

func literalIn(v *use.Value) string { return jsonIn(string(v.JSON()), v.Dialect) }

func jsonIn(json string, dialect use.Dialect) string {
	if dialect == use.Python && (json == "true" || json == "false") {
		return strings.ToUpper(json[:1]) + json[1:]
	}
	return json
}

// longestQuote is the most characters that advice repeats of a name or a value.
const longestQuote = 80

// code marks a name.
func code(text string) string { return english.CodeUpTo(text, longestQuote) }

// literal marks a value, which the user may copy: its spaces and backticks are kept.
func literal(value string) string { return english.LiteralUpTo(value, longestQuote) }

// spelled returns the subject as a program in a dialect would write it, such as ec2.Eip.public_ip. It is empty for data.
func (q *question) spelled(dialect use.Dialect) string {
	if dialect == use.Data || dialect == use.PulumiYAML || q.Place.Owner.Group == "" || !q.new.api.Conventions.Generated {
		return ""
	}
	name := kindIn(cmp.Or(q.New.Kind, q.Old.Kind, &model.Kind{Name: q.Place.Owner}), dialect)
	if dialect == use.Go {
		name = q.ownerInGo()
	}
	for _, step := range q.Place.Steps {
		switch step.In {
		case model.Object:
			name += "." + fieldIn(&model.Field{Name: step.Name, Symbol: step.Symbol}, dialect)
		case model.List:
			name += "[]"
		case model.Map:
			name += "{}"
		}
	}
	return name
}
