package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/diff/internal/upstream"
)

// upstreamName returns Kubernetes' name for the field at a site, if a CRD has it only by embedding one of Kubernetes'
// types.
func upstreamName(at site, where *route) string {
	if !at.in.stored {
		return ""
	}
	var path []upstream.Step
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
	return upstream.Name(path)
}
