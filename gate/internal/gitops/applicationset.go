package gitops

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// mostApplications bounds what one generator gives. Matrices multiply.
const mostApplications = 10_000

// readApplicationSet reads each Application that a set's generators make, as far as the repository shows them.
func (r *reader) readApplicationSet(set placed) {
	spec := set.Get("spec")
	generators := spec.Get("generators").Items()
	if len(generators) == 0 {
		generators = []*tree.Value{tree.NewObject(set.At)}
	}
	for _, generator := range generators {
		template := spec.Get("template")
		for _, member := range generator.Members() {
			template = tree.Merge(template, withoutBlanks(member.Get("template")))
		}
		for _, parameters := range r.generate(generator, nil) {
			app := tree.FillActions(template, parameters)
			if patch := spec.Get("templatePatch"); patch.Is(document.String) {
				docs, err := patch.EmbeddedTemplate()
				if err != nil {
					r.Unread = append(r.Unread, unexaminedAt(patch, "templatePatch", cannotRead(err)))
				}
				for _, doc := range docs {
					if doc.Is(document.Object) {
						app = tree.Merge(app, withoutBlanks(tree.FillActions(doc, parameters)))
					}
				}
			}
			r.readApplication(app, set.in.context().with(app.TextAt("metadata", "name")))
		}
	}
}

// withoutBlanks drops the members that a generator's template has only because its schema asks for them.
func withoutBlanks(template *tree.Value) *tree.Value {
	return template.Map(func(part *tree.Value) *tree.Value {
		if !part.Is(document.Object) {
			return part
		}
		return part.WithChildren(slices.DeleteFunc(slices.Clone(part.Children), func(member *tree.Value) bool {
			return member.Text == "" && len(member.Children) == 0
		}))
	})
}

// generate returns the parameters of each Application. A generator that asks a cluster or a service gives one set, which
// is open. outer holds those of the first half of a matrix, which the second may use.
func (r *reader) generate(generator, outer *tree.Value) []*tree.Value {
	if outer != nil {
		generator = tree.FillActions(generator, outer)
	}
	var sets []*tree.Value
	switch {
	case generator.Get("list") != nil:
		sets = generator.Get("list", "elements").Items()
		if text := generator.Get("list", "elementsYaml"); text.Is(document.String) {
			if docs, _ := text.Embedded(); len(docs) > 0 {
				sets = slices.Concat(sets, docs[0].Items())
			}
		} else {
			sets = slices.Concat(sets, text.Items())
		}
	case generator.Get("git") != nil:
		sets = r.generateFromGit(generator.Get("git"))
	case generator.Get("matrix") != nil:
		sets = r.generateMatrix(generator.Get("matrix", "generators").Items())
	case generator.Get("merge") != nil:
		sets = r.generateMerged(generator.Get("merge"))
	}
	if len(sets) == 0 {
		sets = []*tree.Value{{Kind: document.Object, At: generator.At, Open: true}}
	}
	sets = slices.Clone(sets[:min(len(sets), mostApplications)])
	for _, member := range generator.Members() {
		for i := 0; member.Get("values") != nil && i < len(sets); i++ {
			sets[i] = sets[i].With("values", tree.FillActions(member.Get("values"), sets[i]))
		}
	}
	return sets
}

func (r *reader) generateMatrix(halves []*tree.Value) (sets []*tree.Value) {
	if len(halves) != 2 {
		return nil
	}
	for _, first := range r.generate(halves[0], nil) {
		for _, second := range r.generate(halves[1], first) {
			if sets = append(sets, tree.Merge(second, first)); len(sets) == mostApplications {
				return sets
			}
		}
	}
	return sets
}

func (r *reader) generateMerged(merge *tree.Value) (sets []*tree.Value) {
	keyOf := func(set *tree.Value) (key string) {
		for _, name := range merge.Get("mergeKeys").Items() {
			key += strconv.Quote(set.TextAt(strings.Split(name.Text, ".")...))
		}
		return key
	}
	for i, generator := range merge.Get("generators").Items() {
		if i == 0 {
			sets = r.generate(generator, nil)
			continue
		}
		for _, override := range r.generate(generator, nil) {
			if at := slices.IndexFunc(sets, func(set *tree.Value) bool { return keyOf(set) == keyOf(override) }); at >= 0 {
				sets[at] = tree.Merge(sets[at], override)
			} else if sets[0].Open {
				// One of the clusters that we cannot see may be the one that it is for.
				sets = append(sets, tree.Merge(sets[0], override))
			}
		}
	}
	return sets
}

// generateFromGit reads the files or lists the folders that a git generator names, if they are in this repository.
func (r *reader) generateFromGit(git *tree.Value) (sets []*tree.Value) {
	root := r.fromRoot(git, ".")
	for _, name := range r.matching(root, git.Get("files").Items(), false) {
		doc := r.files.First(path.Join(root, name))
		entries := doc.Items()
		if doc.Is(document.Object) {
			entries = []*tree.Value{doc}
			r.claimed[doc.At.File] = true
		}
		for _, entry := range entries {
			sets = append(sets, tree.Merge(entry, pathParameters(git, path.Dir(name), path.Base(name))))
		}
	}
	for _, dir := range r.matching(root, git.Get("directories").Items(), true) {
		sets = append(sets, pathParameters(git, dir, ""))
	}
	return sets
}

// matching returns the files, or the folders, that some of the entries match and none excludes, from the root.
func (r *reader) matching(root string, entries []*tree.Value, folders bool) []string {
	if len(entries) == 0 {
		return nil
	}
	var names []string
	for _, name := range r.files.Below(root) {
		name = strings.TrimPrefix(name, root+"/")
		if !folders {
			names = append(names, name)
		}
		for dir := path.Dir(name); folders && dir != path.Dir(dir); dir = path.Dir(dir) {
			names = append(names, dir)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		included := false
		for _, entry := range entries {
			if files.Match(path.Clean(entry.TextAt("path")), name) {
				if entry.Get("exclude").IsTrue() {
					return true
				}
				included = true
			}
		}
		return !included
	})
}

// pathParameters returns what a git generator says of a path, in the spellings with and without goTemplate.
func pathParameters(git *tree.Value, dir, file string) *tree.Value {
	text := func(s string) *tree.Value { return tree.NewString(git.At, s) }
	segments := &tree.Value{Kind: document.Array, At: git.At}
	flat, prefix := tree.NewObject(git.At), strings.TrimPrefix(git.TextAt("pathParamPrefix")+".path", ".")
	for i, segment := range strings.Split(dir, "/") {
		segments.Children = append(segments.Children, text(segment))
		flat = flat.With(prefix+"["+strconv.Itoa(i)+"]", text(segment))
	}
	base := text(path.Base(dir))
	normalized := text(strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(base.Text)))
	parts := tree.NewObject(git.At).With("path", text(dir)).With("segments", segments).With("filename", text(file)).
		With("basename", base).With("basenameNormalized", normalized)
	for _, part := range parts.Members() {
		flat = flat.With(prefix+"."+part.Key, part)
	}
	// {{path}} is the path itself, where {{.path.path}} finds it by its flat name above.
	return flat.With(prefix, text(dir))
}
