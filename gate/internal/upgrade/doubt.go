package upgrade

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// doubt is the values under one key that a template names, which may have lost their effect.
type doubt struct {
	given
	leaves []given
}

// doubts returns the values that the old chart may read, and of which the templates do not show that the new one reads
// them in the same places and under the same conditions. Those that a change is known to break are not among them.
func (r *rehearsal) doubts() (found []doubt) {
	var visit func(g, named given, was, is *model.Setting, rerouted bool)
	visit = func(g, named given, was, is *model.Setting, rerouted bool) {
		if r.isTouched(g.path) {
			return
		}
		if was.Named || len(g.path) == 1 {
			named = g
		}
		// The ways of a map count for its members only if it is handed on whole.
		if isMap := g.Is(document.Object); !isMap || was.Rest > model.Unread {
			rerouted = rerouted || isRerouted(was, is, !isMap)
		}
		if g.Is(document.Object) {
			for _, member := range g.children() {
				visit(member, named, was.Member(member.Key), is.Member(member.Key), rerouted)
			}
			return
		}
		// What the outputs show outweighs what the templates seem to say.
		sure := was.Use == model.Unread || was.Use == model.Read && is.Use == model.Read && !rerouted
		if sure && !r.vanishes(g) || r.old.values.Get(g.path...) == nil || !g.differsFrom(was) {
			return
		}
		if len(found) == 0 || found[len(found)-1].Value != named.Value {
			found = append(found, doubt{given: named})
		}
		found[len(found)-1].leaves = append(found[len(found)-1].leaves, g)
	}
	root := given{Value: r.new.values}
	visit(root, root, r.before.Chart.Values, r.after.Chart.Values, false)
	return found
}

// isRerouted reports whether a value no longer takes one of its ways to the output. With deep, its parts count too.
func isRerouted(was, is *model.Setting, deep bool) bool {
	if is.Rest < was.Rest || slices.ContainsFunc(was.Places, func(p model.Spot) bool { return !slices.Contains(is.Places, p) }) {
		return true
	}
	return deep && (was.Each != nil && isRerouted(was.Each, is.Member(item), true) ||
		slices.ContainsFunc(was.Keys, func(k *model.Setting) bool { return isRerouted(k, is.Member(k.Name), true) }))
}

// settle drops the doubts that the outputs at hand answer, because a text that only the user can have written is in the
// new one. It narrows a doubt to the leaves whose text is gone, if there are any.
func (r *rehearsal) settle(doubts []doubt) (open []doubt) {
	for _, d := range doubts {
		if gone := slices.DeleteFunc(slices.Clone(d.leaves), func(leaf given) bool { return !r.vanishes(leaf) }); len(gone) > 0 {
			open = append(open, doubt{d.given, gone})
		} else if !slices.ContainsFunc(d.leaves, r.arrives) {
			open = append(open, d)
		}
	}
	return open
}

// vanishes reports whether a text of a value is in the old output and not in the new.
func (r *rehearsal) vanishes(leaf given) bool {
	return slices.ContainsFunc(textsIn(leaf.Value), func(text string) bool { return !r.new.output.Shows(text) && r.old.output.Shows(text) })
}

// arrives reports whether a value is surely in the new output.
func (r *rehearsal) arrives(leaf given) bool {
	return slices.ContainsFunc(textsIn(leaf.Value), func(text string) bool { return r.new.output.Shows(text) && r.isUsersOwn(text) })
}

func textsIn(v *tree.Value) (texts []string) {
	for _, child := range v.Children {
		texts = append(texts, textsIn(child)...)
	}
	if line, _, _ := bytes.Cut([]byte(v.Text), []byte("\n")); v.Is(document.String) && len(line) >= 4 {
		texts = append(texts, string(line))
	}
	return texts
}

// isUsersOwn reports whether a text can only get into the new chart's output from one of the user's values.
func (r *rehearsal) isUsersOwn(text string) bool {
	for _, content := range r.after.Chart.Files {
		if bytes.Contains(content, []byte(text)) {
			return false
		}
	}
	return bytes.Count(r.Values.JSON(), []byte(text)) <= 1 && text != r.Name && text != r.Namespace
}

// settleByMarks gives the strings and numbers of each doubt a mark of their own, renders the new chart once, and drops the
// doubts whose mark shows.
func (r *rehearsal) settleByMarks(doubts []doubt) []doubt {
	values, marks := r.new.values, map[*tree.Value]string{}
	for i, d := range doubts {
		// It fits wherever a port or a count does.
		marks[d.Value] = strconv.Itoa(47113 + 7*i)
		values = altered(values, d.leaves, marks[d.Value], false)
	}
	output, err := r.new.render(values)
	if err != nil {
		return doubts
	}
	return slices.DeleteFunc(doubts, func(d doubt) bool {
		return output.Shows(marks[d.Value]) && !r.new.output.Shows(marks[d.Value]) && !slices.ContainsFunc(d.leaves, isZero)
	})
}

// isZero reports whether a value is one that a template may pass over, although it takes any other number.
func isZero(g given) bool { return g.Is(document.Number) && g.Text == "0" }

// altered returns values in which some leaves are others: numbers become the mark, strings start with it, and with flip
// booleans turn over.
func altered(values *tree.Value, leaves []given, mark string, flip bool) *tree.Value {
	for _, leaf := range leaves {
		values = values.WithAt(leaf.path, leaf.Map(func(v *tree.Value) *tree.Value {
			switch {
			case v.Is(document.String), v.Is(document.Null) && flip:
				return v.WithText("x" + mark + v.Text)
			case v.Is(document.Number):
				return v.WithText(mark).AsFlag()
			case v.Is(document.Bool) && flip:
				return v.WithText(strconv.FormatBool(!v.IsTrue())).AsFlag()
			case v.Is(document.Array) && len(v.Children) == 0 && flip:
				return v.WithChildren([]*tree.Value{v.WithText("x" + mark)})
			}
			return v
		}))
	}
	return values
}
