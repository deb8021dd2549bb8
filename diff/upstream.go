package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/upstream"
)

// upstreamName returns Kubernetes' name for the field of a finding, if a CRD has the finding only because it embeds
// one of Kubernetes' types.
//
// Projects also patch the types that they embed, so the change must be one that Kubernetes has made. A limit, an enum or
// a CEL rule never is: Kubernetes checks its own types in code.
func (r *resolver) upstreamName(f *finding, where *route) string {
	if !f.at.in.stored || !slices.Contains([]RuleID{FieldAdded, FieldOptional, Deprecated, DocChanged}, f.rule) {
		return ""
	}
	name, history := upstream.Find(upstreamPath(f.at, where))
	switch {
	case name == "",
		f.rule == FieldAdded && !history.Added,
		f.rule == FieldOptional && !history.MadeOptional,
		f.rule == Deprecated && !history.Deprecated,
		f.rule == DocChanged && f.edit != nil && r.docRemains(f.edit.before):
		return ""
	}
	return name
}

func upstreamPath(at site, where *route) (path []upstream.Step) {
	for {
		if f := at.field(); f != nil {
			path = append(path, upstream.Step{Old: at.in.old, New: at.in.new, Field: f.Name})
		}
		if where.outer == nil {
			break
		}
		at, where = where.via, where.outer
	}
	slices.Reverse(path)
	return path
}

// docRemains reports whether some field of the new release still has a docstring that was edited. A newer library would
// have changed every copy of it.
func (r *resolver) docRemains(doc string) bool {
	if r.remainingDocs == nil {
		r.remainingDocs = make(map[string]bool, len(r.edits))
		for texts := range r.edits {
			r.remainingDocs[texts[0]] = false
		}
		for t := range r.new.reach {
			for _, f := range t.Fields {
				if _, edited := r.remainingDocs[f.Doc]; edited && f.Doc != "" {
					r.remainingDocs[f.Doc] = true
				}
			}
		}
	}
	return r.remainingDocs[doc]
}
