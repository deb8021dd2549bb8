package lockfile

import (
	"cmp"
	"regexp"
	"strings"
)

// listsCharts tells Helm's requirements.yaml from Ansible's, and its requirements.lock from Rye's.
var listsCharts = regexp.MustCompile(`(?m)^dependencies:`).Match

// parseChart reads the dependencies of Chart.lock or Chart.yaml, which Helm 2 kept in requirements.lock and
// requirements.yaml.
func parseChart(name string, data []byte) (File, error) {
	root, err := parseMapping(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, entry := range root.Get("dependencies").Items() {
		version := entry.Get("version")
		p := Package{
			Ecosystem:  Helm,
			Name:       entry.Get("name").Text(),
			Repository: strings.TrimRight(entry.Get("repository").Text(), "/"),
			Line:       int(cmp.Or(version, entry).Line),
		}
		switch {
		case p.Name == "":
			return File{}, errorAt(name, p.Line, "a dependency has no name")
		case p.Repository == "" || strings.HasPrefix(p.Repository, "file:"):
			local := localPackage(Helm, p.Name, cmp.Or(strings.TrimPrefix(p.Repository, "file://"), "charts/"+p.Name))
			p.Form, p.Spec, p.Version = local.Form, local.Spec, version.Text()
		case strings.HasSuffix(name, ".lock") && version.Text() != "":
			p.Spec = version.Text() // Helm takes "1.2" for a version, where a manifest would mean a range.
		default:
			p.Form, p.Spec = semverForm(version.Text())
		}
		file.Packages = append(file.Packages, p)
		// One chart may be there under several aliases, and one of them can move between two versions that the others keep.
		file.addScoped(cmp.Or(entry.Get("alias").Text(), p.Name), p)
	}
	return file, nil
}
