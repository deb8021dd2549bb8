package reads

import (
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// trace says what a result was computed from. Naming a value is not yet reading it: it counts once its trace reaches the
// output. So a value that only ends in a checksum or in the message of fail has no bearing.
type trace struct {
	// key and how are set in a leaf.
	key *Key
	how how
	// omitted are the members of the key that are left out.
	omitted []string
	// from are the traces that this one is made of.
	from []*trace
	// via is the function that made it.
	via string
	// label is the text beside which it is printed: "replicas:".
	label string
	// guard is set if it is printed only under a condition.
	guard guard

	digest uint64
	// visits counts how often the output of the template visitedIn has reached it.
	visits    int
	visitedIn *Template
}

// how is a way to use a value.
type how uint8

const (
	// tested looks at whether the value is set, or at its size.
	tested how = iota
	// probed looks at its type.
	probed
	// printed takes it as text or as a number.
	printed
	// serialized takes all of it, as toYaml does.
	serialized
	// lost is for a value that went where the reader cannot follow.
	lost
)

// guard is the digest of a condition, with the keys that it tests and without them. The second stays the same when a
// key moves.
type guard struct{ keys, form uint64 }

func join(traces ...*trace) *trace {
	var from []*trace
	for _, t := range traces {
		if t != nil && !slices.Contains(from[max(0, len(from)-8):], t) {
			from = append(from, t)
		}
	}
	switch len(from) {
	case 0:
		return nil
	case 1:
		return from[0]
	}
	return &trace{from: from}
}

// through notes that a trace passes a function.
func (t *trace) through(function string) *trace {
	if t == nil {
		return nil
	}
	return &trace{from: []*trace{t}, via: function}
}

// keyDigest stands for the keys that a trace leads to, and their defaults.
func (t *trace) keyDigest() uint64 {
	if t == nil {
		return 0
	}
	if t.digest == 0 {
		t.digest = 1
		if t.key != nil {
			t.digest += t.key.digest
		}
		for _, from := range t.from {
			t.digest += from.keyDigest() - 1
		}
	}
	return t.digest
}

// use returns the trace of using a value in some way.
func (r *reader) use(v *value, h how) *trace {
	if v == nil {
		return nil
	}
	u := user{reader: r}
	u.value(v, h, nil)
	return join(u.traces...)
}

// user gathers the traces of using one value.
type user struct {
	*reader
	traces []*trace
	seen   map[*dict]bool
}

// value uses a value, but for the members that were omitted from it.
func (u *user) value(v *value, h how, omitted []string) {
	if u.steps++; v == nil || u.steps >= mostSteps {
		return
	}
	u.traces = append(u.traces, v.trace)
	for _, k := range v.keys {
		u.traces = append(u.traces, &trace{key: k, how: h, omitted: omitted})
		u.dict(k.assigned, h, omitted)
	}
	for _, d := range v.dicts {
		u.dict(d, h, omitted)
	}
	for _, item := range v.items {
		u.value(item, h, nil)
	}
	if h == printed {
		h = serialized
	}
	u.value(v.encoded, h, nil)
}

func (u *user) dict(d *dict, h how, omitted []string) {
	if d == nil || u.seen[d] {
		return
	}
	if u.seen == nil {
		u.seen = map[*dict]bool{}
	}
	u.seen[d] = true
	u.value(d.merged, h, united(omitted, d.omitted))
	if h < printed && d.chart != nil {
		return
	}
	entry := func(v *value) {
		if h >= printed {
			u.value(v, h, nil)
		} else if v != nil {
			// Whether a dict is empty can depend on why its entries were set, but not on what they are.
			u.traces = append(u.traces, v.trace)
		}
	}
	for _, name := range d.names() {
		if !slices.Contains(omitted, name) {
			entry(d.entries[name])
		}
	}
	entry(d.rest)
}

// mostVisits bounds the ways by which one template's output is followed to one trace. A list that grows under ten
// conditions has a thousand, and the first few tell enough.
const mostVisits = 8

// commit records that a trace reaches the output of a template.
func (t *trace) commit(in *Template, at model.Place) {
	if t == nil {
		return
	}
	if t.visitedIn != in {
		t.visitedIn, t.visits = in, 0
	}
	if t.visits++; t.visits > mostVisits {
		return
	}
	if t.label != "" {
		at.Label = t.label
	}
	if t.via != "" {
		at.Via = mix(at.Via, t.via)
	}
	at.Via += t.guard.form
	at.When += t.guard.keys
	if t.key != nil {
		t.key.record(t.how, at, t.omitted...)
	}
	for _, from := range t.from {
		from.commit(in, at)
	}
}

func (k *Key) record(h how, at model.Place, omitted ...string) {
	use := model.Read
	if h == lost {
		use = model.MaybeRead
	}
	k.mark(use)
	if h >= printed {
		rest := use
		if k.isRoot {
			// No chart's output is its own values: they are on their way to something that picks from them.
			rest = model.MaybeRead
		}
		if k.Rest == model.Unread {
			k.Omitted = omitted
		}
		k.Omitted = slices.DeleteFunc(slices.Clone(k.Omitted), func(name string) bool { return !slices.Contains(omitted, name) })
		k.Rest = max(k.Rest, rest)
	}
	k.Printed, k.Serialized, k.Probed = k.Printed || h == printed, k.Serialized || h == serialized, k.Probed || h == probed
	if k.Places == nil {
		k.Places = map[model.Place]bool{}
	}
	k.Places[at] = true
}

// eachKey visits the keys that a trace leads to.
func (t *trace) eachKey(seen map[*trace]bool, visit func(*Key)) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	if t.key != nil {
		visit(t.key)
	}
	for _, from := range t.from {
		from.eachKey(seen, visit)
	}
}
