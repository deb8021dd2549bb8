package reads

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// trace says what a result was computed from. Naming a value is not yet reading it: it counts once its trace reaches the
// output. So a value that only ends in a checksum or in the message of fail has no bearing.
type trace struct {
	// key or dict is set, with how, if this is the use of one. opened is one more than the dict's version when from
	// was worked out for it.
	key    *Key
	dict   *dict
	opened int
	how    how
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
	if t == nil || t.dict != nil {
		return 0
	}
	if t.digest == 0 {
		t.digest = 1
		if t.key != nil {
			t.digest += t.key.digest
		}
		for _, from := range t.from {
			if from != nil && from.dict == nil {
				t.digest += from.keyDigest() - 1
			}
		}
	}
	return t.digest
}

// usage is a way to use a value.
type usage struct {
	*value
	how how
}

// use returns the trace of using a value in some way.
func (r *reader) use(v *value, h how) *trace { return r.useWithout(v, h, nil) }

// useWithout is [reader.use] for a map from which some members were omitted.
func (r *reader) useWithout(v *value, h how, omitted []string) *trace {
	if v == nil {
		return nil
	}
	// Lists share their items, and so may stand for very many.
	nested := omitted == nil && (len(v.items) > 0 || v.encoded != nil)
	if known, ok := r.uses[usage{v, h}]; nested && ok {
		return known
	}
	r.steps += 1 + len(v.keys) + len(v.dicts) + len(v.items)
	traces := []*trace{v.trace}
	for _, k := range v.keys {
		traces = append(traces, &trace{key: k, how: h, omitted: omitted})
	}
	for _, d := range v.dicts {
		traces = append(traces, d.trace(h, omitted))
	}
	for _, item := range v.items {
		traces = append(traces, r.use(item, h))
	}
	if h == printed {
		traces = append(traces, r.use(v.encoded, serialized))
	} else {
		traces = append(traces, r.use(v.encoded, h))
	}
	t := join(traces...)
	if nested {
		r.uses[usage{v, h}] = t
	}
	return t
}

// trace returns that of using a dict. It does not look inside yet: dicts hold each other, and keep growing.
func (d *dict) trace(h how, omitted []string) *trace {
	key := dictUsage{h, strings.Join(omitted, " ")}
	if d.traces[key] == nil {
		if d.traces == nil {
			d.traces = map[dictUsage]*trace{}
		}
		d.traces[key] = &trace{dict: d, how: h, omitted: omitted}
	}
	return d.traces[key]
}

type dictUsage struct {
	how     how
	omitted string
}

// parts returns the traces that one is made of, with all that has been put into its dict or its key so far.
func (r *reader) parts(t *trace) []*trace {
	if k := t.key; k != nil {
		var parts []*trace
		if k.assigned != nil {
			parts = append(parts, k.assigned.trace(t.how, t.omitted))
		}
		for _, d := range k.assignedBelow {
			if t.how >= printed {
				parts = append(parts, d.trace(t.how, nil))
			}
		}
		return parts
	}
	d := t.dict
	if d == nil || t.opened == d.version+1 {
		return t.from
	}
	omitted := slices.Compact(slices.Sorted(slices.Values(slices.Concat(t.omitted, d.omitted))))
	t.opened, t.from = d.version+1, []*trace{r.useWithout(d.merged, t.how, omitted)}
	entries := []*value{d.rest}
	for _, name := range d.names() {
		if !slices.Contains(t.omitted, name) {
			entries = append(entries, d.entries[name])
		}
	}
	for _, entry := range entries {
		if t.how >= printed {
			t.from = append(t.from, r.use(entry, t.how))
		} else if entry != nil && d.chart == nil {
			// Whether a dict is empty can depend on why its entries were set, but not on what they are.
			t.from = append(t.from, entry.trace)
		}
	}
	return t.from
}

// mostVisits bounds the ways by which one template's output is followed to one trace. A list that grows under ten
// conditions has a thousand, and the first few tell enough.
const mostVisits = 8

// commit records that a trace reaches the output of a template.
func (r *reader) commit(t *trace, in *Template, at model.Spot) {
	if t == nil {
		return
	}
	// Past the bound, every trace is still reached, but by fewer ways.
	if r.commits++; t.visitedIn != in && r.commits < mostSteps {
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
	for _, from := range r.parts(t) {
		r.commit(from, in, at)
	}
}

func (k *Key) record(h how, at model.Spot, omitted ...string) {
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
		k.Places = map[model.Spot]bool{}
	}
	if k.fallsBack {
		at.When++
	}
	k.Places[at] = true
}

// eachKey visits the keys that a trace leads to.
func (r *reader) eachKey(t *trace, seen map[*trace]bool, visit func(*Key, how)) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	if r.steps++; t.key != nil {
		visit(t.key, t.how)
	}
	for _, from := range r.parts(t) {
		r.eachKey(from, seen, visit)
	}
}
