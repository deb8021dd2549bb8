package diff

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/schemadiff/schemadiff/diff/internal/docstring"
	"github.com/schemadiff/schemadiff/internal/english"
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
	case facts.newlyDeprecated && w.deprecatedInProse(at, before.doc):
		w.report(rewordedDeprecation(at, "The deprecation that its documentation gave is now declared."))
	case facts.newlyDeprecated:
		w.report(deprecation(at, collapse(after.deprecated.Message), collapse(before.doc), nil))
	case facts.wasDeprecated && after.deprecated == nil && w.deprecatedInProse(at, after.doc):
		w.report(rewordedDeprecation(at, "Its deprecation is now given only in its documentation."))
	case facts.wasDeprecated && after.deprecated == nil:
		w.report(&finding{at: at, situation: undeprecated, message: isNoLonger.with(" deprecated.")})
	case facts.wasDeprecated && !w.blind.Has(model.DeprecationWording):
		w.compareMemberDocs(at, "deprecation notice", before.deprecated.Message, after.deprecated.Message)
	}
	if e := w.editOf(before.doc, after.doc); e != nil {
		w.report(&finding{at: at, situation: docChanged, edit: e, declared: facts})
	}
}

// deprecation reports a notice, which was read from a docstring if e is set. The description is the old docstring.
func deprecation(at site, notice, description string, e *edit) *finding {
	f := &finding{at: at, situation: deprecated, edit: e, new: notice, sweepValue: notice, message: isDeprecated.with(".")}
	var link string
	if e != nil {
		link = e.LinkAfter(notice)
	}
	if reason := docstring.Reason(notice, description); reason != "" || link != "" {
		reason = strings.TrimSpace(reason + " " + link)
		f.message = message{verb: isDeprecated, rest: ": " + english.Code(reason), notice: reason}
	}
	return f
}

func (w *walker) deprecatedInProse(at site, doc string) bool {
	return !w.migrating && docstring.Deprecates(doc, namesOf(at)...)
}

// rewordedDeprecation reports a deprecation that moved between the docstring and the declaration. Readers knew of it,
// so it is not news.
func rewordedDeprecation(at site, text string) *finding {
	return &finding{at: at, situation: docChanged, keyword: "deprecation", tag: TagWording, foldValue: text, message: sentence(text)}
}

// compareMemberDocs compares a text that belongs to a part of the subject, and so says nothing about the subject.
func (w *walker) compareMemberDocs(at site, member, before, after string) {
	if e := w.editOf(before, after); e != nil {
		w.report(&finding{at: at, situation: docChanged, keyword: member, edit: e})
	}
}

// edit is a change to a docstring. The walk only notes the two texts, and [walker.readEdits] fills in the rest.
type edit struct {
	before, after string
	*docstring.Edit
	words []Span
}

func (e *edit) read() {
	e.Edit = docstring.Read(e.before, e.after)
	for _, s := range e.Words {
		e.words = append(e.words, Span{Op(s.Op), s.Text})
	}
}

func (e *edit) featureGate() *FeatureGate {
	g := &FeatureGate{Name: e.Gate.Name, Note: GateMoved, From: e.Gate.From, To: e.Gate.To}
	if !e.Gate.InOld {
		g.Note = GateAdded
	} else if !e.Gate.InNew {
		g.Note = GateDropped
	}
	return g
}

// editOf returns the edit between two docstrings, still unread, or nil if they say the same.
func (w *walker) editOf(before, after string) *edit {
	if before == after || w.migrating || docstring.SameButForSpace(before, after) {
		return nil
	}
	e := w.edits[[2]string{before, after}]
	if e == nil {
		e = &edit{before: before, after: after}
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
	// Nothing is read into the docstring of an enum member, nor into two that different generators worded.
	readable := f.keyword == "" && !w.blind.Has(model.DeprecationWording)
	if readable && !f.declared.wasDeprecated {
		if notice := e.NewDeprecation(namesOf(f.at)); notice != "" {
			if f.declared.newlyDeprecated {
				return nil
			}
			meant = append(meant, deprecation(f.at, notice, e.Old, e))
		}
	}
	statesDefault := readable && f.at.field() != nil && !f.declared.defaultChanged
	if from, to, changed := e.ChangedDefault(); statesDefault && changed {
		meant = append(meant, &finding{at: f.at, situation: defaultChanged, edit: e, old: from, new: to, foldValue: "stated " + from + "\x00" + to,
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
	f.situation, f.old, f.new, f.foldValue = docChanged, e.Old, e.New, e.Changed
	var text string
	switch {
	case e.Old == "" || e.New == "":
		// Projects strip all descriptions to make a CRD small enough to apply. That withdraws nothing that they said.
		f.tag, text = TagWording, plainEditMessage(f.keyword, e)
	case e.Gate != nil:
		f.tag, text = TagFeatureGate, gateMessage(e.featureGate())
	case statesDefault && len(e.OldDefaults) == 0 && len(e.NewDefaults) > 0 && !e.Cosmetic:
		f.tag, text = TagDefault, "The documentation now gives the default as "+english.Code(e.NewDefaults[0])+"."
	case statesDefault && len(e.OldDefaults) > 0 && len(e.NewDefaults) == 0 && !e.Cosmetic:
		f.tag, text = TagDefault, "The documentation no longer gives the default as "+english.Code(e.OldDefaults[0])+"."
	case e.IsImmutable && !e.WasImmutable && f.at.field() != nil:
		f.tag, text = TagImmutability, "The documentation now says that it cannot be changed."
	case e.WasImmutable && !e.IsImmutable && f.at.field() != nil:
		f.tag, text = TagImmutability, "The documentation no longer says that it cannot be changed."
	case e.Cosmetic:
		f.tag, text = TagCosmetic, plainEditMessage(f.keyword, e)
	default:
		f.tag, text = TagWording, plainEditMessage(f.keyword, e)
	}
	f.message = sentence(text)
}

// plainEditMessage words an edit that says nothing about the API. The member is empty for the subject's own docstring.
func plainEditMessage(member string, e *edit) string {
	what := "Documentation"
	if member != "" {
		what += " of " + english.Code(member)
	}
	switch {
	case e.Old == "":
		return what + " added."
	case e.New == "":
		return what + " removed."
	default:
		return what + " edited."
	}
}

func gateMessage(g *FeatureGate) string {
	switch g.Note {
	case GateAdded:
		return "The documentation now names the " + strings.TrimSpace(g.To+" feature gate") + " " + english.Code(g.Name) + "."
	case GateDropped:
		return "The note on the feature gate " + english.Code(g.Name) + " is gone."
	default:
		return "The feature gate " + english.Code(g.Name) + " moves from " + g.From + " to " + g.To + "."
	}
}

// demoteOutputProse treats an edit to a documented default as a mere edit if it is only on outputs. A default is what
// a user gets for leaving an input out, so there it means nothing.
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
	return k.Deprecated != nil || docstring.Deprecates(k.Doc, k.Name.Name, k.TwinOf.Name)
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
