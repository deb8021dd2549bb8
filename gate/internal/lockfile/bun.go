package lockfile

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// trailingComma matches a comma before a closing bracket, and also whole strings, so that none is found within one.
var trailingComma = lazyregexp.New(`"(?:[^"\\\n]|\\.)*"|,\s*[}\]]`)

// parseBunLock reads JSON with trailing commas, in which a package is ["name@version", "address", …] under the path at
// which it is installed.
func parseBunLock(name string, data []byte) (File, error) {
	root, err := parseMapping(name, trailingComma().ReplaceAllFunc(data, func(match []byte) []byte {
		if match[0] == ',' {
			return match[1:]
		}
		return match
	}))
	if err != nil {
		return File{}, err
	}
	if root.Get("lockfileVersion") == nil {
		return File{}, errorAt(name, 0, `not a lockfile: it has no "lockfileVersion"`)
	}
	var file File
	installed := map[string]Package{}
	for place, entry := range root.Get("packages").Pairs() {
		pkg, spec := splitDescriptor(entry.At(0).Text())
		line := int(cmp.Or(entry.At(0), entry).Line)
		if pkg == "" {
			return File{}, errorAt(name, line, "a package has no name")
		}
		if folder, ok := strings.CutPrefix(spec, "workspace:"); ok {
			spec = "link:" + folder
		}
		p := nodePackage(pkg, spec, line)
		switch {
		case p.Form == Pinned:
			p = lockedNodePackage(pkg, spec, entry.At(1).Text(), line)
		case p.Form != Local && !strings.Contains(spec, ":") && strings.HasSuffix(spec, "gz"):
			p = nodePackage(pkg, "file:"+spec, line)
		}
		p.MayBeSDK = needsNodeCore(entry.At(1)) || needsNodeCore(entry.At(2))
		installed[place], file.Packages = p, append(file.Packages, p)
	}
	for folder, workspace := range root.Get("workspaces").Pairs() {
		for dependency := range dependenciesOf(workspace) {
			if p := cmp.Or(installed[workspace.Get("name").Text()+"/"+dependency], installed[dependency]); p.Name != "" {
				file.addScoped(folder+" "+dependency, p)
			}
		}
	}
	return file, nil
}
