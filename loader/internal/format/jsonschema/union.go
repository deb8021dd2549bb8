package jsonschema

import (
	"slices"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/model"
)

// choose builds the union for parts of which parts[i] is an anyOf or a oneOf. Each branch, together with the other
// parts, gives a member: {type: object, oneOf: [A, B]} becomes (object and A) or (object and B). It also reports
// whether null is allowed.
func (c *Converter) choose(u use, head model.Type, parts []part, i int) (*model.Type, bool) {
	p := parts[i]
	branches := c.branches(p).all
	rest := c.otherParts(parts, i, len(branches))
	c.choosing[p] = true
	defer delete(c.choosing, p)
	if !c.within(limit.Nesting, len(c.choosing), p.Schema) {
		return &head, false
	}
	if c.holdsBranch(p, parts) {
		e := c.entry(u, rest)
		return orAny(e.value), e.null
	}

	var members []*model.Type
	var null, reached bool
	if p.keyword == "" { // The base stands beside its subtypes.
		e := c.entry(u, rest)
		members, null, reached = append(members, orAny(e.value)), e.null, true
	}
	for _, b := range branches {
		all := c.parts(b)
		fresh := slices.DeleteFunc(slices.Clone(all), func(p part) bool { return c.choosing[p] })
		if len(fresh) == 0 && c.descendsFrom(p, all) {
			continue // The union holds itself, which adds nothing.
		}
		nullable := c.isNullable(b.layers)
		if nullable && len(all) == 0 { // OpenAPI 3.0 has no other way to write the null branch.
			null, reached = true, true
			continue
		}
		e := c.member(b, p, rest, fresh)
		if e.value == nil || !c.spend(1+len(e.value.Enum)+len(e.value.Members), b.Schema) {
			continue
		}
		null, reached = null || nullable || e.null, true
		doc := description(b.layers[:b.outer])
		if e.value.Name.IsZero() && len(e.value.Enum) == 0 && len(fresh) > 0 && b.Type == nil && len(branches) > 1 {
			e.value.Doc = doc
		}
		members = appendMember(members, e.value, doc)
	}
	if !reached {
		c.fail(p.Schema, loopError("this "+p.keyword))
	}
	return c.union(head, mergeEnums(members), p, branches), null
}

// member converts one branch of the choice p. The branch brings the parts in fresh, and rest are those that stand
// beside the choice.
func (c *Converter) member(branch use, p part, rest, fresh []part) *entry {
	all := distinct(slices.Concat(rest, fresh))
	// A branch keeps its name, such as Cat, if the other parts are only what it inherits. If this place asks more of
	// it, it is no longer the Cat that other places use.
	if len(rest) > 0 && len(fresh) == 0 || len(all) > len(fresh) && slices.ContainsFunc(rest, c.narrowsBranches) {
		branch.Name = model.Name{}
	}
	for _, brought := range all[len(rest):] {
		if brought.role == choice {
			c.origin[brought] = p
			defer delete(c.origin, brought)
		}
	}
	return c.entry(branch, all)
}

// narrowsBranches reports whether a part that stands beside a choice asks more of the branches than the type and the
// properties that they all share, as a maxLength does.
func (c *Converter) narrowsBranches(p part) bool {
	if p.role != own {
		return true
	}
	for keyword, value := range p.Node.Pairs() {
		if keyword != "type" && c.isOwn(p.Node, keyword, value) {
			return p.Node.Get("properties") == nil
		}
	}
	return false
}

// descendsFrom reports whether p is one of the choices, or came from a branch of one.
func (c *Converter) descendsFrom(p part, choices []part) bool {
	for ok := true; ok; p, ok = c.origin[p] {
		if slices.Contains(choices, p) {
			return true
		}
	}
	return false
}

// orAny stands in for a type that turns out to be defined by itself.
func orAny(t *model.Type) *model.Type {
	if t == nil {
		return &model.Type{}
	}
	return t
}

// otherParts returns the parts without parts[i]. Each further choice among them multiplies the members of the union, so
// once there would be too many, the remaining choices are compared as a whole.
func (c *Converter) otherParts(parts []part, i, members int) []part {
	const most = 64
	rest := slices.Delete(slices.Clone(parts), i, i+1)
	for j, p := range rest {
		if p.role != choice || p.keyword == "" {
			continue
		}
		if product := members * p.Node.Get(p.keyword).Len(); product <= most {
			members = product
		} else {
			rest[j].role = condition
		}
	}
	return rest
}
