package lockfile

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// parseMSBuild reads a .NET project, or a file of properties that projects share.
func parseMSBuild(name string, data []byte) (File, error) {
	project, err := parseXML(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, group := range project.find("PropertyGroup") {
		for _, property := range group.children {
			file.set(strings.ToLower(property.name), Variable{property.text(), name, property.line})
		}
	}
	for _, item := range slices.Concat(project.find("PackageReference"), project.find("PackageVersion"), project.find("GlobalPackageReference")) {
		pkg := cmp.Or(item.get("Include"), item.get("Update")).text()
		// A reference with no version has it from Directory.Packages.props.
		if version := cmp.Or(item.get("VersionOverride"), item.get("Version")); pkg != "" && version != nil {
			file.Packages = append(file.Packages, bracketPackage(NuGet, pkg, version.text(), version.line))
		}
	}
	for _, imported := range project.find("Import") {
		target := strings.TrimPrefix(imported.get("Project").text(), "$(MSBuildThisFileDirectory)")
		target = path.Join(path.Dir(name), strings.ReplaceAll(target, `\`, "/"))
		if fs.ValidPath(target) && !strings.Contains(target, "$") {
			file.Includes = append(file.Includes, target)
		}
	}
	file.Includes = append(file.Includes, inFoldersAbove(name, "Directory.Packages.props", "Directory.Build.props")...)
	return file, nil
}

// parseNuGetLock reads packages.lock.json, which lists the packages of each target framework.
func parseNuGetLock(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, packages := range root.Get("dependencies").Pairs() {
		for pkg, entry := range packages.Pairs() {
			if version := entry.Get("resolved"); version != nil {
				file.Packages = append(file.Packages, bracketPackage(NuGet, pkg, version.Text(), int(version.Line)))
			}
		}
	}
	return file, nil
}
