package eval

import (
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Layout is what the files around a program say about it.
type Layout struct {
	// Projects are the folders of the Pulumi projects, as reports name them.
	Projects []string
	Aliases  syntax.Aliases
}

// projectOf returns the folder of the innermost project that holds a file, and whether there is one.
func (l Layout) projectOf(name string) (string, bool) {
	for dir := path.Dir(name); path.Base(dir) != ".."; dir = path.Dir(dir) {
		if slices.Contains(l.Projects, dir) {
			return dir, true
		}
		if dir == path.Dir(dir) {
			break
		}
	}
	return "", false
}

// projectsOf returns the projects that run a module: its own, and those that import it at any remove.
func (e *evaluator) projectsOf(m *module) []string {
	if m.projects != nil {
		return m.projects
	}
	m.projects = []string{}
	seen := map[*module]bool{m: true}
	for queue := []*module{m}; len(queue) > 0; queue = queue[1:] {
		for _, f := range queue[0].frames {
			if project, ok := e.layout.projectOf(f.file.Name); ok && !slices.Contains(m.projects, project) {
				m.projects = append(m.projects, project)
			}
		}
		for _, importer := range queue[0].importers {
			if !seen[importer] {
				seen[importer], queue = true, append(queue, importer)
			}
		}
	}
	return m.projects
}

// shareProject reports whether two modules may run in one stack.
func (e *evaluator) shareProject(a, b *module) bool {
	first, second := e.projectsOf(a), e.projectsOf(b)
	return len(first) == 0 || len(second) == 0 || slices.ContainsFunc(first, func(p string) bool { return slices.Contains(second, p) })
}

// projectsByFile returns [use.Set.Projects].
func (e *evaluator) projectsByFile() func(file string) []string {
	if len(e.layout.Projects) < 2 {
		return nil
	}
	byFile, layout := map[string][]string{}, e.layout
	for _, f := range e.files {
		byFile[f.Name] = e.projectsOf(e.moduleAt(keyOf(f)))
	}
	return func(file string) []string {
		if projects, ok := byFile[file]; ok {
			return projects
		}
		if project, ok := layout.projectOf(file); ok {
			return []string{project}
		}
		return nil
	}
}
