package lockfile

import (
	"cmp"
	"slices"
	"strings"
)

func parsePyproject(name string, data []byte) (File, error) {
	root, err := parseTOML(name, data)
	if err != nil {
		return File{}, err
	}
	project, tool := root.get("project"), root.get("tool")
	uv := tool.get("uv")
	lists := slices.Concat(
		[]*tomlValue{project.get("dependencies"), uv.get("dev-dependencies"), tool.get("rye").get("dev-dependencies")},
		project.get("optional-dependencies").list(),
		root.get("dependency-groups").list(),
		tool.get("pdm").get("dev-dependencies").list(),
		[]*tomlValue{uv.get("override-dependencies"), uv.get("constraint-dependencies")},
	)

	poetry := tool.get("poetry")
	file := File{Name: NormalizePython(cmp.Or(project.get("name"), poetry.get("name")).text())}
	for _, list := range lists {
		for _, item := range list.list() {
			if item.text() == "" {
				continue // {include-group = …}
			}
			p, ok := parseRequirement(strings.TrimPrefix(strings.TrimSpace(item.text()), "-e "))
			if !ok {
				return File{}, errorAt(name, item.line, "not a requirement")
			}
			if p.Name != "" || p.Form == Local {
				p.Line = item.line
				file.Packages = append(file.Packages, p)
			}
		}
	}
	file.applyUVSources(uv.get("sources"))
	for _, member := range slices.Concat(uv.get("workspace").get("members").list(), tool.get("rye").get("workspace").get("members").list()) {
		file.Members = append(file.Members, member.text())
	}
	file.addTable(poetry.get("dependencies"))
	file.addTable(poetry.get("dev-dependencies"))
	for _, group := range poetry.get("group").list() {
		file.addTable(group.get("dependencies"))
	}
	return file, nil
}

// applyUVSources puts the path or address that uv takes a package from in place of its requirement.
func (f *File) applyUVSources(sources *tomlValue) {
	for _, entry := range sources.list() {
		for _, choice := range entry.choices() {
			p := tableDependency(entry.key, choice)
			if p.Form != Local && p.Form != Elsewhere {
				continue // An index, or a member of the workspace.
			}
			p.Line = choice.line
			f.Packages = slices.DeleteFunc(f.Packages, func(q Package) bool { return q.Name == p.Name && (q.Form == Pinned || q.Form == Ranged) })
			f.Packages = append(f.Packages, p)
		}
	}
}

func parsePipfile(name string, data []byte) (File, error) {
	root, err := parseTOML(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, section := range root.list() {
		if !slices.Contains([]string{"source", "requires", "scripts", "pipenv"}, section.key) {
			file.addTable(section)
		}
	}
	return file, nil
}

// addTable reads dependencies as Poetry and Pipenv write them: for each name a constraint, a table, or several tables.
func (f *File) addTable(table *tomlValue) {
	for _, entry := range table.list() {
		if entry.key == "" || entry.key == "python" {
			continue
		}
		for _, choice := range entry.choices() {
			p := tableDependency(entry.key, choice)
			p.Line = choice.line
			f.Packages = append(f.Packages, p)
		}
	}
}

// choices returns the items of an array, or else the value alone.
func (v *tomlValue) choices() []*tomlValue {
	if v.isArray {
		return v.list()
	}
	return []*tomlValue{v}
}

func tableDependency(name string, v *tomlValue) Package {
	if v.get("git") != nil || v.get("url") != nil {
		return pythonRemote(name, v.flatten())
	}
	if at := cmp.Or(v.get("path"), v.get("file")); at != nil {
		return pythonSource(name, at.text())
	}
	if version := v.get("version"); version != nil {
		v = version
	}
	constraint := strings.TrimSpace(v.text())
	if constraint != "" && isDigit(constraint[0]) {
		constraint = "==" + constraint
	}
	return pythonPackage(name, constraint)
}
