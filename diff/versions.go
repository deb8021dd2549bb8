package diff

import (
	"strings"

	"github.com/schemadiff/schemadiff/diff/internal/list"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// applyLimit is the most that the annotations of a Kubernetes object may hold. Client-side apply keeps a copy of the
// whole object in one.
const applyLimit = 256 << 10

// compareDefinitions reports what bears on a CRD as a whole, under the version in which it now stores its objects.
func (w *walker) compareDefinitions() {
	if w.blind.Has(model.Attributes) {
		return
	}
	storage := map[model.Name]*model.Kind{}
	// dropped lists the versions that may still hold objects and that the new release lacks, even as unserved ones.
	dropped := map[model.Name][]string{}
	for _, k := range w.old.Kinds {
		if !k.Storage && !k.Stored {
			continue
		}
		lineage, version := k.Name.SplitVersion()
		if k.Storage {
			storage[lineage] = k
		}
		if w.new.kinds[k.Name] == nil {
			dropped[lineage] = append(dropped[lineage], version)
		}
	}
	for _, after := range w.new.Kinds {
		if !after.Storage {
			continue
		}
		lineage, _ := after.Name.SplitVersion()
		before := storage[lineage]
		at := site{in: &pair{kind: &kindPair{before, after}}}
		if before != nil {
			w.compareStorage(at, before, after, list.SortedSet(dropped[lineage]))
			w.compareSize(at, before.DefinitionSize, after.DefinitionSize)
		}
	}
}

func (w *walker) compareStorage(at site, before, after *model.Kind, dropped []string) {
	_, from := before.Name.SplitVersion()
	_, to := after.Name.SplitVersion()
	f := &finding{at: at, situation: attributeMoved, keyword: "storage version", old: from, new: to, message: valueMessage("storage version", from, to)}
	if len(dropped) > 0 {
		if from == to {
			f.keyword, f.old, f.new = "stored version", strings.Join(dropped, ", "), ""
		}
		versions := codeList(dropped)
		f.situation, f.message = storedDropped, sentence("Objects may still be stored as "+versions+", which the CRD drops, so a cluster will refuse it. "+
			"First, under a CRD that keeps "+versions+" and stores "+english.Code(to)+", write every object again (a storage version migration), "+
			"and then take "+versions+" out of the CRD's `status.storedVersions`.")
		f.message.concernsInstall = true
	}
	if len(dropped) > 0 || from != to {
		w.report(f)
	}
}

func (w *walker) compareSize(at site, before, after int) {
	if before <= applyLimit && after > applyLimit {
		m := sentence("The CRD has grown past the 256 KiB that client-side `kubectl apply` can record, to " + english.Number(after>>10) +
			" KiB. Apply it with `--server-side`, or in Argo CD with `ServerSideApply=true`.")
		m.concernsInstall = true
		w.report(&finding{at: at, situation: outgrewApply, keyword: "size", message: m})
	}
}
