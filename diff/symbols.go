package diff

// renaming returns the situation of a type that has another name.
func (w *walker) renaming() *situation {
	if w.ExactTypes {
		return exactTypeRenamed
	}
	return typeRenamed
}

// compareSymbols reports a type that keeps its name in the API and loses it in the SDK. In Go, the type BucketLogging
// becomes BucketLoggingType when a resource of that name is added.
func (w *walker) compareSymbols(p *pair) {
	from, to := p.old.Symbol, p.new.Symbol
	if !w.ExactTypes || !w.namesAreCode() || p.old.Name != p.new.Name || from == to {
		return
	}
	w.report(&finding{
		at: site{in: p}, situation: exactTypeRenamed, old: from, new: to, oldType: p.old, newType: p.new,
		message: sentence("The name in the SDK changes " + fromTo(from, to) + "."),
	})
}
