package lockfile

import (
	"io/fs"
	"iter"
	"net/url"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// NormalizePython returns the one spelling of a Python package's name: lower case, each run of "-_." a hyphen.
func NormalizePython(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	return strings.Join(words, "-")
}

func parseRequirements(name string, data []byte) (File, error) {
	var file File
	for number, line := range logicalLines(string(data)) {
		if strings.HasPrefix(line, "-") {
			switch option, value := splitOption(line); option {
			case "-r", "--requirement", "-c", "--constraint":
				included := path.Join(path.Dir(name), pathIn(value))
				if strings.Contains(value, "://") || path.IsAbs(value) || !fs.ValidPath(included) {
					file.Remote = append(file.Remote, Package{Ecosystem: PyPI, Form: Elsewhere, Spec: value, Line: number})
				} else {
					file.Includes = append(file.Includes, included)
				}
				continue
			case "-e", "--editable":
				if line = value; !strings.ContainsAny(value, `/\:@.`) {
					line = "./" + value // An editable is never a name on an index.
				}
			default:
				continue
			}
		}
		p, ok := parseRequirement(withoutOptions(line))
		if !ok {
			return File{}, errorAt(name, number, "not a requirement")
		}
		if p.Name != "" || p.Form == Local {
			p.Line = number
			file.Packages = append(file.Packages, p)
		}
	}
	file.markSDKs(strings.Fields(coreDependants().FindString(string(data))))
	return file, nil
}

// coreDependants matches the pin of Pulumi's core SDK with the comment "# via acme-cloud" that pip-compile and uv write below it.
var coreDependants = lazyregexp.New(`(?m)^pulumi==.*(?:\n +(?:--hash|#).*)*`)

// logicalLines joins continued lines, drops comments and blank lines, and yields each with the number of its first line.
func logicalLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var joined strings.Builder
		first := 0
		for i, line := range append(strings.Split(text, "\n"), "") {
			if joined.Len() == 0 {
				first = i + 1
			}
			line = strings.TrimRight(line, " \t")
			if strings.HasPrefix(strings.TrimSpace(line), "#") {
				line = ""
			}
			line, continued := strings.CutSuffix(line, `\`)
			joined.WriteString(strings.ReplaceAll(line, "\t", " "))
			if continued {
				continue
			}
			line, _, _ = strings.Cut(joined.String(), " #")
			joined.Reset()
			if line = strings.TrimSpace(line); line != "" && !yield(first, line) {
				return
			}
		}
	}
}

// splitOption separates "-r x", "-rx" and "--requirement=x" into the option and its value. As in a shell, a space in the
// value is quoted or follows a backslash.
func splitOption(line string) (option, value string) {
	end := min(2, len(line))
	if strings.HasPrefix(line, "--") {
		end = strings.IndexAny(line+" ", " =")
	}
	return line[:end], strings.ReplaceAll(strings.Trim(line[end:], ` ="'`), `\ `, " ")
}

// withoutOptions drops what follows a requirement on its line, such as --hash.
func withoutOptions(line string) string {
	line, _, _ = strings.Cut(line, " --")
	return strings.TrimSpace(line)
}

// parseRequirement reads "name[extras] range ; marker", "name @ address", or a path or address alone. The last may
// leave the name empty.
func parseRequirement(text string) (Package, bool) {
	end := 0
	for end < len(text) && (isAlphanumeric(text[end]) || end > 0 && strings.IndexByte("-_.", text[end]) >= 0) {
		end++
	}
	name, rest := text[:end], strings.TrimSpace(text[end:])
	if strings.HasPrefix(rest, "[") {
		var closed bool
		if _, rest, closed = strings.Cut(rest, "]"); !closed {
			return Package{}, false
		}
		rest = strings.TrimSpace(rest)
	}
	constraint, _, _ := strings.Cut(rest, ";")
	switch {
	case name != "" && strings.HasPrefix(rest, "@"):
		return pythonSource(name, strings.TrimSpace(constraint[1:])), true
	case name != "" && constraint == "" && !isArchive(name), name != "" && strings.IndexAny(constraint, "=<>!~(") == 0:
		return pythonPackage(name, constraint), true
	case isArchive(name), strings.ContainsAny(text, `/\`), strings.IndexAny(text, ".$") == 0, strings.HasPrefix(text, "file:"):
		return pythonSource(nameInSource(text), text), true
	}
	return Package{}, false
}

func isArchive(name string) bool {
	return strings.HasSuffix(name, ".whl") || strings.HasSuffix(name, ".tar.gz") || strings.HasSuffix(name, ".zip")
}

// nameInSource finds a package's name in "…#egg=name" or in the name of a wheel or sdist.
func nameInSource(source string) string {
	if _, egg, ok := strings.Cut(source, "egg="); ok {
		return egg[:strings.IndexAny(egg+" ", " &[;=")]
	}
	source = source[:strings.IndexAny(source+"#", "#?;[")]
	base := strings.TrimSpace(source[strings.LastIndexAny(source, `/\`)+1:])
	if isArchive(base) {
		for i := 1; i < len(base)-1; i++ {
			if base[i] == '-' && isDigit(base[i+1]) {
				return base[:i]
			}
		}
	}
	return ""
}

// pythonSource reads a path or an address as pip takes one.
func pythonSource(name, source string) Package {
	at := pathIn(strings.TrimSpace(source[:strings.IndexAny(source+"#", "#[;")]))
	if p := localPackage(PyPI, NormalizePython(name), at); p.Form == Local && !strings.Contains(at, "@") {
		return p
	}
	return pythonRemote(name, source)
}

// pathIn returns the path of a file URL, "my sdk" for "file:my%20sdk", and anything else as it is. PDM and Hatch write
// the project's folder as a variable.
func pathIn(source string) string {
	for _, prefix := range []string{"file:///${PROJECT_ROOT}/", "{root:uri}/", "file:"} {
		if escaped, ok := strings.CutPrefix(source, prefix); ok {
			if at, err := url.PathUnescape(escaped); err == nil {
				return at
			}
			return escaped
		}
	}
	return source
}

func pythonRemote(name, source string) Package {
	return Package{Ecosystem: PyPI, Name: NormalizePython(name), Form: Elsewhere, Spec: source}
}

// pythonPackage reads a PEP 440 specifier. One exact clause pins the version, whatever stands beside it.
func pythonPackage(name, constraint string) Package {
	constraint = strings.Trim(strings.Join(strings.Fields(constraint), ""), "()")
	p := Package{Ecosystem: PyPI, Name: NormalizePython(name), Form: Ranged, Spec: constraint}
	for clause := range strings.SplitSeq(constraint, ",") {
		version := strings.TrimLeft(clause, "=")
		if strings.HasPrefix(clause, "==") && version != "" && !strings.ContainsAny(version, "*$|") {
			p.Form, p.Spec = Pinned, version
		}
	}
	return p
}
