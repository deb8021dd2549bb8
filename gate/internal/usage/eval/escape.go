package eval

import (
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// escape is a value that goes out of sight.
type escape struct {
	value *use.Value
	at    model.Location
	// lent says that the value is read there, and neither changed nor kept.
	lent bool
}

func (e *evaluator) escape(n *syntax.Node, values ...*use.Value) { e.escapeAt(e.at(n), values...) }

func (e *evaluator) escapeAt(at model.Location, values ...*use.Value) {
	for _, v := range values {
		e.leak(escape{v, at, false})
	}
}

// lend is escape for a function that is known to leave its arguments alone.
func (e *evaluator) lend(n *syntax.Node, values ...*use.Value) {
	for _, v := range values {
		e.leak(escape{v, e.at(n), true})
	}
}

func (e *evaluator) leak(x escape) {
	if v := x.value; v.Kind > use.Literal || v.Kind == use.Unknown && (e.modules[v] != nil || e.results[v] != nil) {
		e.escapes = append(e.escapes, x)
	}
}

// finish follows every escape into the parts of its value. That waits for the end, when containers are complete.
func (e *evaluator) finish() {
	e.finishImports()
	type visit struct {
		value *use.Value
		lent  bool
	}
	seen := map[visit]bool{}
	stale := map[*use.Value]bool{}
	for i := 0; i < len(e.escapes); i++ {
		x := e.escapes[i]
		if !seen[visit{x.value, x.lent}] {
			seen[visit{x.value, x.lent}] = true
			e.spread(x, stale)
		}
		e.drain()
	}
}

func (e *evaluator) spread(x escape, stale map[*use.Value]bool) {
	v := x.value
	switch {
	case v.Is(use.Options):
		// Pulumi reads nothing from the resources among options, but hands their transformations down to children.
		if pulumi.Transforms(v) && !x.lent {
			e.set.Rewrites = append(e.set.Rewrites, v.At)
		}
		return
	case v.IsTerm():
		e.set.Escapes = append(e.set.Escapes, use.Escape{Value: v, At: x.at})
		if !x.lent {
			loosenTerm(v)
		}
		return
	case v.Kind == use.Unknown:
		if result := e.results[v]; result != nil {
			e.escapeAt(x.at, result)
		} else {
			e.escapeModule(x.at, e.modules[v])
		}
	}
	for _, item := range v.Items {
		e.leak(escape{item, x.at, x.lent})
	}
	for _, entry := range v.Entries {
		e.leak(escape{entry.Value, x.at, x.lent})
	}
	if !x.lent && v.Kind != use.Choice {
		e.loosen(v, stale)
	}
}

// loosen marks a container as changed in any way, and with it all that was taken or copied from it.
func (e *evaluator) loosen(container *use.Value, stale map[*use.Value]bool) {
	for queue := []*use.Value{container}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if stale[v] {
			continue
		}
		stale[v] = true
		if v.Kind == use.Choice {
			v.Items = append(v.Items, &use.Value{At: v.At, Dialect: v.Dialect})
		} else {
			v.Flags |= use.Loose
		}
		if c := e.containers[v]; c != nil {
			queue = append(queue, c.derived...)
		}
	}
}

// loosenTerm marks the call that a term is a part of, which may have made an object of arguments.
func loosenTerm(v *use.Value) {
	for ; v != nil && !v.Is(use.Symbol|use.Loose); v = v.Of {
		v.Flags |= use.Loose
	}
}
