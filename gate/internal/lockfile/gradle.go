package lockfile

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// A build script is a program, so these know only the usual ways to write a dependency and its version.
var (
	// "com.pulumi:aws:6.1.0" in a script, and com.pulumi:aws:6.1.0=runtimeClasspath in a lock.
	gradleCoordinates = lazyregexp.New(`(?:^|["'])([\w.-]+):([\w.-]+):((?:\$\{[^}]*\}|[^"':@=])+)["':@=]`)
	// group: 'com.pulumi', name: 'aws', version: '6.1.0', in Groovy or Kotlin.
	gradleNamedParts = lazyregexp.New(`group\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["']\s*,\s*version\s*[:=]\s*(?:["']([^"']+)["']|([\w.]+))`)
	// awsVersion = "6.1.0", val awsVersion by extra("6.1.0"), extra["awsVersion"] = "6.1.0" and [aws: '6.1.0'].
	gradleVariable = lazyregexp.New(`(\w+)(?:["']\])?(?:\s*:\s*String)?\s*(?:[=:]|by\s+extra\()\s*["'](\d[^"']*)["']`)
	// ${property("awsVersion")} is another way to write ${awsVersion}.
	gradleProperty = lazyregexp.New(`\$\{[\w.]*(?:[pP]roperty\(|extra\[)["']([\w.-]+)["'][)\]]\}`)
	gradleApply    = lazyregexp.New(`apply\s*\(?\s*from\s*[:=]\s*["']([^"'$:]+)["']`)
	gradleComment  = lazyregexp.New(`^\s*(//|#|/?\*)|\s//`)
)

// parseGradleScript reads a build script in Groovy or Kotlin, and also gradle.lockfile.
func parseGradleScript(name string, data []byte) (File, error) {
	var file File
	for i, line := range strings.Split(string(data), "\n") {
		if at := gradleComment().FindStringIndex(line); at != nil {
			line = line[:at[0]]
		}
		line = gradleProperty().ReplaceAllString(line, "$${$1}")
		for _, m := range gradleCoordinates().FindAllStringSubmatch(line, -1) {
			file.Packages = append(file.Packages, bracketPackage(Maven, m[1]+":"+m[2], m[3], i+1))
		}
		if m := gradleNamedParts().FindStringSubmatch(line); m != nil {
			file.Packages = append(file.Packages, bracketPackage(Maven, m[1]+":"+m[2], cmp.Or(m[3], "${"+m[4]+"}"), i+1))
			continue
		}
		for _, m := range gradleVariable().FindAllStringSubmatch(line, -1) {
			file.set(m[1], Variable{m[2], name, i + 1})
		}
		if m := gradleApply().FindStringSubmatch(line); m != nil {
			file.Includes = append(file.Includes, path.Join(path.Dir(name), m[1]))
		}
	}
	if path.Ext(name) != ".lockfile" {
		file.Includes = append(file.Includes, inFoldersAbove(name, "gradle.properties", "build.gradle", "build.gradle.kts")...)
	}
	return file, nil
}

func parseGradleProperties(name string, data []byte) (File, error) {
	var file File
	for i, line := range strings.Split(string(data), "\n") {
		if at := strings.IndexAny(line, "=:"); at > 0 {
			file.set(strings.TrimSpace(line[:at]), Variable{strings.TrimSpace(line[at+1:]), name, i + 1})
		}
	}
	return file, nil
}

// parseGradleCatalog reads a version catalog, such as gradle/libs.versions.toml.
func parseGradleCatalog(name string, data []byte) (File, error) {
	root, err := parseTOML(name, data)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, library := range root.get("libraries").list() {
		if parts := strings.Split(library.text(), ":"); len(parts) == 3 {
			file.Packages = append(file.Packages, bracketPackage(Maven, parts[0]+":"+parts[1], parts[2], library.line))
			continue
		}
		version := library.get("version")
		if ref := version.get("ref"); ref != nil {
			version = root.get("versions").get(ref.text())
		}
		if version = cmp.Or(version.get("prefer"), version.get("strictly"), version.get("require"), version); version != nil {
			pkg := cmp.Or(library.get("module").text(), library.get("group").text()+":"+library.get("name").text())
			file.Packages = append(file.Packages, bracketPackage(Maven, pkg, version.text(), version.line))
		}
	}
	return file, nil
}
