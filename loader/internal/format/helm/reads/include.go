package reads

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
)

// call is a named template with what it is given.
type call struct{ name, argument string }

// include reads a call of a named template, and returns the text that it gives.
func (r *reader) include(name, dot *value) *value {
	var results []*value
	for _, candidate := range r.candidates(name) {
		results = append(results, r.textOf(r.invoke(candidate, r.named[candidate], dot)))
	}
	if _, known := name.constant(); len(results) == 0 && known && !r.incomplete {
		// It would fail, so it is never reached: a default may hold the templates of some other program.
		return nil
	} else if len(results) == 0 {
		return computed(join(r.use(dot, lost), r.use(name, printed)))
	}
	if name.exact {
		return anyOf(results).after(name.trace)
	}
	return computed(join(r.use(anyOf(results), printed), r.use(name, printed)))
}

// candidates returns the templates that a name may select. Of a computed name, such as printf "%s.labels" $component,
// the fixed parts are known.
func (r *reader) candidates(name *value) (found []string) {
	if name == nil {
		return nil
	}
	for _, text := range name.texts {
		if !strings.Contains(text, gap) {
			if _, ok := r.named[text]; ok {
				found = append(found, text)
			}
		} else if pattern := patternOf(text, gap); len(strings.ReplaceAll(text, gap, "")) > 1 {
			for _, known := range slices.Sorted(maps.Keys(r.named)) {
				if pattern.MatchString(known) {
					found = append(found, known)
				}
			}
		}
	}
	return found
}

// patternOf matches the texts that have anything in place of each wildcard.
func patternOf(text, wildcard string) *regexp.Regexp {
	parts := strings.Split(strings.ToValidUTF8(text, "?"), wildcard)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return regexp.MustCompile("^" + strings.Join(parts, ".*") + "$")
}

// mostActive bounds the calls that have begun and not returned.
const mostActive = 100

func (r *reader) invoke(name string, d definition, dot *value) output {
	var argument strings.Builder
	dot.describe(&argument, 3)
	c := call{name, argument.String()}
	if known, ok := r.calls[c]; ok {
		return known.output
	}
	// Helpers such as "render this value" are entered again by what they render, so a second turn is no recursion yet.
	if r.active[name] >= 2 || len(r.active) > mostActive {
		return output{traces: []*trace{r.use(dot.withoutContexts(), lost)}, acts: true, prints: 2}
	}

	oldest, made := r.oldestChanged, r.dictsMade
	r.oldestChanged = math.MaxInt
	r.active[name]++
	out := r.run(d, dot)
	if r.active[name]--; r.active[name] == 0 {
		delete(r.active, name)
	}
	// A template that changes a dict of its caller's has to run again for the next one.
	if r.oldestChanged > made || dot.isContext() {
		r.calls[c] = result{out, dot}
	}
	r.oldestChanged = min(oldest, r.oldestChanged)
	return out
}

// result is the output of a call. It holds the argument, so that the addresses which describe that stay its own.
type result struct {
	output
	argument *value
}

func (v *value) isContext() bool {
	return v != nil && len(v.keys) == 0 && len(v.dicts) == 1 && v.dicts[0].chart != nil
}

// withoutContexts returns what a template is given beside the chart's context. The turns of a recursion that were read
// have shown what it takes from that.
func (v *value) withoutContexts() *value {
	if v == nil {
		return nil
	}
	parts := []*value{{keys: v.keys, trace: v.trace, encoded: v.encoded}}
	given := slices.Clone(v.items)
	for _, d := range v.dicts {
		if d.chart == nil {
			given = append(append(given, d.values()...), d.rest, d.merged)
		}
	}
	return anyOf(append(parts, slices.DeleteFunc(given, (*value).isContext)...))
}

// describe writes a text that is the same for two values only if a template cannot tell them apart.
func (v *value) describe(b *strings.Builder, depth int) {
	if v == nil || depth == 0 {
		fmt.Fprintf(b, "%p;", v)
		return
	}
	fmt.Fprintf(b, "(%p %p %q %q %t %t", v.trace, v.encoded, v.texts, v.files, v.exact, v.ordered)
	for _, k := range v.keys {
		fmt.Fprintf(b, "%p", k)
	}
	for _, d := range v.dicts {
		if d.chart != nil {
			fmt.Fprintf(b, "%p.%d", d, d.version)
			continue
		}
		fmt.Fprintf(b, "{%q", d.omitted)
		for _, name := range d.names() {
			fmt.Fprintf(b, "%q", name)
			d.entries[name].describe(b, depth-1)
		}
		d.rest.describe(b, depth-1)
		d.merged.describe(b, depth-1)
	}
	for _, item := range v.items {
		item.describe(b, depth-1)
	}
	b.WriteByte(')')
}

// textOf returns the text that a template gives. If that is nothing but the YAML of some values, fromYaml gets them back.
func (r *reader) textOf(out output) *value {
	v := &value{exact: out.prints == 1 && len(out.texts) == 1}
	if len(out.texts) <= mostTexts {
		v.texts = out.texts
	}
	if out.hasText {
		v.trace = r.flatten(out)
		return v
	}
	v.trace = join(out.traces...)
	for _, e := range out.encoded {
		v.encoded = either(v.encoded, e.value)
	}
	return v
}

// tpl reads a text as a template. Of a value, only its default can be read: a key may be named nowhere else.
func (r *reader) tpl(text, dot *value) *value {
	if text == nil {
		return nil
	}
	traces := []*trace{r.use(&value{keys: text.keys, trace: text.trace}, printed)}
	for _, source := range r.sourcesOf(text) {
		t, known := r.inline[source]
		if !known {
			// A text that does not parse fails only the render that reaches it, and helm says so then.
			t, _ = Parse("", "", source)
			r.inline[source] = t
		}
		if t != nil {
			traces = append(traces, r.flatten(r.invoke("\x00"+source, definition{t.body, t}, dot)))
		}
	}
	return &value{encoded: text.encoded, trace: join(traces...)}
}

// sourcesOf returns the known texts with actions in them that a value may be or hold.
func (r *reader) sourcesOf(v *value) (sources []string) {
	add := func(text string) {
		if strings.Contains(text, "{{") && !slices.Contains(sources, text) {
			sources = append(sources, text)
		}
	}
	var inDefault func(*document.Node)
	inDefault = func(n *document.Node) {
		r.steps++
		add(n.Text())
		for key, member := range n.Pairs() {
			add(key)
			inDefault(member)
		}
		for _, item := range n.Items() {
			inDefault(item)
		}
	}
	for _, text := range v.texts {
		add(text)
	}
	r.eachKey(r.use(v, printed), map[*trace]bool{}, func(k *Key, h how) {
		for _, d := range k.defaults {
			if !k.isRoot && h >= printed {
				inDefault(d)
			}
		}
	})
	for _, glob := range v.files {
		if strings.ContainsAny(glob, "{[?") {
			glob = glob[:strings.IndexAny(glob, "{[?")] + "*"
		}
		pattern := patternOf(strings.ReplaceAll(strings.ReplaceAll(glob, "**/", "*"), gap, "*"), "*")
		for _, m := range r.mounts {
			for _, name := range slices.Sorted(maps.Keys(m.Files)) {
				if pattern.MatchString(name) {
					add(string(m.Files[name]))
				}
			}
		}
	}
	return sources
}
