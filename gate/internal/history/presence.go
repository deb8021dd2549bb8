package history

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// presence records which releases serve each kind, twins aside.
type presence struct {
	releases int
	// served and formerly go by the newest name of each kind.
	served   map[model.Name][]bool
	formerly map[model.Name][]model.Name
	// byKey holds the name that each kind with a key had when it was last seen.
	byKey map[string]model.Name
}

func newPresence(releases int) *presence {
	return &presence{releases, map[model.Name][]bool{}, map[model.Name][]model.Name{}, map[string]model.Name{}}
}

// add records the kinds of the release at an index. An operation whose path placeholder was renamed is still the same
// operation, as it is when two releases are compared.
func (p *presence) add(i int, api *model.API) {
	present := make(map[model.Name]bool, len(api.Kinds))
	for _, k := range api.Kinds {
		present[k.Name] = true
	}
	for _, k := range api.Kinds {
		if k.Unserved || !k.TwinOf.IsZero() {
			continue
		}
		if was, ok := p.byKey[k.Key]; ok && !present[was] && p.served[k.Name] == nil {
			p.served[k.Name], p.formerly[k.Name] = p.served[was], slices.Concat(p.formerly[was], []model.Name{was})
			delete(p.served, was)
			delete(p.formerly, was)
		}
		if p.served[k.Name] == nil {
			p.served[k.Name] = make([]bool, p.releases)
		}
		p.served[k.Name][i] = true
		if k.Key != "" {
			p.byKey[k.Key] = k.Name
		}
	}
}
