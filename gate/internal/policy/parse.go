package policy

import (
	"encoding"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/document"
)

// decoder turns a document into a policy, and keeps the first fault that it meets.
type decoder struct {
	path string
	err  error
}

// keys says how to read each key that a mapping may have.
type keys map[string]func(*document.Node)

func parse(path string, data []byte) (*Policy, error) {
	docs, err := document.Parse(path, data)
	if err != nil {
		return nil, err
	}
	p := &Policy{Path: path}
	if len(docs) == 0 {
		return p, nil
	}
	d := &decoder{path: path}
	if len(docs) > 1 {
		d.fail(docs[1], "a second document: a policy is one")
	}
	// The version comes first: it explains any key that is unknown.
	d.version(docs[0].Get("version"))
	d.mapping(docs[0], "a policy", d.policyKeys(p))
	if d.err != nil {
		return nil, d.err
	}
	for i, use := range p.Uses {
		if use = filepath.FromSlash(use); !filepath.IsAbs(use) {
			p.Uses[i] = filepath.Join(filepath.Dir(path), use)
		}
	}
	return p, nil
}

func (d *decoder) policyKeys(p *Policy) keys {
	return keys{
		"version":       func(*document.Node) {},
		"fail-on":       d.choice(&p.FailOn),
		"min-stability": d.choice(&p.MinStability),
		"docs":          d.choice(&p.Docs),
		"include":       d.texts(&p.Include),
		"exclude":       d.texts(&p.Exclude),
		"uses":          d.texts(&p.Uses),
		"uses-exclude":  d.texts(&p.UsesExclude),
		"min-impact":    d.choice(&p.MinImpact),
		"strict":        d.boolean(&p.Strict),
		"render":        d.choice(&p.Render),
		"kube-version":  d.choice(&p.KubeVersion),
		"rules":         func(n *document.Node) { p.Levels = d.levels(n) },
		"accept":        func(n *document.Node) { p.Accept = d.entries(n) },
		"bump":          func(n *document.Node) { d.mapping(n, `"bump"`, d.bumpKeys(p)) },
	}
}

func (d *decoder) bumpKeys(p *Policy) keys {
	return keys{"packages": d.texts(&p.Packages), "skip": d.texts(&p.Skip), "skip-files": d.texts(&p.SkipFiles)}
}

func (d *decoder) entryKeys(e *Entry) keys {
	return keys{
		"rule":    func(n *document.Node) { e.Rule = d.rule(n, d.text(n)) },
		"subject": d.texts(&e.Subjects),
		"package": func(n *document.Node) { e.Package = d.text(n) },
		"reason":  func(n *document.Node) { e.Reason = strings.TrimSpace(d.text(n)) },
		"until":   func(n *document.Node) { e.Until = d.date(n) },
	}
}

func (d *decoder) fail(at *document.Node, format string, args ...any) {
	if d.err == nil {
		d.err = document.Errorf(d.path, at, format, args...)
	}
}

func (d *decoder) version(n *document.Node) {
	if n == nil {
		return
	}
	switch version, err := strconv.Atoi(n.Text()); {
	case err != nil || version < 1:
		d.fail(n, `"version" is the version of this file's format: use %d`, formatVersion)
	case version > formatVersion:
		d.fail(n, "format version %d needs a newer schemadiff: this one reads version %d", version, formatVersion)
	}
}

// mapping reads the keys of n. A key with no value is as good as absent, as when all its items are commented out.
func (d *decoder) mapping(n *document.Node, what string, known keys) {
	if !n.Is(document.Object) {
		d.fail(n, "%s must be keys and values, not %s", what, n.Kind)
	}
	for key, value := range n.Pairs() {
		if read, ok := known[key]; !ok {
			d.fail(value, "unknown key %q: did you mean %q?", key, nearest(key, slices.Sorted(maps.Keys(known))))
		} else if !value.Is(document.Null) {
			read(value)
		}
	}
}

func (d *decoder) text(n *document.Node) string {
	if !n.Is(document.String) && !n.Is(document.Number) && !n.Is(document.Bool) {
		d.fail(n, "expected text, not %s", n.Kind)
	}
	return n.Text()
}

// texts reads a list of texts, or one alone.
func (d *decoder) texts(into *[]string) func(*document.Node) {
	return func(n *document.Node) {
		if !n.Is(document.Array) {
			*into = []string{d.text(n)}
		}
		for _, item := range n.Items() {
			*into = append(*into, d.text(item))
		}
	}
}

func (d *decoder) choice(into encoding.TextUnmarshaler) func(*document.Node) {
	return func(n *document.Node) {
		if err := into.UnmarshalText([]byte(d.text(n))); err != nil {
			d.fail(n, "%w", err)
		}
	}
}

func (d *decoder) boolean(into *bool) func(*document.Node) {
	return func(n *document.Node) {
		if !n.Is(document.Bool) {
			d.fail(n, "expected true or false, not %s", n.Kind)
		}
		*into = n.Bool()
	}
}

func (d *decoder) date(n *document.Node) string {
	// A tool that saves YAML again may spell a date as its midnight.
	text := strings.TrimSuffix(d.text(n), "T00:00:00Z")
	if _, err := time.Parse(time.DateOnly, text); err != nil {
		d.fail(n, "%q is not a date: write it as YYYY-MM-DD", text)
	}
	return text
}

func (d *decoder) rule(at *document.Node, id string) diff.RuleID {
	rule, err := FindRule(id)
	if err != nil {
		d.fail(at, "%w", err)
	}
	return rule.ID
}

func (d *decoder) levels(n *document.Node) map[diff.RuleID]diff.Level {
	if !n.Is(document.Object) {
		d.fail(n, `"rules" must give a level for each rule, as in "deprecated: compatible"`)
	}
	levels := map[diff.RuleID]diff.Level{}
	for id, value := range n.Pairs() {
		var level diff.Level
		rule := d.rule(value, id)
		d.choice(&level)(value)
		levels[rule] = level
	}
	return levels
}

func (d *decoder) entries(n *document.Node) []Entry {
	if !n.Is(document.Array) {
		d.fail(n, `"accept" must be a list, not %s`, n.Kind)
	}
	var entries []Entry
	for _, item := range n.Items() {
		e := Entry{line: int(item.Line)}
		d.mapping(item, "an accept entry", d.entryKeys(&e))
		switch {
		case e.Rule == "":
			d.fail(item, `an accept entry needs a "rule"`)
		case len(e.Subjects) == 0:
			d.fail(item, `an accept entry needs a "subject"; "*" matches every one`)
		case e.Reason == "":
			d.fail(item, `an accept entry needs a "reason"`)
		}
		entries = append(entries, e)
	}
	return entries
}

// FindRule returns the rule with an ID. Its error suggests the nearest.
func FindRule(id string) (diff.Rule, error) {
	var ids []string
	for _, rule := range diff.Rules() {
		if string(rule.ID) == id {
			return rule, nil
		}
		ids = append(ids, string(rule.ID))
	}
	return diff.Rule{}, fmt.Errorf("unknown rule %q: did you mean %q?", id, nearest(id, ids))
}

// nearest returns the known word that takes the fewest edits to reach.
func nearest(word string, known []string) string {
	const longestTypo = 64
	word = strings.ToLower(word[:min(len(word), longestTypo)])
	return slices.MinFunc(known, func(a, b string) int {
		return levenshtein.ComputeDistance(word, a) - levenshtein.ComputeDistance(word, b)
	})
}
