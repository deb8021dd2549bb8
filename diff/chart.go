package diff

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/kubeversion"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// KeywordKubeVersion is the [Change.Keyword] of a change to the versions of Kubernetes that a chart accepts.
const KeywordKubeVersion = "kubeVersion"

// compareCharts compares what two releases of a chart have beside their kinds. The cluster's version may be empty.
func (w *walker) compareCharts(cluster string) {
	before, after := w.old.Chart, w.new.Chart
	if before == nil || after == nil {
		return
	}
	values := &kindPair{w.old.kinds[model.Name{}], w.new.kinds[model.Name{}]}
	if values.old != nil && values.new != nil {
		w.compareValues(values, before.Values, after.Values)
		w.compareKubeVersions(values, cluster)
	}
	for _, name := range before.Managed {
		if was, is := w.old.kinds[name], w.new.kinds[name]; was != nil && is != nil && was.Storage && slices.Contains(after.InstalledOnce, name) {
			definition, _, _ := strings.Cut(was.Key, "/")
			w.report(&finding{
				at: site{in: &pair{kind: &kindPair{was, is}}}, situation: objectDeleted, keyword: definition,
				message: sentence("The CRD " + english.Code(definition) + " moves from the templates to the crds folder, so an upgrade deletes it, and every object of its kind."),
			})
		}
	}
}

func (w *walker) compareKubeVersions(values *kindPair, cluster string) {
	from, to := w.old.Chart.KubeVersion, w.new.Chart.KubeVersion
	f := &finding{keyword: KeywordKubeVersion, old: from, new: to}
	text := "The chart now needs Kubernetes " + english.Code(to)
	switch {
	case from == to:
		return
	case cluster != "" && kubeversion.Accepts(from, cluster) && !kubeversion.Accepts(to, cluster):
		f.situation, f.message = kubeVersionUnmet, sentence(text+", which "+english.Code(cluster)+" does not meet.")
	case kubeversion.Narrows(from, to) && from == "":
		f.situation, f.message = kubeVersionNarrowed, sentence(text+".")
	case kubeversion.Narrows(from, to):
		f.situation, f.message = kubeVersionNarrowed, sentence(text+", in place of "+english.Code(from)+".")
	case kubeversion.Narrows(to, from):
		f.situation, f.message = kubeVersionWidened, valueMessage("range", from, to)
	default:
		return
	}
	// It stands beside the values, under its own name.
	at := w.new.Chart.Location
	field := &model.Field{Name: KeywordKubeVersion, Line: int32(at.Line), Extra: &model.FieldExtra{File: at.File}}
	root := &model.Type{Shape: model.Object, Location: at}
	f.at = site{in: &pair{pairKey: pairKey{root, root, model.Input}, kind: values}, old: field, new: field}
	w.report(f)
}

// reconcileValues makes one account of what a chart's schema and its templates say of its values. Where both report the
// same, the schema's finding stays, with the successor that the templates show.
func (c *comparison) reconcileValues(all []*placed) []*placed {
	if c.old.Chart == nil || c.new.Chart == nil {
		return all
	}
	type key struct {
		rule    RuleID
		subject string
	}
	inferred := map[key]*placed{}
	// takenApart holds the maps whose members are reported one by one.
	takenApart := map[string][]*placed{}
	for _, p := range all {
		if p.ofValues {
			inferred[key{p.rule, p.Subject}] = p
			for n := 1; p.rule == FieldRemoved && p.Level == Breaking && n < len(p.Place.Steps); n++ {
				above := pathOf(p.Place.Steps[:n], wireName)
				takenApart[above] = append(takenApart[above], p)
			}
		}
	}
	dropped := map[*placed]bool{}
	for _, p := range all {
		dropped[p] = dropped[p] || p.rule == KindRemoved && slices.Contains(c.new.Chart.UnreadKinds, p.Owner.Name) ||
			p.rule == KindAdded && slices.Contains(c.old.Chart.UnreadKinds, p.Owner.Name)
		if p.ofValues || !p.Owner.IsZero() {
			continue
		}
		was, is := settingAt(c.old.Chart.Values, p.Place.Steps), settingAt(c.new.Chart.Values, p.Place.Steps)
		switch twin := inferred[key{p.rule, p.Subject}]; {
		case p.rule == FieldRemoved && is.Use > model.Unread && !refusesOthers(p.New.Owner):
			// A key outside a partial schema still counts.
			dropped[p] = true
		case p.situation == optionalAdded && was.Use > model.Unread && isListed(was) && !was.Refused:
			dropped[p] = true
		case p.rule == FieldRemoved && takenApart[p.Path] != nil:
			dropped[p] = true
			// Whoever accepted the removal of the map has accepted that of its members.
			names := append(c.byDefinition(p), Alias{Subject: p.Subject})
			for _, member := range takenApart[p.Path] {
				member.Aliases = append(member.Aliases, names...)
			}
		case twin == nil:
		case p.rule == DefaultChanged, p.rule == DocChanged, twin.Level > p.Level:
			// Helm takes no default from a schema.
			dropped[p] = true
		default:
			dropped[twin] = true
			if twin.movedTo != nil {
				own := *p.finding
				own.guessed, own.successorField = twin.guessed, nil
				p.finding, p.Successor, p.SuccessorPlace = &own, twin.Successor, twin.SuccessorPlace
			}
		}
	}
	return slices.DeleteFunc(all, func(p *placed) bool { return dropped[p] })
}

func settingAt(s *model.Setting, steps []Step) *model.Setting {
	for _, step := range steps {
		s = s.Member(step.Name)
	}
	return s
}

func refusesOthers(t *model.Type) bool {
	return t != nil && slices.ContainsFunc(t.Constraints, func(c model.Constraint) bool { return c.Keyword == "additionalProperties" })
}

var versionInAddress = lazyregexp.New(`v?\d+(\.\d+)+`)

// causeKey joins the findings that have one cause, wherever they are.
func causeKey(g *group) (string, bool) {
	f := g.members[0]
	if f.oldType == nil || f.newType == nil || f.oldType.Shape != model.Remote || f.newType.Shape != model.Remote {
		return f.cause, f.cause != ""
	}
	// Remote references that differ only in a version.
	from, to := f.oldType.Name.Name, f.newType.Name.Name
	versions := slices.Concat(versionInAddress().FindAllString(from, -1), versionInAddress().FindAllString(to, -1))
	return strings.Join(versions, " "), versionInAddress().ReplaceAllString(from, "") == versionInAddress().ReplaceAllString(to, "")
}
