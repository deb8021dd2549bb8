package eval

import (
	"cmp"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// exporter turns the evaluator's values into those of package use, once nothing changes any more.
type exporter struct {
	choices map[*choice]*use.Value
	// queue holds the containers whose parts are still to be turned.
	queue []value
}

func (e *evaluator) export() {
	x := &exporter{choices: map[*choice]*use.Value{}}
	for _, o := range e.candidates {
		e.exportDocuments(x, o)
	}
	e.set.Terms = make([]*use.Value, len(e.terms))
	for i, t := range e.terms {
		switch e.set.Terms[i] = t.out; {
		case t.out.Kind == use.Call:
			t.out.Items = []*use.Value{x.value(t.positional, t.origin), x.value(t.named, t.origin)}
			if t.transformed != nil {
				t.out.Items = append(t.out.Items, x.value(t.transformed, t.origin))
			}
		case t.given != nil:
			t.out.Items = []*use.Value{x.value(t.given, t.origin)}
		}
		x.drain()
		e.terms[i], t.arguments, t.transformed, t.given = nil, arguments{}, nil, nil
	}
	seen := map[scalar]bool{}
	for _, s := range e.texts {
		if !seen[*s] {
			seen[*s] = true
			e.set.Texts = append(e.set.Texts, use.Text{At: s.location(), Text: s.text, Multiline: s.node.Is(syntax.Multiline)})
		}
	}
	x.drain()
	e.set.Projects = e.projectsByFile()
}

func blank(kind use.Kind, at origin) *use.Value {
	return &use.Value{Kind: kind, Dialect: at.file.Language.Dialect, At: at.location()}
}

// value returns the counterpart of a value that is given at some place.
func (x *exporter) value(v value, at origin) *use.Value {
	switch v := v.(type) {
	case *term:
		return v.out
	case *choice:
		return x.choice(v, at)
	case *scalar:
		return exportScalar(v)
	case *unknown:
		out := blank(use.Unknown, v.origin)
		if out.Cause = v.why(); v.present {
			out.Kind = use.Some
		}
		return out
	case *list:
		return x.container(v, &v.out)
	case *object:
		return x.container(v, &v.out)
	}
	return blank(use.Some, at)
}

func (x *exporter) container(v value, out **use.Value) *use.Value {
	if *out == nil {
		*out = blank(use.List, v.where())
		(*out).Span, x.queue = v.where().node.Span, append(x.queue, v)
	}
	return *out
}

// drain fills in the containers that are waiting.
func (x *exporter) drain() {
	for len(x.queue) > 0 {
		v := x.queue[len(x.queue)-1]
		x.queue = x.queue[:len(x.queue)-1]
		x.fill(v)
	}
}

func exportScalar(s *scalar) *use.Value {
	out := blank(use.Some, s.origin)
	if out.Shape, out.Cause = s.shape, s.cause; !s.exact {
		return out
	}
	if out.Kind, out.Text = use.Literal, s.text; !s.isKey && (s.node.Op == syntax.String || s.node.Op == syntax.Scalar) {
		out.Span = s.node.Span
	}
	return out
}

func (x *exporter) choice(c *choice, at origin) *use.Value {
	if out := x.choices[c]; out != nil {
		return out
	}
	out := blank(use.Choice, at)
	for _, alt := range c.alternatives {
		item := x.value(alt.value, at)
		var flags use.Flags
		if alt.doubtful {
			flags |= use.Doubtful
		}
		if alt.present {
			flags |= use.Fallback
		}
		if flags != 0 {
			item = &use.Value{Kind: use.Choice, Dialect: item.Dialect, At: item.At, Flags: flags, Items: []*use.Value{item}}
		}
		out.Items = append(out.Items, item)
	}
	if len(out.Items) == 1 {
		out = out.Items[0]
	}
	if len(out.Items) > 0 {
		x.choices[c] = out
	}
	return out
}

// fill turns the parts of a container, and lets go of them, so that a large program is not held in memory twice.
func (x *exporter) fill(v value) {
	switch v := v.(type) {
	case *list:
		out := v.out
		defer func() { v.items = nil }()
		for _, item := range v.items {
			out.Items = append(out.Items, x.value(item, v.origin))
		}
		if v.varying {
			out.Flags |= use.Varying
		}
		if out.Cause = v.escaped; v.escaped != nil {
			out.Flags |= use.Loose
		}
	case *object:
		out := v.out
		defer func() { v.entries, v.index = nil, nil }()
		out.Kind, out.Caller, out.Cause = use.Object, v.caller, cmp.Or(v.escaped, v.openedBy)
		if v.escaped != nil {
			out.Flags |= use.Loose
		}
		if v.isOptions {
			out.Flags |= use.Options
			return
		}
		if v.others != nil {
			out.Flags, out.Items = out.Flags|use.Open, []*use.Value{x.value(v.others, v.origin)}
		}
		out.Entries = make([]use.Entry, 0, len(v.entries))
		for _, entry := range v.entries {
			if entry.value != nil {
				out.Entries = append(out.Entries, x.entry(entry))
			}
		}
	}
}

func (x *exporter) entry(from *entry) use.Entry {
	out := use.Entry{Key: from.key, At: from.at.location(), Value: x.value(from.value, from.at), Optional: from.optional}
	switch n := from.at.node; {
	case n.Op == syntax.Pair && len(n.Kids) == 1:
		out.KeySpan, out.ValueSpan = n.NameSpan, n.Span
	case n.Op == syntax.Assign && n.Kids[0].Op == syntax.Attr:
		out.KeySpan = n.Kids[0].NameSpan
	case n.Op == syntax.Assign && n.Kids[0].Op == syntax.Index && n.Kids[0].Kids[1].Op == syntax.String:
		out.KeySpan = n.Kids[0].Kids[1].Span
	}
	return out
}
