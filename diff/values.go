package diff

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/diff/internal/moved"
	"github.com/schemadiff/schemadiff/model"
)

// valuesWalker compares the values of two releases of a chart, as their defaults and templates show them. What a schema
// says of them is compared like any other type, and [comparison.reconcileValues] makes one account of the two.
type valuesWalker struct {
	*walker
	root  *model.Setting
	moves func() *moved.Finder
}

// valuePair is one key in both releases. A release that does not list the key still says what becomes of it.
type valuePair struct {
	old, new *model.Setting
	at       site
	path     []string
	// general is the same key of any member, for one that a range over its parent visits: ports{}.expose for
	// ports.web.expose. The two change as one.
	general string
}

func (w *walker) compareValues(k *kindPair, before, after *model.Setting) {
	v := valuesWalker{w, after, sync.OnceValue(func() *moved.Finder { return moved.NewFinder(before, after) })}
	root := &pair{pairKey: pairKey{typeOfSetting(before), typeOfSetting(after), model.Input}, kind: k}
	v.members(valuePair{old: before, new: after, at: site{in: root}}, v.compare)
}

// members calls visit for each member that either release lists, and for any other.
func (v valuesWalker) members(p valuePair, visit func(parent, member valuePair)) {
	in := p.at.in
	if p.path != nil {
		in = &pair{pairKey: pairKey{typeOfSetting(p.old), typeOfSetting(p.new), model.Input}, uses: []site{p.at}}
	}
	var names []string
	for _, s := range slices.Concat(p.old.Keys, p.new.Keys) {
		names = append(names, s.Name)
	}
	slices.Sort(names)
	if p.old.Each != nil && p.new.Each != nil {
		names = append(names, moved.Any)
	}
	for _, name := range slices.Compact(names) {
		m := valuePair{old: p.old.Member(name), new: p.new.Member(name), path: append(slices.Clip(p.path), name), general: p.general + "." + name}
		m.at = site{in: in, old: fieldOfSetting(m.old), new: fieldOfSetting(m.new)}
		if p.path != nil && (p.old.Each != nil || p.new.Each != nil) {
			m.general = p.general + "." + moved.Any
		}
		if name == moved.Any {
			m.old, m.new, m.at = p.old.Each, p.new.Each, site{in: in}.into(stepInto(p.new).In)
		}
		visit(p, m)
	}
}

func stepInto(s *model.Setting) Step {
	if s.Shape == model.Object {
		return Step{In: model.Map}
	}
	return Step{In: model.List}
}

func typeOfSetting(s *model.Setting) *model.Type {
	return &model.Type{Shape: s.Shape, Location: s.Location}
}

func fieldOfSetting(s *model.Setting) *model.Field {
	return &model.Field{Name: s.Name, Type: typeOfSetting(s), Doc: s.Doc, Line: int32(s.Location.Line), Extra: &model.FieldExtra{File: s.Location.File}}
}

// isListed reports whether a release knows of a key by its name.
func isListed(s *model.Setting) bool { return s.Named || s.Default != "" }

func (v valuesWalker) compare(parent, p valuePair) {
	was, is := p.old, p.new
	anyMember := p.at.field() == nil
	switch {
	case was.Refused || was.Use == model.Unread:
		v.compareUnread(p)
	case is.Use == model.Unread && (isListed(was) || anyMember || parent.new.Rest == model.Read):
		v.reportRemoved(p, fieldRemoved)
	case is.Use == model.Unread, is.Refused:
		// It was one key among any of a free-form map, or the schema has the last word on it.
	case !anyMember && !isListed(is) && isListed(was) && (is.Use == model.MaybeRead || was.Named && parent.old.Rest != model.Read && parent.new.Each == nil):
		v.reportRemoved(p, valueUndecided)
	case !anyMember && !isListed(was) && (is.Named || was.Use == model.MaybeRead) && isListed(is) && (parent.new.Rest != model.Read || !isNarrowed(was, is)):
		v.reportAdded(p)
	case !v.compareShapes(p):
		v.compareDefaults(p)
		if !anyMember && was.Default != "" && is.Default != "" {
			// The default itself is at hand, so what a comment says of it is only wording.
			v.compareDocs(p.at, documented{doc: was.Doc}, documented{doc: is.Doc}, true)
		}
		v.members(p, v.compare)
	}
}

// compareUnread compares a key that had no bearing on the old release's output.
func (v valuesWalker) compareUnread(p valuePair) {
	switch was, is := p.old, p.new; {
	case is.Refused || p.at.field() == nil:
	case (is.Use == model.Read && is.Named || is.Use > model.Unread && is.Default != "") && (was.Default == "" || was.Refused):
		v.reportAdded(p)
	case is.Use == model.Read && is.Named:
		v.report(p, &finding{situation: optionalAdded, message: isNow.with(" read by the templates.")})
	case was.Default != "" && !isListed(is) && !was.Refused:
		p.at.new = nil
		v.report(p, &finding{situation: unreadRemoved, old: was.Shape.String(), message: isRemoved.with(", and no template read it.")})
	}
}

func (v valuesWalker) report(p valuePair, f *finding) {
	f.at, f.ofValues = p.at, true
	if f.cause == "" && strings.Contains(p.general, moved.Any) {
		f.cause = fmt.Sprint(p.general, f.message, f.movedTo != nil, f.guessed)
	}
	if f.rule == FieldRemoved || f.rule == FieldRetyped {
		// Each may have a successor of its own, which a sweep would hide.
		f.sweepValue = strings.Join(p.path, ".")
	}
	v.walker.report(f)
}

func (v valuesWalker) reportAdded(p valuePair) {
	p.at.old = nil
	v.report(p, &finding{situation: optionalAdded, new: p.new.Shape.String(), sweepValue: p.new.Shape.String(), message: isAdded.with(".")})
}

// reportRemoved reports a key that is gone. Where its members went their own ways, it reports those.
func (v valuesWalker) reportRemoved(p valuePair, s *situation) {
	move := v.moves().Of(p.old, p.path)
	if move.To == nil && p.old.Rest != model.Read && v.anyMoved(p.old, p.path) {
		v.members(p, v.compare)
		return
	}
	f := &finding{situation: s, old: p.old.Shape.String(), message: isRemoved.with(".")}
	switch {
	case s == valueUndecided:
		f.message = isNoLonger.with(" named by the chart, though a template may still read it.")
	case len(p.new.Remarks) == 0 && p.new.Default != "":
		f.message = isNoLonger.with(" read by any template.")
	}
	if p.at.field() != nil {
		p.at.new = nil
	}
	v.setMove(f, move)
	v.report(p, f)
}

func (v valuesWalker) anyMoved(s *model.Setting, path []string) bool {
	return slices.ContainsFunc(s.Keys, func(member *model.Setting) bool {
		below := append(slices.Clip(path), member.Name)
		return member.Use > model.Unread && (v.moves().Of(member, below).To != nil || v.anyMoved(member, below))
	})
}

func (v valuesWalker) setMove(f *finding, move moved.Move) {
	s := v.root
	for _, name := range move.To {
		step := Step{In: model.Object, Name: name}
		if name == moved.Any {
			step = stepInto(s)
		}
		f.movedTo, s = append(f.movedTo, step), s.Member(name)
	}
	f.guessed = move.To != nil && !move.Proven
}
