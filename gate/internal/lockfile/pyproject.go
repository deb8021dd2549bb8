package lockfile

import (
	"slices"
	"strings"
)

func parsePyproject(name string, data []byte) (File, error) {
	root, err := parseTOML(name, data)
	if err != nil {
		return File{}, err
	}
	project, tool := root.get("project"), root.get("tool")
	lists := []*tomlValue{project.get("dependencies"), tool.get("uv").get("dev-dependencies")}
	lists = slices.Concat(lists, project.get("optional-dependencies").list(), root.get("dependency-groups").list())

	var file File
	for _, list := range lists {
		for _, item := range list.list() {
			if item.text() == "" {
				continue // {include-group = …}
			}
			p, ok := parseRequirement(strings.TrimSpace(item.text()))
			if !ok {
				return File{}, errorAt(name, item.line, "not a requirement")
			}
			if p.Name != "" {
				p.Line = item.line
				file.Packages = append(file.Packages, p)
			}
		}
	}
	poetry := tool.get("poetry")
	file.addTable(poetry.get("dependencies"))
	file.addTable(poetry.get("dev-dependencies"))
	for _, group := range poetry.get("group").list() {
		file.addTable(group.get("dependencies"))
	}
	return file, nil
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
		choices := []*tomlValue{entry}
		if entry.isArray {
			choices = entry.list()
		}
		for _, choice := range choices {
			p := tableDependency(entry.key, choice)
			p.Line = choice.line
			f.Packages = append(f.Packages, p)
		}
	}
}

func tableDependency(name string, v *tomlValue) Package {
	for _, key := range []string{"git", "path", "url", "file"} {
		if v.get(key) != nil {
			return pythonSource(name, v.flatten())
		}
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
