package diff

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// compareKinds pairs and compares the kinds, and queues their types. It returns each removed kind with its successor.
func (w *walker) compareKinds() (succeeded []*kindPair) {
	pairs := w.pairKinds()
	successors := newKindSuccessors(w.comparison, pairs)
	for _, k := range pairs {
		at := site{in: &pair{kind: k, stored: k.latest().AppliesToStored()}}
		was, is := served(k.old), served(k.new)
		switch {
		case was && is:
			w.compareKind(at, k)
		case is:
			f := &finding{at: at, situation: kindAdded, message: isAdded.with(".")}
			if k.old != nil {
				f.message = isNow.with(" served.")
			}
			f.wholeGroup = k.new.Name.Group != "" && !w.old.groups[k.new.Name.Group]
			if from := successors.promotedFrom(k.new); from != nil {
				f.promotedFrom = from.Name
			}
			w.report(f)
		case was || k.old != nil && k.new == nil:
			f := &finding{at: at, situation: kindRemoved, message: isRemoved.with(".")}
			f.wholeGroup = k.old.Name.Group != "" && !w.new.groups[k.old.Name.Group]
			if !was {
				f.situation, f.message = unservedRemoved, isRemoved.with(", and was no longer served.")
			} else if k.new != nil {
				f.message = isNoLonger.with(" served.")
			}
			if successor, proven := successors.of(k.old); successor != nil {
				f.successor, f.guessed = successor.Name, !proven
				succeeded = append(succeeded, &kindPair{k.old, successor})
			}
			w.report(f)
		}
	}
	w.compareDefinitions()
	return succeeded
}

func served(k *model.Kind) bool { return k != nil && !k.Unserved }

// pairKinds pairs the kinds by name, and the rest by key. It leaves out those that only one format shows.
func (c *comparison) pairKinds() []*kindPair {
	unnamed := map[string]*model.Kind{}
	for _, after := range c.new.Kinds {
		if after.Key != "" && c.old.kinds[after.Name] == nil && unnamed[after.Key] == nil {
			unnamed[after.Key] = after
		}
	}
	pairs := make([]*kindPair, 0, len(c.old.Kinds))
	paired := make(map[*model.Kind]bool, len(c.new.Kinds))
	for _, before := range c.old.Kinds {
		after := c.new.kinds[before.Name]
		if after == nil {
			after = unnamed[before.Key]
			delete(unnamed, before.Key)
		}
		paired[after] = true
		pairs = append(pairs, &kindPair{before, after})
	}
	for _, after := range c.new.Kinds {
		if !paired[after] {
			pairs = append(pairs, &kindPair{new: after})
		}
	}
	return slices.DeleteFunc(pairs, func(k *kindPair) bool { return c.hides(k.old) || c.hides(k.new) })
}

// hides reports whether one of the two formats cannot show a kind like this.
func (c *comparison) hides(k *model.Kind) bool {
	return k != nil && (k.Handwritten && c.blind.Has(model.HandwrittenKinds) ||
		k.Category == model.Config && c.blind.Has(model.ConfigVariables) ||
		k.Category == model.Document && c.blind.Has(model.Documents))
}

// compareKind compares a kind that both releases serve.
func (w *walker) compareKind(at site, k *kindPair) {
	if k.old.Handwritten || k.new.Handwritten {
		return
	}
	w.enterKind(k)
	was, is := documented{k.old.Doc, k.old.Deprecated}, documented{k.new.Doc, k.new.Deprecated}
	if w.blind.Has(model.KindDeprecation) {
		was.deprecated, is.deprecated = nil, nil
	}
	w.compareDocs(at, was, is, false)
	if !w.blind.Has(model.Attributes) {
		w.compareAttributes(at, k.old.Attributes, k.new.Attributes)
	}
	w.compareAliases(at, k)
	w.compareAccess(at, k.old.Access, k.new.Access)
}
