package lockfile

import (
	"cmp"
	"io/fs"
	"path"
)

// parsePOM reads a Maven project. A package's name is "group:artifact".
func parsePOM(name string, data []byte) (File, error) {
	project, err := parseXML(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	if properties := project.get("properties"); properties != nil {
		for _, property := range properties.children {
			file.set(property.name, Variable{property.text(), name, property.line})
		}
	}
	for _, dependency := range project.find("dependency") {
		// One with no version has it from a dependencyManagement section, here or in a parent.
		if version := dependency.get("version"); version != nil {
			pkg := dependency.get("groupId").text() + ":" + dependency.get("artifactId").text()
			file.Packages = append(file.Packages, bracketPackage(Maven, pkg, version.text(), version.line))
		}
	}
	// An empty relativePath says that the parent comes from a repository.
	if relative := project.get("parent").get("relativePath"); project.get("parent") != nil && (relative == nil || relative.text() != "") {
		parent := path.Join(path.Dir(name), cmp.Or(relative.text(), ".."))
		if path.Ext(parent) != ".xml" {
			parent = path.Join(parent, "pom.xml")
		}
		if fs.ValidPath(parent) {
			file.Includes = []string{parent}
		}
	}
	return file, nil
}
