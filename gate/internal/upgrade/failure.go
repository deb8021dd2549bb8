package upgrade

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/render"
	"github.com/schemadiff/schemadiff/internal/document"
)

// explainFailure reports that the new chart does not render, and finds the value to blame. If the chart renders without
// that value, the rehearsal goes on from there.
func (r *rehearsal) explainFailure(refused *render.Refusal) {
	root := given{Value: r.Values}
	culprit := root
	if suspects := r.suspects(refused.Message); len(suspects) > 0 && r.mends(suspects) {
		culprit = suspects[0]
		if len(suspects) > 1 {
			culprit = r.narrow(culprit, suspects)
		}
	} else {
		culprit = r.narrow(root, root.children())
	}
	impact := r.impactOf(culprit)
	if len(culprit.path) == 0 && len(r.Unread) > 0 {
		impact = diff.Maybe
	}
	text := "The new chart does not render: " + r.quote(refused) + "."
	r.find(diff.Observed(diff.RenderFailed, culprit.path.place(), "", text), r.lineOf(culprit), impact, r.blame(culprit))
}

// suspects returns the values that the changes break or that helm's message names. Those that it names come first.
func (r *rehearsal) suspects(message string) (found []given) {
	for _, t := range r.touches {
		if t.breaks() && !t.path.inList() {
			found = append(found, t.given)
		}
	}
	isNamed := func(g given) bool { return strings.Contains(message, g.path.String()) }
	if len(found) == 0 {
		found = slices.DeleteFunc(given{Value: r.Values}.leaves(), func(g given) bool { return !isNamed(g) })
	}
	named := slices.DeleteFunc(slices.Clone(found), func(g given) bool { return !isNamed(g) })
	return append(named, slices.DeleteFunc(found, isNamed)...)
}

// mends reports whether the new chart renders without some values, and if so takes that render for the new side's.
func (r *rehearsal) mends(values []given) bool {
	rest := without(r.Values, pathsOf(values)...)
	output, err := r.new.render(rest)
	if err == nil {
		r.new.values, r.new.output = rest, output
	}
	return err == nil
}

// mostHalvings bounds the search for the value that a chart fails on.
const mostHalvings = 10

// narrow halves a list of values until one is left without which the chart renders, and goes on among its members. It
// returns the last one that it was sure of.
func (r *rehearsal) narrow(culprit given, among []given) given {
	for range mostHalvings {
		first, second := among[:(len(among)+1)/2], among[(len(among)+1)/2:]
		switch {
		case len(first) == 1 && len(second) == 0 && len(culprit.path) > 0:
		case len(first) > 0 && r.mends(first):
			among = first
		case len(second) > 0 && r.mends(second):
			among = second
		default:
			return culprit
		}
		if len(among) == 1 {
			if culprit = among[0]; !culprit.Is(document.Object) || r.isTouched(culprit.path) {
				return culprit
			}
			among = culprit.children()
		}
	}
	return culprit
}

func (t *trial) isTouched(p path) bool {
	return slices.ContainsFunc(t.touches, func(touch *touch) bool { return touch.breaks() && p.startsWith(touch.path) })
}
