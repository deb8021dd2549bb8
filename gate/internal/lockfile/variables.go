package lockfile

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Variable is a property of a Maven, Gradle or MSBuild project.
type Variable struct {
	Value string
	// File and Line say where it is set.
	File string
	Line int
}

func (f *File) set(name string, v Variable) {
	if f.Variables == nil {
		f.Variables = map[string]Variable{}
	}
	f.Variables[name] = v
}

// reference matches "$(Name)" in MSBuild, "${name}" in Maven and Gradle, and "$name" in Gradle.
var reference = lazyregexp.New(`\$(?:\(([\w.-]+)\)|\{([\w.-]+)\}|(\w+(?:\.[A-Za-z]\w*)*))`)

// Expand fills the variables into a package's version from a file and those that it includes, the nearest first. It also
// returns the last variable that it used, which is where someone wrote the version, or nil. A version whose variable is
// set nowhere stays a range.
func Expand(p Package, files []*File) (Package, *Variable) {
	if p.Ecosystem != NuGet && p.Ecosystem != Maven {
		return p, nil
	}
	// Variables may refer to each other, even in a circle.
	const maxReferences = 16
	var origin *Variable
	spec := p.Spec
	for range maxReferences {
		match := reference().FindStringSubmatch(spec)
		if match == nil {
			break
		}
		v, ok := lookup(strings.Join(match[1:], ""), p.Ecosystem, files)
		if !ok {
			break
		}
		spec, origin = strings.Replace(spec, match[0], v.Value, 1), &v
	}
	p.Form, p.Spec = bracketForm(spec)
	return p, origin
}

func lookup(name string, ecosystem Ecosystem, files []*File) (Variable, bool) {
	if ecosystem == NuGet {
		name = strings.ToLower(name)
	}
	// Gradle reaches one variable as "versions.aws", "rootProject.ext.aws" and "aws".
	for _, name := range []string{name, name[strings.LastIndexByte(name, '.')+1:]} {
		for _, f := range files {
			if v, ok := f.Variables[name]; ok {
				return v, true
			}
		}
	}
	return Variable{}, false
}

var plainVersion = lazyregexp.New(`^\d+(\.\d+)*(-[\w.-]+)?(\+[\w.-]+)?$`)

// bracketForm tells a version from a range as NuGet, Maven and Gradle write them. "1.2.0" and "[1.2.0]" both get that
// release, "[1.2,2)", "1.*" and "1.+" are ranges, and Gradle's "!!" only insists.
func bracketForm(spec string) (Form, string) {
	spec = strings.TrimSuffix(strings.TrimSpace(spec), "!!")
	version := strings.TrimSuffix(strings.TrimPrefix(spec, "["), "]")
	if !plainVersion().MatchString(version) {
		return Ranged, spec
	}
	for !strings.ContainsAny(version, "-+") && strings.Count(version, ".") < 2 {
		version += ".0"
	}
	return Pinned, version
}

// bracketPackage is a package of NuGet or Maven.
func bracketPackage(ecosystem Ecosystem, name, spec string, line int) Package {
	p := Package{Ecosystem: ecosystem, Name: name, Line: line}
	p.Form, p.Spec = bracketForm(spec)
	return p
}
