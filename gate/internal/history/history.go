// Package history compares a run of releases step by step, and works out what only the whole run can show.
package history

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
)

// Run is the releases of a history and the means to compare them.
type Run struct {
	// Names are what the user calls the releases, the oldest first.
	Names []string
	// Load reads the release at an index. It is called once for each, from several goroutines.
	Load func(ctx context.Context, i int) (*model.API, error)
	// Compare returns a judged result that does not keep the two models alive.
	Compare func(before, after *model.API) (*diff.Result, error)
	// Subjects are the patterns whose lives are told.
	Subjects []string
	// Gate says which of the changes that touch the user's code break it.
	Gate diff.Gate
}

// Do loads and compares the releases. It holds at most three at a time, and the first until one breaks the user's code.
func (run Run) Do(ctx context.Context) (*Result, error) {
	if len(run.Names) < 2 {
		return nil, errors.New("a history takes two or more releases")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var (
		steps    []Step
		versions []string
		before   *model.API
		kinds    = newPresence(len(run.Names))
		code     = climb{run: run}
	)
	pending := run.start(ctx, 0)
	for i := range run.Names {
		// Loading has serial stretches, so the next release starts before this one is done.
		current := pending
		if i+1 < len(run.Names) {
			pending = run.start(ctx, i+1)
		}
		after, err := current()
		if err != nil {
			return nil, err
		}
		versions = append(versions, after.Version)
		kinds.add(i, after)
		if before == nil {
			code.first = after
		} else {
			r, err := run.Compare(before, after)
			var removed []model.Name
			if err == nil {
				removed = unannounced(r, before)
				err = code.try(after, r)
			}
			if err != nil {
				return nil, fmt.Errorf("%s to %s: %w", run.Names[i-1], run.Names[i], err)
			}
			steps = append(steps, Step{Result: r, Unannounced: removed})
		}
		before = after
	}
	result := run.sumUp(labels(versions, run.Names), steps, kinds)
	result.Upgrade = code.upgrade(result.Releases, steps)
	return result, nil
}

// start begins to load a release, and returns the function that waits for it.
func (run Run) start(ctx context.Context, i int) func() (*model.API, error) {
	type loaded struct {
		api *model.API
		err error
	}
	done := make(chan loaded, 1)
	go func() {
		api, err := run.Load(ctx, i)
		done <- loaded{api, err}
	}()
	return func() (*model.API, error) {
		l := <-done
		return l.api, l.err
	}
}

func (run Run) sumUp(releases []string, steps []Step, kinds *presence) *Result {
	result := &Result{Releases: releases, Steps: steps, Served: kinds.served, Formerly: kinds.formerly}
	for i := range steps {
		steps[i].Release = releases[i+1]
	}
	for _, subject := range run.Subjects {
		result.Lives = append(result.Lives, life(subject, steps))
	}
	return result
}

// unannounced returns the kinds that a step removes although the release before it did not deprecate them.
func unannounced(r *diff.Result, before *model.API) (kinds []model.Name) {
	removed := map[model.Name]bool{}
	for _, c := range r.Changes {
		if c.Rule == diff.KindRemoved {
			removed[c.Findings[0].Owner] = true
		}
	}
	for _, k := range before.Kinds {
		if removed[k.Name] && !k.Unserved && !diff.IsDeprecated(k) {
			kinds = append(kinds, k.Name)
		}
	}
	slices.SortFunc(kinds, func(a, b model.Name) int { return strings.Compare(a.String(), b.String()) })
	return kinds
}

// labels names the releases by their versions if those tell them apart, and else by what differs in their names.
func labels(versions, names []string) []string {
	if distinct := slices.Compact(slices.Sorted(slices.Values(versions))); len(distinct) == len(versions) && distinct[0] != "" {
		return versions
	}
	parts := make([][]string, len(names))
	for i, name := range names {
		parts[i] = strings.Split(strings.TrimRight(name, "/"), "/")
	}
	shared := func(at func([]string) string) bool {
		return !slices.ContainsFunc(parts, func(p []string) bool { return len(p) < 2 || at(p) != at(parts[0]) })
	}
	for shared(func(p []string) string { return p[0] }) {
		for i := range parts {
			parts[i] = parts[i][1:]
		}
	}
	for shared(func(p []string) string { return p[len(p)-1] }) {
		for i := range parts {
			parts[i] = parts[i][:len(parts[i])-1]
		}
	}
	short := make([]string, len(names))
	for i := range parts {
		short[i] = strings.Join(parts[i], "/")
	}
	return short
}
