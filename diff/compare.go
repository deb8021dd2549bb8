// Package diff compares two releases of an API.
//
// [Compare] pairs kinds and types, judges each difference by the rule table on the side where it lies, and folds the
// findings so that one cause is one [Change]. It does no I/O and knows no format: all that it needs is in the model.
package diff

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// Options adjusts a comparison. The zero value reports everything.
type Options struct {
	// SkipDocs leaves out the changes of level [Docs]. Deprecations and defaults stated in prose are still reported.
	SkipDocs bool
	// KubeVersion is the version of the user's cluster, such as "1.31". A chart that no longer accepts it breaks.
	KubeVersion string
}

// Compare returns the changes from one release to another. It fails if they have no family of formats in common.
// The same inputs give the same result.
func Compare(before, after *model.API, opts Options) (*Result, error) {
	if len(before.Others)+len(after.Others) > 0 {
		return compareFamilies(before, after, opts)
	}
	if before.Family != after.Family {
		return nil, fmt.Errorf("cannot compare %s with %s: the formats describe different sorts of API", before.Format, after.Format)
	}
	if before.Conventions.PairByUse && len(before.Kinds)+len(after.Kinds) == 0 {
		return nil, errors.New("neither release has any operations to compare")
	}
	c := newComparison(before, after)
	w := newWalker(c)
	succeeded := w.compareKinds()
	var migrations map[*model.Kind]*Migration
	waitForMigrations := c.start(func(c *comparison) { migrations = c.migrations(succeeded) })
	w.drain()
	w.compareUnpairedTypes()
	w.confirm()
	w.compareCharts(opts.KubeVersion)
	changes := c.fold(c.addAliases(c.reconcileValues(w.resolve())))
	waitForMigrations()
	addMigrations(changes, migrations)
	if opts.SkipDocs {
		changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Level == Docs })
	}

	r := &Result{
		SchemaVersion: SchemaVersion,
		Old:           c.old.describe(after),
		New:           c.new.describe(before),
		Versioning:    Versioning{Declared: declaredStep(before, after)},
		Notes:         notes(before, after),
		Unexamined:    unexamined(before, after),
	}
	if w.shortenedRoutes {
		r.Notes = append(r.Notes, "The definitions in the chart's schema can be reached by too many paths to list. "+
			"A change is shown at each place that refers to its definition, by the shortest path there.")
	}
	r.SetChanges(changes)
	return r, nil
}

// comparison is what is known about the two releases before they are walked.
type comparison struct {
	old, new *release
	model.Conventions
	// blind is what at least one of the releases does not show as the other does.
	blind  model.Facets
	prover prover
}

func newComparison(before, after *model.API) *comparison {
	c := &comparison{
		prover: newProver(),
		blind:  unseen(before, after) | unseen(after, before),
		Conventions: model.Conventions{
			Generated:     before.Conventions.Generated || after.Conventions.Generated,
			KindsAreTypes: before.Conventions.KindsAreTypes || after.Conventions.KindsAreTypes,
			PairByUse:     before.Conventions.PairByUse || after.Conventions.PairByUse,
			ExactTypes:    before.Conventions.ExactTypes && after.Conventions.ExactTypes,
		},
	}
	var wg sync.WaitGroup
	wg.Go(func() { c.old = newRelease(before) })
	c.new = newRelease(after)
	wg.Wait()
	if !c.old.hintsReplacement {
		// A generator that begins to write the hints has not changed what the provider does.
		c.blind |= model.ReplacementHints
	}
	return c
}

// start runs work on another core, with a copy of the comparison, and returns the function that waits for it.
func (c *comparison) start(work func(*comparison)) (wait func()) {
	own := new(*c)
	own.prover = newProver() // It is the one part of a comparison that changes.
	wait = sync.OnceFunc(func() { work(own) })
	go func() {
		defer func() { _ = recover() }() // Whoever waits gets the same panic, where it can be reported.
		wait()
	}()
	return wait
}

// unseen returns what api keeps from being compared with other.
func unseen(api, other *model.API) model.Facets {
	if api.Format == other.Format {
		return api.Blind
	}
	return api.Blind | api.Skewed
}

func (r *release) describe(other *model.API) Release {
	d := Release{Name: r.Name, Version: r.Version, Format: r.Format, Unseen: unseen(r.API, other).Names()}
	for _, k := range r.Kinds {
		if !k.Unserved && k.TwinOf.IsZero() {
			d.Kinds++
		}
	}
	return d
}

func notes(before, after *model.API) []string {
	var all []string
	if before.Product != "" && after.Product != "" && before.Product != after.Product {
		all = append(all, fmt.Sprintf("These are two different packages, %s and %s.", english.Code(before.Product), english.Code(after.Product)))
	}
	for _, note := range before.Notes {
		if slices.Contains(after.Notes, note) {
			all = append(all, about("both releases", note))
		} else {
			all = append(all, about("the old release", note))
		}
	}
	for _, note := range after.Notes {
		if !slices.Contains(before.Notes, note) {
			all = append(all, about("the new release", note))
		}
	}
	return all
}

func about(release, note string) string {
	return strings.TrimSuffix(note, ".") + " (in " + release + ")."
}
