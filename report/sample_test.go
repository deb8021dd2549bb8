package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// The samples are built without the engine, so that it can change its wording without changing these tests.

// change returns a change with the findings that the engine would give it. A subject in also that continues the name
// of the change's owner is a twin.
func change(rule diff.RuleID, level diff.Level, subject, message string, c diff.Change) diff.Change {
	c.Rule, c.Level, c.Subject, c.Message = rule, level, subject, message
	c.ID = fmt.Sprintf("%.6x", sha256.Sum256([]byte(string(rule)+subject+message)))
	c.Statement = statements[message]
	if rule == diff.Deprecated {
		c.Statement.Notice = c.New
	}
	lead := view.StoredPlace(subject).Owner
	c.Stability = lead.Stability()
	for i, s := range append([]string{subject}, c.Also...) {
		owner, path := view.StoredPlace(s).Owner, view.StoredPlace(s).Path
		twin := i > 0 && owner.Group == lead.Group && strings.HasPrefix(owner.Name, lead.Name) && owner != lead
		c.Findings = append(c.Findings, diff.Finding{Subject: s, Owner: owner, Path: path, Twin: twin, Level: level, Stability: owner.Stability()})
	}
	first := view.NewEntry(&diff.Change{Successor: c.Successor, PromotedFrom: c.PromotedFrom, ReachedFrom: c.ReachedFrom}).Findings[0]
	c.Findings[0].SuccessorPlace, c.Findings[0].PromotedFrom, c.Findings[0].ReachingKinds = first.SuccessorPlace, first.PromotedFrom, first.ReachingKinds
	return c
}

// statements holds what the engine gives with the messages of the samples. Any other message follows a colon.
var statements = map[string]diff.Statement{
	"Added.":                   {Situation: diff.PlainAddition, One: "is added.", Many: "are added."},
	"Removed.":                 {One: "is removed.", Many: "are removed."},
	"Now required.":            {One: "is now required.", Many: "are now required."},
	"Now optional.":            {One: "is now optional.", Many: "are now optional."},
	"Replaced by a list.":      {Situation: diff.Replacement, One: "is replaced by a list.", Many: "are replaced by a list."},
	"Loses the member `COLD`.": {One: "loses the member `COLD`.", Many: "lose the member `COLD`."},
	"Now has `maxItems` `8`.":  {One: "now has `maxItems` `8`.", Many: "now have `maxItems` `8`."},
	"Type changes from `integer` to `string`.": {One: "changes from `integer` to `string`.", Many: "change from `integer` to `string`."},
}

func spelled(symbol string, c diff.Change) diff.Change {
	c.Findings[0].Symbol = symbol
	return c
}

func result(name, from, to string, step diff.Bump, changes ...diff.Change) *diff.Result {
	r := &diff.Result{
		SchemaVersion: diff.SchemaVersion,
		Old:           diff.Release{Name: name, Version: from, Format: "pulumi-python", Kinds: 14},
		New:           diff.Release{Name: name, Version: to, Format: "pulumi-python", Kinds: 13},
		Versioning:    diff.Versioning{Declared: step},
	}
	r.SetChanges(changes)
	return r
}

func judged(r *diff.Result, gate diff.Gate) *diff.Result {
	if err := r.Judge(gate); err != nil {
		panic(err)
	}
	return r
}

func checked(r *diff.Result) *diff.Result { return judged(r, diff.Gate{FailOn: diff.FailOnBreaking}) }

func alone(r *diff.Result) *Document { return &Document{Comparisons: []*diff.Result{r}} }

func portRequired(c diff.Change) diff.Change {
	c.Also, c.ReachedFrom = []string{"apps/v1:ServiceSpecPatch.port"}, []string{"apps/v1:Service"}
	c.Sides, c.Location = diff.Sides(model.Input), model.Location{File: "./api/apps.yaml", Line: 40}
	return change(diff.FieldRequired, diff.Breaking, "apps/v1:ServiceSpec.port", "Now required.", c)
}

func alphaRemoved(c diff.Change) diff.Change {
	c.Also = []string{"devices/v1alpha3:DeviceClassList", "devices/v1alpha3:DeviceClassPatch"}
	return change(diff.KindRemoved, diff.Breaking, "devices/v1alpha3:DeviceClass", "Removed.", c)
}

func rulesAdded(c diff.Change) diff.Change {
	c.ReachedFrom = []string{"apps/v1:Service", "batch/v1:Job", "batch/v1:Schedule", "core/v1:Pod", "core/v1:PodTemplate"}
	return spelled("restart_rules", change(diff.FieldAdded, diff.Compatible, "core/v1:Container.restartRules", "Added.", c))
}

func nameEdited(c diff.Change) diff.Change {
	c.Tag, c.Old, c.New = diff.TagWording, "Name of the pod.", "Name of this pod."
	c.Words = []diff.Span{{Op: diff.Equal, Text: "Name of"}, {Op: diff.Delete, Text: "the"}, {Op: diff.Insert, Text: "this"}, {Op: diff.Equal, Text: "pod."}}
	return change(diff.DocChanged, diff.Docs, "core/v1:Pod.name", "Documentation reworded.", c)
}

// release has one of everything that a changelog words in a way of its own.
func release() *diff.Result {
	type with = diff.Change
	same := &diff.Migration{Differences: []diff.Difference{}}
	gate := with{Tag: diff.TagFeatureGate, FeatureGate: &diff.FeatureGate{Name: "FastScaling", Note: diff.GateDropped, From: "beta"}}
	const gateGone = "The note on the feature gate `FastScaling` is gone."
	const notice = "> **Warning:** nfs is deprecated. Use a [`csi` volume](https://example.com/csi) instead."
	deprecated := func(subject string) diff.Change {
		return change(diff.Deprecated, diff.Warning, subject, "Deprecated: `"+strings.ReplaceAll(notice, "`", "'")+"`", with{New: notice})
	}
	var regions []string
	for i := range 40 {
		regions = append(regions, fmt.Sprintf("cloud:Thing%02d.region", i+1))
	}
	r := result("acme", "2.3.0", "2.4.0", diff.Minor,
		change(diff.KindRemoved, diff.Breaking, "batch/v1beta1:Job", "Removed.", with{WholeGroup: true, Successor: "batch/v1:Job", Migration: same}),
		change(diff.KindRemoved, diff.Breaking, "batch/v1beta1:Schedule", "Removed.", with{WholeGroup: true, Successor: "batch/v1:Schedule", Migration: same}),
		alphaRemoved(with{Successor: "devices/v1beta1:DeviceClass", Migration: &diff.Migration{Omitted: 2, Differences: []diff.Difference{
			{Path: "spec.nodes", Rule: diff.FieldRemoved, Level: diff.Breaking, Message: "Removed.", Statement: statements["Removed."]},
			{Path: "spec.zones", Rule: diff.FieldRemoved, Level: diff.Breaking, Message: "Removed.", Statement: statements["Removed."]},
			{Path: "spec.pools", Rule: diff.FieldAdded, Level: diff.Compatible, Message: "Added.", Statement: statements["Added."]},
		}}}),
		portRequired(with{}),
		change(diff.FieldRetyped, diff.Breaking, "apps/v1:ServiceSpec.timeout", "Type changes from `integer` to `string`.",
			with{Old: "integer", New: "string", ReachedFrom: []string{"apps/v1:Service"}}),
		spelled("assume_role", change(diff.FieldRemoved, diff.Breaking, "index:Provider.assumeRole", "Replaced by a list.",
			with{Successor: "index:Provider.assumeRoles", SuccessorSymbol: "assume_roles"})),
		change(diff.FieldRemoved, diff.Breaking, "store:Bucket.owner", "Removed.", with{Successor: "store:Bucket.user", Guessed: true}),
		change(diff.EnumValueRemoved, diff.Breaking, "store:Tier", "Loses the member `COLD`.", with{Values: []string{"COLD"}}),
		change(diff.ConstraintTightened, diff.Breaking, "net.example.com/v1:Route.spec.hosts", "Now has `maxItems` `8`.", with{
			Keyword: "maxItems", New: "8", Also: []string{"net.example.com/v1beta1:Route.spec.hosts"},
		}),
		deprecated("core/v1:PersistentVolumeSpec.nfs"), deprecated("core/v1:Volume.nfs"),
		change(diff.Deprecated, diff.Warning, "store:Archive", "Deprecated: `Use Bucket.`", with{New: "Use Bucket."}),
		change(diff.KindAdded, diff.Compatible, "devices/v1beta1:DeviceClass", "Added.", with{
			WholeGroup: true, PromotedFrom: "devices/v1alpha3:DeviceClass",
			Also: []string{"devices/v1beta1:DeviceClassList", "devices/v1beta1:DeviceClassPatch"},
		}),
		change(diff.FieldAdded, diff.Compatible, "cloud:Thing00.region", "Added.", with{Sweep: true, Also: regions}),
		rulesAdded(with{}),
		change(diff.FieldAdded, diff.Compatible, "net.example.com/v1:Route.spec.proxy.lifecycle.stopSignal", "Added.", with{Upstream: "Lifecycle.stopSignal"}),
		change(diff.DefaultChanged, diff.Warning, "index:Provider.burst", "The default changes from `10` to `120`.", with{Old: "10", New: "120"}),
		change(diff.FieldOptional, diff.Compatible, "store:Bucket.name", "Now optional.", with{}),
		change(diff.DocChanged, diff.Docs, "scale/v2:MetricSpec.type", gateGone, gate),
		change(diff.DocChanged, diff.Docs, "scale/v2:MetricStatus.type", gateGone, gate),
		nameEdited(with{}),
	)
	r.Old.Unseen, r.Notes = []string{"bounds"}, []string{"Skipped 2 documents, such as `kustomization.yaml`."}
	return r
}

func againstCode() *diff.Result {
	r := result("acme", "2.3.0", "2.4.0", diff.Minor,
		portRequired(diff.Change{Impact: diff.Used, Uses: []diff.Use{
			{File: "infra/main.py", Line: 12, Impact: diff.Used, Advice: "Set `port`."},
			{File: "infra/web app.py", Line: 7, Impact: diff.Maybe, Subject: "apps/v1:ServiceSpecPatch.port", Advice: "Check that `**spec` holds `port`."},
		}}),
		alphaRemoved(diff.Change{Impact: diff.Unused}), rulesAdded(diff.Change{Impact: diff.Unused}), nameEdited(diff.Change{Impact: diff.Unused}))
	r.Usage = &diff.Usage{Files: 3, Found: true}
	return checked(r)
}

func bump() *Document {
	pinned := func(r *diff.Result, line int) *diff.Result {
		r.Origin = model.Location{File: "requirements.txt", Line: line}
		return checked(r)
	}
	accepted := diff.Change{Accepted: &diff.Acceptance{Reason: "We always set it.", Until: "2031-01-31"}}
	return &Document{
		Comparisons: []*diff.Result{
			pinned(result("pulumi-quiet", "1.0.0", "1.0.1", diff.Patch), 1),
			pinned(result("pulumi-acme", "2.3.0", "2.4.0", diff.Minor, portRequired(accepted), alphaRemoved(diff.Change{}), rulesAdded(diff.Change{})), 2),
			pinned(againstCode(), 3),
		},
		Bump: &Bump{
			NotChecked: []Package{{Name: "@pulumi/pulumi", Old: "3.1.0", New: "3.2.0", Reason: "It has no API model."}},
			Failed: []Package{{
				Name: "pulumi-old", Old: "1.0.0", New: "1.1.0", Origin: model.Location{File: "requirements.txt", Line: 4},
				Reason: "1.0.0 has no wheel:\ndownload its sdist and pass the path",
			}},
		},
		Notes: []string{"The entry for `store:Bucket.*` has expired."},
	}
}

func history() *Document {
	device := model.Name{Group: "devices/v1alpha3", Name: "DeviceClass"}
	added, removed := change(diff.KindAdded, diff.Compatible, device.String(), "Added.", diff.Change{WholeGroup: true}), alphaRemoved(diff.Change{})
	always := []bool{true, true, true, true}
	return &Document{
		Comparisons: []*diff.Result{
			result("acme", "1.2.0", "1.2.1", diff.Patch, portRequired(diff.Change{})),
			result("acme", "1.1.0", "1.2.0", diff.Minor, removed, rulesAdded(diff.Change{})),
			result("acme", "1.0.0", "1.1.0", diff.Minor, added, nameEdited(diff.Change{})),
		},
		History: &History{
			Releases: []string{"1.0.0", "1.1.0", "1.2.0", "1.2.1"},
			Lives: []Life{{Subject: device.String(), Events: []Event{
				{Release: "1.1.0", Change: added.ID, Subject: added.Subject, Rule: added.Rule, Level: added.Level, Message: added.Message},
				{Release: "1.2.0", Change: removed.ID, Subject: removed.Subject, Rule: removed.Rule, Level: removed.Level, Message: removed.Message},
			}}},
			Unannounced: []Removal{{Subject: device.String(), Release: "1.2.0"}},
			Upgrade:     &Upgrade{Newest: "1.2.0", FirstBreaking: "1.2.1"},
			Kinds: []Presence{
				{Kind: device, In: []bool{false, true, false, false}},
				{Kind: model.Name{Group: "apps/v1", Name: "Service"}, In: always},
				{Kind: model.Name{Group: "core/v1", Name: "Pod"}, In: always},
				{Kind: model.Name{Group: "core/v1", Name: "Secret"}, In: always},
			},
		},
	}
}

func samples() map[string]*Document {
	return map[string]*Document{
		"release": alone(release()), "uses": alone(againstCode()), "bump": bump(), "history": history(),
		"unchanged": alone(checked(result("acme", "1.0.0", "1.0.1", diff.Patch))),
		"no-bump":   {Bump: &Bump{}},
	}
}

// many returns a failed check of n changes that do not fold, a quarter at each level.
func many(n int) *Document {
	changes := make([]diff.Change, n)
	for i := range changes {
		subject := fmt.Sprintf("group%d/v1:Kind%d.field%d", i%97, i/8, i)
		changes[i] = []func() diff.Change{
			func() diff.Change {
				return change(diff.FieldRemoved, diff.Breaking, subject, "Removed.", diff.Change{})
			},
			func() diff.Change {
				return change(diff.DefaultChanged, diff.Warning, subject, "The default changes from `1` to `2`.", diff.Change{})
			},
			func() diff.Change {
				return change(diff.FieldAdded, diff.Compatible, subject, "Added.", diff.Change{ReachedFrom: rulesAdded(diff.Change{}).ReachedFrom})
			},
			func() diff.Change {
				return change(diff.DocChanged, diff.Docs, subject, "Reworded.", diff.Change{Tag: diff.TagWording, Words: nameEdited(diff.Change{}).Words})
			},
		}[i%4]()
	}
	return alone(checked(result("acme", "1.0.0", "1.1.0", diff.Minor, changes...)))
}

func written(t testing.TB, format Format, doc *Document, opts Options) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, format, doc, opts); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func wantAll(t *testing.T, out string, parts ...string) {
	t.Helper()
	if i := slices.IndexFunc(parts, func(part string) bool { return !strings.Contains(out, part) }); i >= 0 {
		t.Errorf("missing %q in:\n%s", parts[i], phrase.Clip(out, 4000))
	}
}

func wantNone(t *testing.T, out string, parts ...string) {
	t.Helper()
	if i := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(out, part) }); i >= 0 {
		t.Errorf("unwanted %q in:\n%s", parts[i], phrase.Clip(out, 4000))
	}
}
