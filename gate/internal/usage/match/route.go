package match

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// ignores are the comments that accept uses, by the line that they are for.
type ignores map[model.Location]*use.Ignore

// covering returns the comment that accepts a site, or nil. It may stand there, or where sight was lost.
func (all ignores) covering(s site) *use.Ignore {
	if len(all) == 0 {
		return nil
	}
	return cmp.Or(all[s.at], all[s.causeAt()])
}

func (s site) causeAt() model.Location {
	if s.cause == nil {
		return model.Location{}
	}
	return s.cause.At
}

// entryFile returns the file whose top level leads to a site.
func (s site) entryFile() string {
	at, caller := s.at, s.within
	if s.sink != nil {
		at, caller = s.sink.At, s.sink.Caller
	}
	for ; caller != nil; caller = caller.Parent {
		at = caller.At
	}
	return at.File
}

// route returns how a site comes to matter, or nil if there is nothing to say.
func (r *release) route(s site) *diff.Route {
	route := diff.Route{Via: s.via()}
	if r.set.Projects != nil {
		route.Projects = slices.Sorted(slices.Values(r.set.Projects(s.entryFile())))
	}
	if len(route.Via)+len(route.Projects) == 0 {
		return nil
	}
	return &route
}

// via returns the way from a value to its resource: out of the calls that return it, into those that pass it on, and to
// the resource itself. It is empty if the value is written within the call of the resource.
func (s site) via() (way []model.Location) {
	if s.sink == nil || s.at.File == s.sink.At.File && liesIn(s.span, s.sink.Span) {
		return nil
	}
	returns, passes := chain(s.within), chain(s.sink.Caller)
	for len(returns) > 0 && len(passes) > 0 && returns[0] == passes[0] {
		returns, passes = returns[1:], passes[1:]
	}
	slices.Reverse(returns)
	for _, call := range slices.Concat(returns, passes) {
		way = append(way, call.At)
	}
	way = slices.Compact(append(way, s.sink.At))
	return slices.DeleteFunc(way, func(at model.Location) bool { return at == s.at })
}

func liesIn(inner, outer textenc.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End
}

// chain returns a call and those that led to it, the outermost first.
func chain(call *use.Caller) (calls []*use.Caller) {
	for ; call != nil; call = call.Parent {
		calls = append(calls, call)
	}
	slices.Reverse(calls)
	return calls
}

// withProjects returns a route that also has the projects of another. Either may be nil.
func withProjects(route, other *diff.Route) *diff.Route {
	if route == nil || other == nil {
		return cmp.Or(route, other)
	}
	projects := slices.Concat(route.Projects, other.Projects)
	slices.Sort(projects)
	return &diff.Route{Via: route.Via, Projects: slices.Compact(projects)}
}

// accepts reports whether a comment accepts a use.
func (all ignores) accepts(u diff.Use) bool { return use.Covering(all, u) != nil }

// markRelevant tells the comments in the files that use a release so.
func (r *release) markRelevant() {
	for _, ignore := range r.set.Ignores {
		if r.files[ignore.At.File] {
			ignore.Relevant.Store(true)
		}
	}
}
