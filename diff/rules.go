package diff

import "slices"

// RuleID identifies a rule. A published ID keeps its meaning.
type RuleID string

// The rules. [Rules] says what each means.
const (
	KindAdded           RuleID = "kind-added"
	KindRemoved         RuleID = "kind-removed"
	FieldAdded          RuleID = "field-added"
	FieldRemoved        RuleID = "field-removed"
	FieldRetyped        RuleID = "field-retyped"
	FieldRequired       RuleID = "field-required"
	FieldOptional       RuleID = "field-optional"
	TypeAdded           RuleID = "type-added"
	TypeRemoved         RuleID = "type-removed"
	TypeRenamed         RuleID = "type-renamed"
	EnumValueAdded      RuleID = "enum-value-added"
	EnumValueRemoved    RuleID = "enum-value-removed"
	ConstraintTightened RuleID = "constraint-tightened"
	ConstraintLoosened  RuleID = "constraint-loosened"
	ConstraintChanged   RuleID = "constraint-changed"
	DefaultChanged      RuleID = "default-changed"
	ReplacementChanged  RuleID = "replacement-changed"
	SecretChanged       RuleID = "secret-changed"
	AttributeChanged    RuleID = "attribute-changed"
	SecurityChanged     RuleID = "security-changed"
	Deprecated          RuleID = "deprecated"
	Undeprecated        RuleID = "undeprecated"
	DocChanged          RuleID = "doc-changed"
	RenderFailed        RuleID = "render-failed"
	ValueIgnored        RuleID = "value-ignored"
	ImmutableChanged    RuleID = "immutable-changed"
	ObjectDeleted       RuleID = "object-deleted"
	VersionUnserved     RuleID = "version-unserved"
)

// Rule is one sort of change.
type Rule struct {
	ID RuleID `json:"id"`
	// Summary is one sentence.
	Summary string `json:"summary"`
	// Cases are the situations that the rule tells apart.
	Cases []Case `json:"cases"`
}

// Case gives the levels of a rule in one situation.
type Case struct {
	// When describes the situation in a phrase.
	When   string `json:"when"`
	Input  Level  `json:"input"`
	Output Level  `json:"output"`
}

// Rules returns every rule, in the order of the manual.
func Rules() []Rule {
	rules := make([]Rule, len(ruleSummaries))
	for i, r := range ruleSummaries {
		rules[i] = Rule{ID: r.id, Summary: r.summary}
	}
	for _, s := range situations {
		r := &rules[slices.IndexFunc(rules, func(r Rule) bool { return r.ID == s.rule })]
		r.Cases = append(r.Cases, s.Case)
	}
	return rules
}

var ruleSummaries = []struct {
	id      RuleID
	summary string
}{
	{KindAdded, "A resource, function, operation or API version is new, or is now served."},
	{KindRemoved, "A resource, function, operation or API version is gone, or is no longer served."},
	{FieldAdded, "A field, parameter, response or media type is new."},
	{FieldRemoved, "A field, parameter, response or media type is gone."},
	{FieldRetyped, "The type of a field changed, or whether it may be null."},
	{FieldRequired, "An input must now be given, or an output is now always present."},
	{FieldOptional, "An input may now be left out, or an output may now be absent."},
	{TypeAdded, "A type that no kind uses is new."},
	{TypeRemoved, "A type that no kind used is gone."},
	{TypeRenamed, "A type of a generated SDK has another name."},
	{EnumValueAdded, "An enum has new members."},
	{EnumValueRemoved, "An enum lost members."},
	{ConstraintTightened, "A bound, pattern, CEL rule or other constraint admits fewer values."},
	{ConstraintLoosened, "A bound, pattern, CEL rule or other constraint admits more values."},
	{ConstraintChanged, "A constraint changed, and is not shown to admit fewer values or more."},
	{DefaultChanged, "A default was added, dropped or changed, in the declaration or in its docstring."},
	{ReplacementChanged, "Changing a field now replaces the resource, or no longer does."},
	{SecretChanged, "A field is now secret, or no longer is."},
	{AttributeChanged, "A fact about a kind changed: its scope, names, aliases, subresources or storage version."},
	{SecurityChanged, "An operation accepts other credentials."},
	{Deprecated, "A kind, field or enum member is newly deprecated, in its declaration or in its docstring."},
	{Undeprecated, "A kind, field or enum member is no longer deprecated."},
	{DocChanged, "A docstring changed in more than its white space or its generated examples."},
	{RenderFailed, "The new chart, or its schema, refuses values that the old one took."},
	{ValueIgnored, "A value had an effect on what a chart renders, and no longer has it."},
	{ImmutableChanged, "A chart renders an object with another value in a field that cannot be changed."},
	{ObjectDeleted, "Upgrading a chart deletes a CRD or a volume claim."},
	{VersionUnserved, "A manifest states an API version that neither release serves."},
}

// situation is a case of a rule. The engine reports situations and takes every level from here.
type situation struct {
	rule RuleID
	Case
	// stored takes the situation's place in a kind whose schema applies to stored objects.
	stored *situation
}

var situations []*situation

func when(rule RuleID, phrase string, input, output Level) *situation {
	s := &situation{rule: rule, Case: Case{When: phrase, Input: input, Output: output}}
	situations = append(situations, s)
	return s
}

// tightening adds that the situation is a warning in a CRD's status, which controllers write.
func (s *situation) tightening() *situation {
	s.stored = when(s.rule, "the same in a CRD, whose status controllers write", s.Input, Warning)
	return s
}

// The rule table.
var (
	kindAdded = when(KindAdded, "added, whatever it requires", Compatible, Compatible)

	kindRemoved     = when(KindRemoved, "removed, or no longer served", Breaking, Breaking)
	unservedRemoved = when(KindRemoved, "removed, and already unserved", Warning, Warning)

	optionalAdded     = when(FieldAdded, "optional, whatever it requires inside", Compatible, Compatible)
	requiredAdded     = when(FieldAdded, "required", Breaking, Compatible).tightening()
	defaultedAdded    = when(FieldAdded, "required, with a default", Warning, Compatible)
	defaultCounted    = when(FieldAdded, "with a default, where a CRD limits the number of keys", Warning, Warning)
	declaredAdded     = when(FieldAdded, "declared where a CRD kept any value", Breaking, Warning)
	declaredNarrower  = when(FieldAdded, "declared in a map, and refuses a value that the map took", Breaking, Compatible).tightening()
	declaredUndecided = when(FieldAdded, "declared in a map, and may refuse one", Warning, Compatible)
	addedHarmless     = when(FieldAdded, "any of these, where nothing that was valid is refused", Compatible, Compatible)

	fieldRemoved    = when(FieldRemoved, "removed, or now read-only or write-only", Breaking, Breaking)
	valueUndecided  = when(FieldRemoved, "a chart's value that a template may still read", Warning, Warning)
	unreadRemoved   = when(FieldRemoved, "a chart's value that no template read", Compatible, Compatible)
	failureRemoved  = when(FieldRemoved, "an error response", Compatible, Compatible)
	fieldUndeclared = when(FieldRemoved, "no longer declared, in a map that takes all its values", Compatible, Warning)
	undeclared      = when(FieldRemoved, "no longer declared, where a CRD keeps any value", Warning, Warning)
	mediaCovered    = when(FieldRemoved, "a request's media type that a range covers; a response's range that is narrowed", Compatible, Compatible)
	mediaRefined    = when(FieldRemoved, "a response's application/json that becomes a +json type", Warning, Warning)

	typeUnrelated   = when(FieldRetyped, "unrelated to the old type", Breaking, Breaking)
	typeNarrowed    = when(FieldRetyped, "narrowed, or no longer nullable", Breaking, Compatible).tightening()
	retypedHarmless = when(FieldRetyped, "changed in an input, where nothing that was valid is refused", Compatible, Compatible)
	typeWidened     = when(FieldRetyped, "widened, or now nullable", Compatible, Breaking)
	typeUndecided   = when(FieldRetyped, "a chart's value, whose templates may take both forms", Warning, Warning)
	typeUnknown     = when(FieldRetyped, "a remote reference, or an SDK's constant, changed", Warning, Warning)

	madeRequired          = when(FieldRequired, "made required", Breaking, Compatible).tightening()
	madeRequiredDefaulted = when(FieldRequired, "made required, with a default", Warning, Compatible)
	pointerLost           = when(FieldRequired, "an output of a Go SDK, which is no longer a pointer", Warning, Warning)
	requiredHarmless      = when(FieldRequired, "made required, where nothing that was valid is refused", Compatible, Compatible)

	madeOptional     = when(FieldOptional, "made optional", Compatible, Breaking)
	madeOptionalEcho = when(FieldOptional, "made optional in an SDK, where the field is also an input", Compatible, Warning)
	pointerGained    = when(FieldOptional, "a function's argument in a Go SDK, which becomes a pointer", Breaking, Breaking)

	typeAdded        = when(TypeAdded, "added", Compatible, Compatible)
	typeRemoved      = when(TypeRemoved, "removed", Warning, Warning)
	enumRemoved      = when(TypeRemoved, "an enum of an SDK, whose members are code", Breaking, Breaking)
	typeRenamed      = when(TypeRenamed, "renamed", Warning, Warning)
	exactTypeRenamed = when(TypeRenamed, "renamed in a Go SDK, where every literal names its type", Breaking, Warning)

	valuesAdded      = when(EnumValueAdded, "added", Compatible, Warning)
	knownValuesAdded = when(EnumValueAdded, "added to an x-extensible-enum", Compatible, Compatible)
	valuesRemoved    = when(EnumValueRemoved, "removed", Breaking, Compatible).tightening()
	removedHarmless  = when(EnumValueRemoved, "removed, where nothing that was valid is refused", Compatible, Compatible)
	membersRemoved   = when(EnumValueRemoved, "removed from an SDK, where members are code", Breaking, Breaking)

	tightened            = when(ConstraintTightened, "a bound or pattern tightened; a new enum, pattern or CEL rule", Breaking, Compatible).tightening()
	tightenedStored      = when(ConstraintTightened, "unknown fields or the keys of a map are no longer kept; a list becomes a set or map, or loses a key", Breaking, Warning)
	shifted              = when(ConstraintTightened, "a pattern, format or range that refuses some values and admits others", Breaking, Warning)
	refusedAsWhole       = when(ConstraintTightened, "the alternatives of a oneOf now overlap, or the input as a whole refuses a value", Breaking, Compatible)
	tightenedHarmless    = when(ConstraintTightened, "a constraint that the others already imply", Compatible, Compatible)
	ruleMet              = when(ConstraintTightened, "a new CEL rule that all old values meet", Compatible, Compatible)
	loosened             = when(ConstraintLoosened, "a bound or pattern loosened; an enum, pattern or CEL rule removed", Compatible, Warning)
	loosenedHarmless     = when(ConstraintLoosened, "a constraint removed or loosened that the others still imply", Compatible, Compatible)
	undecided            = when(ConstraintChanged, "an edit that cannot be decided; a keyword that no rule understands", Warning, Warning)
	restated             = when(ConstraintChanged, "edited, where nothing that was valid is refused", Compatible, Compatible)
	discriminatorChanged = when(ConstraintChanged, "a discriminator has another property, or other values for its members", Breaking, Breaking)

	defaultChanged         = when(DefaultChanged, "added, dropped or changed", Warning, Compatible)
	imageUpdated           = when(DefaultChanged, "the tag or digest of a chart's image", Compatible, Compatible)
	storedDefaultChanged   = when(DefaultChanged, "changed in a CRD, which applies it to stored objects", Breaking, Compatible)
	defaultRefused         = when(DefaultChanged, "added in a CRD, where a rule or a oneOf then refuses an object that left it out", Breaking, Warning)
	requiredDefaultDropped = when(DefaultChanged, "dropped from a required field of a CRD", Breaking, Warning)

	replacesNow      = when(ReplacementChanged, "now forces replacement", Warning, Warning)
	replacesNoLonger = when(ReplacementChanged, "no longer forces replacement", Compatible, Compatible)

	secretNow      = when(SecretChanged, "now secret", Compatible, Compatible)
	secretNoLonger = when(SecretChanged, "no longer secret", Warning, Warning)

	attributeBroken = when(AttributeChanged, "scope, kind or plural changed; a subresource or selectable field lost", Breaking, Warning)
	attributeMoved  = when(AttributeChanged, "storage version or conversion changed; the status subresource gained; a short name or alias lost", Warning, Warning)
	attributeGained = when(AttributeChanged, "another subresource, a selectable field or a short name gained", Compatible, Compatible)
	storedDropped   = when(AttributeChanged, "a CRD drops a version in which objects may be stored", Breaking, Breaking)
	outgrewApply    = when(AttributeChanged, "a CRD outgrows client-side apply", Warning, Warning)

	kubeVersionUnmet    = when(AttributeChanged, "a chart's kubeVersion no longer admits the given cluster", Breaking, Breaking)
	kubeVersionNarrowed = when(AttributeChanged, "a chart's kubeVersion narrowed", Warning, Warning)
	kubeVersionWidened  = when(AttributeChanged, "a chart's kubeVersion widened", Compatible, Compatible)

	securityTightened = when(SecurityChanged, "credentials that sufficed no longer do", Breaking, Breaking)
	securityLoosened  = when(SecurityChanged, "more credentials suffice", Compatible, Compatible)

	deprecated   = when(Deprecated, "newly deprecated", Warning, Warning)
	undeprecated = when(Undeprecated, "no longer deprecated", Compatible, Compatible)
	docChanged   = when(DocChanged, "edited", Docs, Docs)

	// Only a user's values bring out the first three. See [Observed].
	_             = when(RenderFailed, "with the values of a release", Breaking, Breaking)
	_             = when(ValueIgnored, "with the values of a release", Breaking, Breaking)
	_             = when(ImmutableChanged, "a selector, claim templates, serviceName, roleRef or the like", Breaking, Breaking)
	objectDeleted = when(ObjectDeleted, "no longer rendered, and not marked to be kept", Breaking, Breaking)

	// Only a user's manifests bring this out.
	_ = when(VersionUnserved, "in a manifest that --uses reads", Warning, Warning)
)
