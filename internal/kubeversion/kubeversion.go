// Package kubeversion judges the range of Kubernetes versions that a chart accepts, with the library that Helm uses.
package kubeversion

import (
	"fmt"
	"strconv"

	"github.com/Masterminds/semver/v3"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Accepts reports whether a chart with this range installs on a version such as 1.31 or v1.31.2-eks-1. The empty range
// accepts all, and one that does not parse none.
func Accepts(span, version string) bool {
	if span == "" {
		return true
	}
	constraints, err := semver.NewConstraint(span)
	v, errVersion := semver.NewVersion(version)
	// A vendor's suffix looks like a pre-release, and is none.
	return err == nil && errVersion == nil && constraints.Check(semver.New(v.Major(), v.Minor(), v.Patch(), "", ""))
}

var written = lazyregexp.New(`\d+\.\d+\.(\d+)`)

// Narrows reports whether some version of Kubernetes meets one range and not the next.
func Narrows(before, after string) bool {
	// Two ranges can only part at the ends of a minor version, or beside a patch that one of them names.
	patches := []int{0, 999}
	for _, m := range written().FindAllStringSubmatch(before+" "+after, 20) {
		patch, _ := strconv.Atoi(m[1]) // Too many digits read as the greatest number.
		patches = append(patches, max(0, patch-1), patch, patch+1)
	}
	for minor := range 100 {
		for _, patch := range patches {
			if v := fmt.Sprintf("1.%d.%d", minor, patch); Accepts(before, v) && !Accepts(after, v) {
				return true
			}
		}
	}
	return false
}
