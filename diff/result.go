package diff

import (
	"encoding/json"

	"github.com/schemadiff/schemadiff/model"
)

// SchemaVersion is the version of the JSON form of a [Result].
const SchemaVersion = 1

// Result is one comparison. It encodes as the JSON report.
type Result struct {
	SchemaVersion int        `json:"schemaVersion"`
	Old           Release    `json:"old"`
	New           Release    `json:"new"`
	Summary       Summary    `json:"summary"`
	Versioning    Versioning `json:"versioning"`
	// Gate is set if the result was judged.
	Gate *Verdict `json:"gate,omitempty"`
	// Usage is set if the changes were held against a user's code.
	Usage *Usage `json:"usage,omitempty"`
	// Origin is the line that pins the new release, if it came from a lockfile.
	Origin model.Location `json:"origin,omitzero"`
	// Notes are sentences that the reader should see, such as that the two packages differ.
	Notes []string `json:"notes,omitempty"`
	// Unexamined lists what the verdict does not cover.
	Unexamined []model.Unexamined `json:"unexamined,omitempty"`
	// Filtered counts the changes to the API that a policy's include and exclude patterns left out.
	Filtered int `json:"filtered,omitempty"`
	// Changes are ordered by level, worst first, then by subject. The list is never nil.
	Changes []Change `json:"changes"`
}

// Release describes one side of a comparison.
type Release struct {
	Name    string `json:"name,omitempty"`
	Version string `json:"version,omitempty"`
	Format  string `json:"format"`
	// Kinds counts the served kinds, twins aside.
	Kinds int `json:"kinds"`
	// Unseen names the facets that were not compared on account of this input.
	Unseen []string `json:"unseen,omitempty"`
}

// Summary counts changes by level.
type Summary struct {
	Breaking   int `json:"breaking"`
	Warning    int `json:"warning"`
	Compatible int `json:"compatible"`
	Docs       int `json:"docs"`
}

// Versioning holds the step between two version numbers against the step that the changes call for.
type Versioning struct {
	Declared Bump `json:"declared"`
	// Required is major, minor, patch or none.
	Required Bump `json:"required"`
	// OK is nil where Declared is prerelease, downgrade or unknown.
	OK *bool `json:"ok,omitempty"`
	// Next is the version that Required calls for after the old one. It is empty if that cannot be told.
	Next string `json:"next,omitempty"`
}

// Bump is a step between two versions.
type Bump string

// The steps between versions.
const (
	Major Bump = "major"
	Minor Bump = "minor"
	Patch Bump = "patch"
	None  Bump = "none"
	// Prerelease is a step within one version, such as from 2.0.0-rc.1 to 2.0.0.
	Prerelease Bump = "prerelease"
	Downgrade  Bump = "downgrade"
	Unknown    Bump = "unknown"
)

// Usage says how much of a user's code was read.
type Usage struct {
	// Files counts the files that were read.
	Files int `json:"files"`
	// Found says whether any of them uses the package.
	Found bool `json:"found"`
	// Fixable counts the uses that have a [Use.Fix].
	Fixable int `json:"fixable,omitempty"`
}

// Change is one cause, however many places it shows in.
type Change struct {
	// ID depends on the rule, the subject and the values, never on wording.
	ID        string          `json:"id"`
	Rule      RuleID          `json:"rule"`
	Level     Level           `json:"level"`
	Stability model.Stability `json:"stability"`
	Subject   string          `json:"subject"`
	// Also lists the other subjects with the same change.
	Also []string `json:"also,omitempty"`
	// Sweep says that the change was folded across unrelated owners, so that Subject is merely the first of many.
	Sweep bool  `json:"sweep,omitempty"`
	Sides Sides `json:"sides,omitempty"`

	// Keyword names the constraint or attribute that changed, for the rules that cover several.
	Keyword string `json:"keyword,omitempty"`
	// Old and New are the values before and after: types, defaults, bounds, docstrings. For a deprecation, New is its
	// notice.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Values are the enum members or attributes that were added, removed or deprecated.
	Values []string `json:"values,omitempty"`

	// Successor is the subject that takes the place of a removed one. Guessed says that the inputs do not prove it.
	Successor string `json:"successor,omitempty"`
	Guessed   bool   `json:"guessed,omitempty"`
	// SuccessorSymbol is a succeeding field's name as a program spells it, where that differs from its wire name.
	SuccessorSymbol string `json:"-"`
	// WholeGroup says that a kind came or went with its whole group: the other release serves no kind there.
	WholeGroup bool `json:"wholeGroup,omitempty"`
	// Migration says how a removed kind's successor differs from it. It is nil if the two were not compared.
	Migration *Migration `json:"migration,omitempty"`
	// PromotedFrom names the less stable version of an added kind that the old release had.
	PromotedFrom string `json:"promotedFrom,omitempty"`

	// Tag classifies an edit to a docstring.
	Tag Tag `json:"tag,omitempty"`
	// FeatureGate is set for the tag [TagFeatureGate].
	FeatureGate *FeatureGate `json:"featureGate,omitempty"`
	// Words is the word diff from Old to New, for a change that was read from a docstring.
	Words []Span `json:"words,omitempty"`

	// Example is a whole input that the old release accepts and the new one refuses or prunes: a document, a chart's
	// values, a manifest or the body of a request. It is set on a breaking change if the search for one succeeds.
	// ExampleFor names the kind that it is an input of, and is empty for a document or values.
	Example    json.RawMessage `json:"example,omitempty"`
	ExampleFor string          `json:"exampleFor,omitempty"`

	// ReachedFrom lists the kinds that reach the subject, if it lies in a shared type.
	ReachedFrom []string `json:"reachedFrom,omitempty"`
	// ReachedFromCut says that more kinds reach it than are listed. Lists are cut only in a result where they would hold
	// over a million names in all.
	ReachedFromCut bool `json:"reachedFromCut,omitempty"`
	// Upstream is set if the change comes with one of Kubernetes' own types that a CRD embeds, at every subject. It is
	// the name that the first of them has there, such as "Volume.rbd".
	Upstream string `json:"upstream,omitempty"`
	// Location is in the new release, or in the old one for something removed.
	Location model.Location `json:"location,omitzero"`

	// Message says what happened to the subject, without naming it: "Now required." It is plain text in which
	// backticks, always in pairs, enclose everything that comes from an input. A backtick within a value is written
	// as \u0060. It does not repeat the successor, the migration or the word diff.
	Message string `json:"message"`
	// Statement is Message as data.
	Statement Statement `json:"-"`

	// Accepted is set if a policy accepts the change.
	Accepted *Acceptance `json:"accepted,omitempty"`
	// Impact and Uses are set if the change was held against a user's code.
	Impact Impact `json:"impact,omitempty"`
	Uses   []Use  `json:"uses,omitempty"`

	// Findings are the folded members, the leading one first. They are not part of the JSON form.
	Findings []Finding `json:"-"`
}

// Finding is a change at one subject on one side.
type Finding struct {
	Subject string
	// Aliases are other names by which a policy may select or accept it.
	Aliases []Alias
	// Place is Subject as data.
	Place Place
	// Owner and Path are the two parts of Subject, as it spells them: the kind or named type that it starts with, and
	// the rest. Subject is Path alone in a JSON Schema, and Owner alone for a change to a kind or type itself.
	Owner model.Name
	Path  string
	// Symbol is the last field of Path as a program spells it, where that differs from its wire name.
	Symbol string
	// Successor is the subject that takes this one's place, and SuccessorPlace the same as data.
	Successor      string
	SuccessorPlace Place
	// PromotedFrom is the less stable version of an added kind that the old release had.
	PromotedFrom model.Name
	// Upstream is the name that the subject has in Kubernetes, if the finding comes with a type that a CRD embeds from there.
	Upstream string
	// Twin says that Owner is a twin of another kind or type.
	Twin bool
	// Side is zero for a change to a kind itself.
	Side      model.Side
	Level     Level
	Stability model.Stability
	// ReachedFrom lists the subjects of the kinds that reach this one, and ReachingKinds their names, in the same order.
	ReachedFrom   []string
	ReachingKinds []model.Name
	Location      model.Location
	// Old and New point into the two models, and keep them alive. See [Result.Detach].
	Old, New Anchor
}

// Anchor is the place of a finding in one release. What does not apply, or does not exist in that release, is nil.
type Anchor struct {
	// Kind is set for a change to a kind itself or to a type that is written inside it.
	Kind *model.Kind
	// Owner is the object that holds, held or will hold Field.
	Owner *model.Type
	// Field is the nearest field on the way to the change.
	Field *model.Field
	// Type is the type whose shape, enum, constraint or docstring changed.
	Type *model.Type
}

// Migration lists what differs between a removed kind and its successor, docstrings aside.
type Migration struct {
	// Differences are ordered by level, worst first. The list is empty if the two have the same fields.
	Differences []Difference `json:"differences"`
	// Omitted counts the differences that were left off the end of a long list.
	Omitted int `json:"omitted,omitempty"`
}

// Difference is one way in which a successor differs.
type Difference struct {
	// Path leads from the kind to the field: "spec.devices".
	Path string `json:"path"`
	// Symbol is Path as a program spells it.
	Symbol  string `json:"-"`
	Rule    RuleID `json:"rule"`
	Level   Level  `json:"level"`
	Message string `json:"message"`
	// Statement is Message as data.
	Statement Statement `json:"-"`
}

// Tag classifies an edit to a docstring.
type Tag string

// The tags.
const (
	TagFeatureGate  Tag = "feature-gate"
	TagDefault      Tag = "default"
	TagImmutability Tag = "immutability"
	TagWording      Tag = "wording"
	// TagCosmetic is an edit to case, punctuation or links.
	TagCosmetic Tag = "cosmetic"
)

// Notable reports whether an edit with this tag says something about the API, and so is shown by default.
func (t Tag) Notable() bool { return t == TagFeatureGate || t == TagDefault || t == TagImmutability }

// FeatureGate describes an edit to a docstring's note about a feature gate.
type FeatureGate struct {
	Name string     `json:"name"`
	Note GateChange `json:"note"`
	// From and To are the stages that the note states, if any: "alpha", "beta", "stable".
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

// GateChange says what happened to the note about a feature gate.
type GateChange string

// What can happen to a note.
const (
	GateAdded   GateChange = "added"
	GateDropped GateChange = "dropped"
	GateMoved   GateChange = "moved"
)

// Span is a run of words in a word diff. The texts of the spans, joined by spaces, give the docstrings.
type Span struct {
	Op   Op     `json:"op"`
	Text string `json:"text"`
}

// Op says which docstring a span belongs to.
type Op string

// The operations of a word diff.
const (
	Equal  Op = "equal"
	Delete Op = "delete"
	Insert Op = "insert"
)

// Acceptance records why a change does not fail the gate.
type Acceptance struct {
	Reason string `json:"reason"`
	// Until is the last day on which the acceptance holds, as YYYY-MM-DD. It may be empty.
	Until string `json:"until,omitempty"`
}
