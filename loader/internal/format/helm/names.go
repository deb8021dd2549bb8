package helm

import "github.com/schemadiff/schemadiff/model"

// dropNames makes the definitions of a schema anonymous, so that their changes are told at the paths that a user
// writes: "server.resources.cpu", and not "resources.cpu" after "#/$defs/resources". It returns the names.
func dropNames(root *model.Type) map[*model.Type]model.Name {
	names := map[*model.Type]model.Name{}
	seen := map[*model.Type]bool{}
	for queue := []*model.Type{root}; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if t == nil || seen[t] {
			continue
		}
		seen[t] = true
		// A cycle has to pass through an object or a name.
		if !t.Name.IsZero() && t.Shape < model.Reference && !holdsItself(t) {
			names[t], t.Name = t.Name, model.Name{}
		}
		queue = append(append(queue, t.Elem), t.Members...)
		for _, f := range t.Fields {
			queue = append(queue, f.Type)
		}
	}
	return names
}

// holdsItself reports whether a type leads back to itself by way of lists, maps and unions alone.
func holdsItself(t *model.Type) bool {
	seen := map[*model.Type]bool{}
	for queue := []*model.Type{t}; len(queue) > 0; queue = queue[1:] {
		switch next := queue[0]; {
		case next == t && seen[t]:
			return true
		case next != nil && !seen[next] && len(next.Fields) == 0:
			seen[next] = true
			queue = append(append(queue, next.Elem), next.Members...)
		}
	}
	return false
}
