package diff

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/schemadiff/schemadiff/model"
)

// documented is anything with a docstring.
type documented struct {
	doc        string
	deprecated *model.Deprecation
}

// declared is what a declaration says that its docstring may say again.
type declared struct {
	wasDeprecated, newlyDeprecated, defaultChanged bool
}

// compareDocs compares the deprecation and the docstring of a kind, type or field.
func (w *walker) compareDocs(at site, before, after documented, defaultChanged bool) {
	facts := declared{before.deprecated != nil, before.deprecated == nil && after.deprecated != nil, defaultChanged}
	switch {
	case facts.newlyDeprecated:
		w.report(deprecation(at, collapse(after.deprecated.Message), nil))
	case facts.wasDeprecated && after.deprecated == nil:
		w.report(&finding{at: at, situation: undeprecated, message: isNoLonger.with(" deprecated.")})
	case facts.wasDeprecated && !w.blind.Has(model.DeprecationWording):
		w.compareMemberDocs(at, "deprecation notice", before.deprecated.Message, after.deprecated.Message)
	}
	if e := w.editOf(before.doc, after.doc); e != nil {
		w.report(&finding{at: at, situation: docChanged, edit: e, declared: facts})
	}
}

// deprecation reports a notice, which was read from a docstring if e is set.
func deprecation(at site, notice string, e *edit) *finding {
	f := &finding{at: at, situation: deprecated, edit: e, new: notice, sweepEssence: notice, message: isDeprecated.with(".")}
	for _, label := range [...]string{"Deprecated: ", "**Deprecated**: ", "DEPRECATED: ", "Deprecated. ", "DEPRECATED - "} {
		notice = strings.TrimPrefix(notice, label)
	}
	if notice != "" {
		quoted := code(notice)
		f.message = message{verb: isDeprecated, rest: ": " + quoted, notice: strings.Trim(quoted, "`")}
	}
	return f
}

// compareMemberDocs compares a text that belongs to a part of the subject, and so says nothing about the subject.
func (w *walker) compareMemberDocs(at site, member, before, after string) {
	if e := w.editOf(before, after); e != nil {
		w.report(&finding{at: at, situation: docChanged, keyword: member, edit: e})
	}
}

// editOf returns the edit between two docstrings, still unread, or nil if they say the same.
func (w *walker) editOf(before, after string) *edit {
	if before == after || w.migrating || sameButForSpace(before, after) {
		return nil
	}
	e := w.edits[[2]string{before, after}]
	if e == nil {
		e = &edit{old: before, new: after}
		w.edits[[2]string{before, after}] = e
	}
	return e
}

// readEdits reads each distinct edit once, in parallel, and turns the findings about docstrings into what they mean.
func (w *walker) readEdits() {
	edits := make([]*edit, 0, len(w.edits))
	for _, e := range w.edits {
		edits = append(edits, e)
	}
	var next atomic.Int64
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(edits)) {
		wg.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(edits)); i = next.Add(1) - 1 {
				edits[i].read()
			}
		})
	}
	wg.Wait()

	findings := w.findings
	w.findings = make([]*finding, 0, len(findings))
	for _, f := range findings {
		if f.edit == nil {
			w.findings = append(w.findings, f)
		} else {
			w.findings = append(w.findings, w.interpret(f)...)
		}
	}
}

// interpret returns the findings that an edit to a docstring amounts to.
func (w *walker) interpret(f *finding) (meant []*finding) {
	e := f.edit
	// Formats that word their docstrings differently would differ in what those seem to say.
	telling := f.keyword == "" && !w.blind.Has(model.DeprecationWording)
	if telling && !f.declared.wasDeprecated {
		if notice := e.newDeprecation(namesOf(f.at)); notice != "" {
			if f.declared.newlyDeprecated {
				return nil
			}
			meant = append(meant, deprecation(f.at, notice, e))
		}
	}
	statesDefault := telling && f.at.field() != nil && !f.declared.defaultChanged
	if from, to, changed := e.changedDefault(); statesDefault && changed {
		meant = append(meant, &finding{at: f.at, situation: defaultChanged, edit: e, old: from, new: to, essence: "stated " + from + "\x00" + to,
			message: valueMessage("documented default", from, to)})
	}
	if len(meant) > 0 {
		return meant
	}
	f.describeEdit(statesDefault)
	return []*finding{f}
}

// describeEdit makes f a change to documentation, with its tag.
func (f *finding) describeEdit(statesDefault bool) {
	e := f.edit
	f.situation, f.old, f.new, f.essence = docChanged, e.old, e.new, e.essence
	switch {
	case e.gate != nil:
		f.tag, f.message = TagFeatureGate, sentence(gateMessage(e.gate))
	case statesDefault && len(e.oldDefaults) == 0 && len(e.newDefaults) > 0 && !e.cosmetic:
		f.tag, f.message = TagDefault, sentence("The documentation now gives the default as "+code(e.newDefaults[0])+".")
	case statesDefault && len(e.oldDefaults) > 0 && len(e.newDefaults) == 0 && !e.cosmetic:
		f.tag, f.message = TagDefault, sentence("The documentation no longer gives the default as "+code(e.oldDefaults[0])+".")
	case e.wasImmutable != e.isImmutable && f.at.field() != nil:
		f.tag, f.message = TagImmutability, sentence("The documentation "+either(e.isImmutable, "now", "no longer")+" says that it cannot be changed.")
	default:
		f.tag = either(e.cosmetic, TagCosmetic, TagWording)
		f.message = sentence("Documentation" + either(f.keyword != "", " of "+code(f.keyword), "") +
			either(e.old == "", " added.", either(e.new == "", " removed.", " edited.")))
	}
}

func gateMessage(g *FeatureGate) string {
	switch g.Note {
	case GateAdded:
		return "The documentation now names the " + either(g.To != "", g.To+" ", "") + "feature gate " + code(g.Name) + "."
	case GateDropped:
		return "The note on the feature gate " + code(g.Name) + " is gone."
	default:
		return "The feature gate " + code(g.Name) + " moves from " + g.From + " to " + g.To + "."
	}
}

// demoteOutputProse makes plain wording of a default that is stated only on outputs, where nobody can leave a value out.
func (g *group) demoteOutputProse() {
	f := g.members[0]
	if f.edit == nil || f.rule != DefaultChanged && f.tag != TagDefault ||
		slices.ContainsFunc(g.members, func(m *placed) bool { return m.Side == model.Input }) {
		return
	}
	for _, m := range g.members {
		demoted := *m.finding
		demoted.describeEdit(false)
		m.finding, m.Level, g.level = &demoted, Docs, Docs
	}
}

// IsDeprecated reports whether a kind is deprecated, by its declaration or in its docstring.
func IsDeprecated(k *model.Kind) bool {
	return k.Deprecated != nil || slices.ContainsFunc(readProse(collapse(k.Doc)).notices, func(s passage) bool {
		return deprecatesSelf(s.text, []string{k.Name.Name, k.TwinOf.Name})
	})
}

// namesOf returns the names by which a docstring may refer to what it documents.
func namesOf(at site) []string {
	if f := at.field(); f != nil {
		return []string{f.Name}
	}
	if k := at.in.kind; k != nil {
		return []string{k.latest().Name.Name, k.latest().TwinOf.Name}
	}
	t := cmp.Or(at.in.named, at.in.new)
	return []string{t.Name.Name, t.TwinOf.Name}
}
