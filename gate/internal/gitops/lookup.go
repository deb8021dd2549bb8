package gitops

import (
	"bytes"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/kustomize"
)

// placed is an object, and the deployment that it is in.
type placed struct {
	kustomize.Object
	in *deployment
}

type objectName struct{ group, kind, name string }

func (r *reader) index(deployments []*deployment) {
	r.named = map[objectName][]placed{}
	for _, d := range deployments {
		for _, o := range d.objects {
			if o.Partial {
				continue
			}
			group, _ := o.GroupVersion()
			for _, name := range o.Names() {
				key := objectName{group, o.TextAt("kind"), name}
				r.named[key] = append(r.named[key], placed{o, d})
			}
		}
	}
}

// find returns the object that another refers to. A repository often has several of one name, for several clusters, so
// the nearest counts. It returns false if there is none, or if two that differ are equally near.
func (r *reader) find(from placed, group, kind, name, namespace string) (placed, bool) {
	var best placed
	var bestRank []int
	ambiguous := false
	for _, candidate := range r.named[objectName{group, kind, name}] {
		own := candidate.Namespace()
		// A namespace that is left out, or left to a variable, may be any.
		if own != namespace && own != "" && namespace != "" && !strings.Contains(own+namespace, "$") {
			continue
		}
		rank := []int{
			oneIf(candidate.in == from.in),
			oneIf(candidate.in.root == from.in.root),
			oneIf(own == namespace),
			sharedFolders(candidate.in.name, from.in.name),
		}
		switch order := slices.Compare(rank, bestRank); {
		case order > 0:
			best, bestRank, ambiguous = candidate, rank, false
		case order == 0 && !bytes.Equal(essentials(candidate), essentials(best)):
			ambiguous = true
		}
	}
	return best, bestRank != nil && !ambiguous
}

// essentials returns what a referrer takes from an object.
func essentials(o placed) []byte {
	if url := o.Get("spec", "url"); url != nil {
		return append([]byte(strings.TrimRight(url.Text, "/")), o.Get("spec", "ref").JSON()...)
	}
	return o.Without("metadata").Without("apiVersion").JSON()
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// sharedFolders counts the leading parts that two paths have in common.
func sharedFolders(a, b string) int {
	partsA, partsB := strings.Split(a, "/"), strings.Split(b, "/")
	shared := 0
	for shared < min(len(partsA), len(partsB)) && partsA[shared] == partsB[shared] {
		shared++
	}
	return shared
}
