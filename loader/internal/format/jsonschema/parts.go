package jsonschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// part is one of the things that a value must satisfy.
type part struct {
	Schema
	role role
	// keyword is the anyOf or oneOf of a choice or a condition, and empty for a choice among subtypes.
	keyword string
	// finished is the type of a ready part.
	finished *model.Type
}

type role uint8

const (
	// own is a schema's keywords but for references and combinators.
	own role = iota
	// choice is a combinator that makes a union.
	choice
	// condition is a combinator that is compared as a whole.
	condition
	// ready is a type that came from Resolve.
	ready
)

// use is a schema as one place uses it, with the wrappers around it taken off. A wrapper only points to another schema,
// as a $ref or an allOf of one member does.
type use struct {
	// Target is the schema inside the wrappers, under the name of the last reference on the way.
	Target
	// declared is the schema that has that name.
	declared Schema
	// layers are the wrappers and then the schema, from the place of use inwards. layers[:outer] belong to the place of
	// use, and the rest to the named schema.
	layers []*document.Node
	outer  int
}

// reference returns the reference in a schema. What makes some dynamic is left to [Options.Resolve].
func reference(n *document.Node) (string, bool) {
	for _, keyword := range [...]string{"$ref", "$dynamicRef", "$recursiveRef"} {
		if ref := n.Get(keyword); ref.Is(document.String) {
			return ref.Text(), true
		}
	}
	return "", false
}

func (c *Converter) resolve(from Schema, ref string) Target {
	var to Target
	var err error
	if c.Resolve != nil {
		to, err = c.Resolve(from, ref)
	}
	switch {
	case err != nil:
	case to.Type != nil, to.Node.Is(document.Object), to.Node.Is(document.Bool):
		return to
	case to.Node == nil:
		err = Dangling(ref)
	default:
		err = fmt.Errorf("the reference %q leads to %s, not to a schema", ref, to.Node.Kind)
	}
	c.fail(from, err)
	return Target{}
}

// Dangling returns the error for a reference that leads nowhere.
func Dangling(ref string) error { return fmt.Errorf("dangling reference %q", ref) }

// Endless returns the error for references that lead from one to the next without end, or nil if the last of them is
// still within the limit.
func Endless(chain []string) error {
	err := limit.ReferenceChain.Check(int64(len(chain)))
	if err == nil {
		return nil
	}
	last := len(chain) - 1
	for i := last - 1; i >= 0; i-- {
		if chain[i] == chain[last] {
			start := slices.IndexFunc(chain, func(ref string) bool { return slices.Contains(chain[i:], ref) })
			return fmt.Errorf("the reference loop %s never reaches a schema: %w", strings.Join(chain[start:start+last-i+1], " -> "), err)
		}
	}
	return fmt.Errorf("the references from %q on are %w", chain[0], err)
}

func (c *Converter) unwrap(t Target) use {
	u := use{Target: t, declared: t.Schema}
	var chain []string
	for u.Type == nil && c.err == nil {
		u.layers = append(u.layers, u.Node)
		ref, isRef := reference(u.Node)
		var next Target
		if isRef {
			next = c.resolve(u.Schema, ref)
		} else if next.Schema = u.With(c.soleMember(u.Node)); next.Node == nil {
			break
		}
		if (!isRef || !c.Dialect.ignoresRefSiblings()) && !c.isWrapperOf(u.Node, next.Schema, isRef) {
			break
		}
		if !isRef {
			// The other members are annotations, which belong to this place.
			for _, member := range u.Node.Get("allOf").Items() {
				if member != next.Node {
					u.layers = append(u.layers, member)
				}
			}
			u.Schema = next.Schema
			continue
		}
		chain = append(chain, ref)
		if err := Endless(chain); err != nil {
			c.fail(t.Schema, err)
		}
		u.Target, u.declared, u.outer = next, next.Schema, len(u.layers)
	}
	if u.Name.IsZero() {
		u.outer = len(u.layers)
	}
	return u
}

// soleMember returns the one member of an allOf that constrains a value, or nil if there is not exactly one. The others
// may hold annotations, as in allOf: [{$ref: Pet}, {description: ...}].
func (c *Converter) soleMember(n *document.Node) *document.Node {
	var sole *document.Node
	for _, member := range n.Get("allOf").Items() {
		if c.acceptsAnything(member) {
			continue
		}
		if sole != nil {
			return nil
		}
		sole = member
	}
	return sole
}

// isWrapperOf reports whether a schema adds no constraint to next, which it refers to. It may repeat its type.
func (c *Converter) isWrapperOf(n *document.Node, next Schema, byRef bool) bool {
	for keyword, value := range n.Pairs() {
		switch class := c.classify(keyword); {
		case class == annotation, class == referring, keyword == "allOf" && !byRef:
		case keyword == "type" && model.Value(value.JSON()) == c.statedType(next):
		case c.Dialect == Kubernetes && strings.HasPrefix(keyword, "x-kubernetes-"): // Version 2 has these beside a $ref.
		default:
			return false
		}
	}
	return c.Subtypes[n] == nil
}

// statedType returns the type keyword of a schema, or of the one that it refers to.
func (c *Converter) statedType(s Schema) model.Value {
	if ref, ok := reference(s.Node); ok {
		s = c.resolve(s, ref).Schema
	}
	return model.Value(s.Node.Get("type").JSON())
}

// acceptsAnything reports whether a schema is true, absent, or has only annotations.
func (c *Converter) acceptsAnything(n *document.Node) bool {
	if !n.Is(document.Object) {
		return n == nil || n.Kind == document.Null || n.Bool()
	}
	for keyword := range n.Pairs() {
		if c.classify(keyword) != annotation {
			return false
		}
	}
	return true
}

// parts returns the parts of a use. The caller must not change the slice.
func (c *Converter) parts(u use) []part {
	if u.Type != nil {
		return []part{{role: ready, finished: u.Type}}
	}
	parts, ok := c.partsOf[u.Node]
	if !ok {
		g := gatherer{Converter: c}
		g.gather(u.Schema, 0)
		if len(g.parts) == 0 && g.loop != "" {
			c.fail(u.Schema, loopError(g.loop))
		}
		parts = g.parts
		c.partsOf[u.Node] = parts
	}
	return parts
}

func loopError(through string) error {
	return fmt.Errorf("the reference loop through %s never reaches a schema: %w", through, &limit.Error{Limit: limit.ReferenceChain})
}

// gatherer walks $ref and allOf, visiting each target once.
type gatherer struct {
	*Converter
	parts []part
	// open is true for the targets being walked, and false for those that are done.
	open map[*document.Node]bool
	loop string
}

func (g *gatherer) gather(s Schema, depth int) {
	if depth > 0 && (!g.spend(1, s) || !g.within(limit.Nesting, depth, s)) {
		return
	}
	if ref, ok := reference(s.Node); ok {
		g.follow(s, ref, depth)
		if g.Dialect.ignoresRefSiblings() {
			return
		}
	}
	for _, member := range s.Node.Get("allOf").Items() {
		g.gather(s.With(member), depth+1)
	}
	if g.hasOwn(s.Node) {
		g.parts = append(g.parts, part{Schema: s})
	}
	for _, keyword := range [...]string{"anyOf", "oneOf"} {
		switch branches := s.Node.Get(keyword); {
		case branches.Len() == 0, g.repeatsIntOrString(branches):
		case g.Dialect != CRD && isUnion(branches):
			g.parts = append(g.parts, part{Schema: s, role: choice, keyword: keyword})
		default:
			g.parts = append(g.parts, part{Schema: s, role: condition, keyword: keyword})
		}
	}
	if g.Subtypes[s.Node] != nil {
		g.parts = append(g.parts, part{Schema: s, role: choice})
	}
}

func (g *gatherer) follow(from Schema, ref string, depth int) {
	to := g.resolve(from, ref)
	if to.Type != nil {
		g.parts = append(g.parts, part{role: ready, finished: to.Type})
		return
	}
	if open, seen := g.open[to.Node]; seen {
		if open {
			g.loop = ref
		}
		return
	}
	if g.open == nil {
		g.open = map[*document.Node]bool{}
	}
	g.open[to.Node] = true
	g.gather(to.Schema, depth+1)
	g.open[to.Node] = false
}

func (c *Converter) hasOwn(n *document.Node) bool {
	if !n.Is(document.Object) {
		return !c.acceptsAnything(n)
	}
	for keyword, value := range n.Pairs() {
		if c.isOwn(n, keyword, value) {
			return true
		}
	}
	return false
}

// isOwn reports whether a keyword belongs to a schema's own part. A malformed combinator or reference does, so that it
// is not lost.
func (c *Converter) isOwn(n *document.Node, keyword string, value *document.Node) bool {
	switch c.classify(keyword) {
	case annotation:
		return false
	case referring:
		return !value.Is(document.String)
	case combining:
		return !value.Is(document.Array)
	default:
		return keyword != "discriminator" || n.Get("oneOf") == nil && n.Get("anyOf") == nil && c.Subtypes[n] == nil
	}
}

// isUnion reports whether the branches of an anyOf or oneOf describe types. Branches that only add conditions, as in
// [{required: [a]}, {required: [b]}], make no union.
func isUnion(branches *document.Node) bool {
	for _, branch := range branches.Items() {
		for keyword := range branch.Pairs() {
			switch keyword {
			case "type", "$ref", "$dynamicRef", "$recursiveRef", "enum", "const", "properties", "additionalProperties", "items",
				"allOf", "anyOf", "oneOf":
				return true
			}
		}
	}
	return false
}

// distinct drops repeated parts, in place.
func distinct(parts []part) []part {
	if len(parts) < 2 {
		return parts
	}
	seen := make(map[part]bool, len(parts))
	return slices.DeleteFunc(parts, func(p part) bool {
		repeated := seen[p]
		seen[p] = true
		return repeated
	})
}
