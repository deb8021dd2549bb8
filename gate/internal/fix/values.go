package fix

import (
	"errors"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/model"
)

var errNoPlainPath = errors.New("it moves into or out of a list or a map")

// moveOf returns the move of a member from one path of a chart's values to another. Its root is the outermost object
// that plain keys lead up to, so that all the moves within one set of values count from the same node.
func (f *file) moveOf(member *layout.Node, from, to []diff.Step) (*layout.Move, error) {
	isItem := func(s diff.Step) bool { return s.In != model.Object }
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] && slices.ContainsFunc(from, isItem) {
		from, to = from[1:], to[1:]
	}
	if len(from) == 0 || len(to) == 0 || slices.ContainsFunc(from, isItem) || slices.ContainsFunc(to, isItem) {
		return nil, errNoPlainPath
	}
	move, root := &layout.Move{}, member
	for _, step := range slices.Backward(from) {
		if root.Key != step.Name || root.Parent == nil {
			return nil, errNotFound
		}
		root, move.From = root.Parent, slices.Insert(move.From, 0, step.Name)
	}
	for _, step := range to {
		move.To = append(move.To, step.Name)
	}
	move.Root = slices.Index(f.Nodes, root)
	return move, nil
}

// proposeDottedPath edits a chart's value that is named as for helm's --set: "server.config.url". That is the name of a
// parameter in Argo CD and Helmfile, a targetPath in Flux, and a key in k3s.
func (r *round) proposeDottedPath(f *file, at *finding) error {
	from, to := dotted(at.Place.Steps), dotted(at.SuccessorPlace.Steps)
	if from == "" || to == "" {
		return errNotFound
	}
	isBelow := func(text, path string) bool {
		rest, ok := strings.CutPrefix(text, path)
		return ok && (rest == "" || rest[0] == '.' || rest[0] == '[')
	}
	for _, n := range f.Nodes {
		if !n.IsMember() || f.Line(n.Parent.Start) > at.use.Line || at.use.Line > f.Line(n.Parent.End) {
			continue
		}
		// The finding stands for all the parameters below the path, and they are in one list or object.
		var edits []edit.Edit
		for _, name := range pathsBeside(n) {
			start, end, text := name.Start, name.End, name.Text()
			if name.Parent.Key == "set" {
				start, end, text = name.KeyStart, name.KeyEnd, name.Key
			}
			if isBelow(text, to) && !isBelow(text, from) {
				return layout.ErrTaken
			}
			if i := strings.Index(f.Text[start:end], from); i >= 0 && isBelow(text, from) {
				if err := r.checkOwn(f, name); err != nil {
					return err
				}
				edits = append(edits, edit.Edit{Start: start + i, End: start + i + len(from), Text: to})
			}
		}
		if len(edits) > 0 {
			r.add([]*finding{at}, part{file: f, edits: edits})
			return nil
		}
	}
	return errNotFound
}

// pathsBeside returns the members that hold the dotted paths of a set of parameters, given one of them.
func pathsBeside(member *layout.Node) (paths []*layout.Node) {
	switch list := member.Parent.Parent; {
	case member.Parent.Key == "set":
		return member.Parent.Kids
	case list != nil && list.Kind == layout.List && (member.Key == "name" || member.Key == "targetPath"):
		for _, item := range list.Kids {
			if path := item.Get(member.Key); path != nil && !path.Borrowed {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// dotted returns a path of plain keys as --set spells it. It is empty for any other path.
func dotted(steps []diff.Step) string {
	keys := make([]string, len(steps))
	for i, step := range steps {
		if step.In != model.Object || strings.ContainsAny(step.Name, `.,=[]\"' `) {
			return ""
		}
		keys[i] = step.Name
	}
	return strings.Join(keys, ".")
}
