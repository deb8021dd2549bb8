// Package files gives the readers of a GitOps repository its files, each parsed once, whether they lie on disk or in a
// commit.
package files

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Source is where the files come from. Names are slash-separated and clean.
type Source interface {
	// Read returns a file's bytes. A source refuses a name that leads out of its repository.
	Read(name string) ([]byte, error)
	// Below returns, sorted, the files at any depth of a folder, and nothing for any other name.
	Below(dir string) []string
	// Root returns the top folder of the repository that holds a file.
	Root(name string) string
}

// Set is a source with its files parsed. It is not safe for concurrent use.
type Set struct {
	Source
	// Keep, if set, picks the files of objects that are worth parsing. See [Set.Objects].
	Keep func(text []byte) bool
	// Other, if set, is another state of the same repository. A file that is the same there is not parsed again.
	Other *Set

	read map[string]*file
}

type file struct {
	data    []byte
	readErr error

	// kept is what Keep said of the file, once it is weighed.
	weighed, kept bool

	parsed   bool
	docs     []*tree.Value
	parseErr error
}

// Add gives the set a file that is parsed already.
func (s *Set) Add(name string, data []byte, docs []*tree.Value) {
	s.store(name, &file{data: data, parsed: true, docs: docs})
}

func (s *Set) store(name string, f *file) {
	if s.read == nil {
		s.read = map[string]*file{}
	}
	s.read[name] = f
}

func (s *Set) file(name string) *file {
	if f := s.read[name]; f != nil {
		return f
	}
	f := &file{}
	f.data, f.readErr = s.Read(name)
	if s.Other != nil && f.readErr == nil {
		if same := s.Other.read[name]; same != nil && same.readErr == nil && bytes.Equal(same.data, f.data) {
			f = same
		}
	}
	s.store(name, f)
	return f
}

// Bytes returns a file as it is.
func (s *Set) Bytes(name string) ([]byte, error) {
	f := s.file(name)
	return f.data, f.readErr
}

// Text returns a file in UTF-8.
func (s *Set) Text(name string) ([]byte, error) {
	data, err := s.Bytes(name)
	if err != nil {
		return nil, err
	}
	return textenc.Decode(data)
}

// Exists reports whether a file can be read.
func (s *Set) Exists(name string) bool { return s.file(name).readErr == nil }

// Docs returns the documents of a file.
func (s *Set) Docs(name string) ([]*tree.Value, error) {
	f := s.file(name)
	if f.readErr != nil {
		return nil, f.readErr
	}
	if !f.parsed {
		f.docs, f.parseErr = Parse(name, f.data)
		f.parsed = true
	}
	return f.docs, f.parseErr
}

// First returns the first document of a file, or nil if it has none or cannot be read.
func (s *Set) First(name string) *tree.Value {
	if docs, _ := s.Docs(name); len(docs) > 0 {
		return docs[0]
	}
	return nil
}

// Objects is [Set.Docs] for a file that is read for the objects in it. It returns nothing for one that Keep turns down.
func (s *Set) Objects(name string) ([]*tree.Value, error) {
	if s.Keep != nil {
		f := s.file(name)
		if !f.weighed {
			text, err := s.Text(name)
			f.weighed, f.kept = true, err != nil || s.Keep(text)
		}
		if !f.kept {
			return nil, nil
		}
	}
	return s.Docs(name)
}

// Parse reads a file as YAML, or as a template of YAML if its name or its content says so.
func Parse(name string, data []byte) ([]*tree.Value, error) {
	text, _ := textenc.Decode(data) // Either parser says what is wrong with a file that is no text.
	hasActions := tree.HasActions(string(text))
	if hasActions && IsTemplate(name) {
		return tree.ParseTemplate(name, data)
	}
	docs, err := tree.Parse(name, data)
	if err != nil && hasActions && path.Ext(name) != ".json" {
		return tree.ParseTemplate(name, data)
	}
	return docs, err
}

var templateSuffixes = []string{
	".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".template", ".tftpl", ".envsubst", ".mustache", ".hbs", ".erb", ".in",
}

// HasTemplateSuffix reports whether a name ends as that of a template does.
func HasTemplateSuffix(name string) bool {
	return slices.Contains(templateSuffixes, strings.ToLower(path.Ext(name)))
}

// IsTemplate reports whether a file's name or folder says that braces in it are template actions.
func IsTemplate(name string) bool {
	return HasTemplateSuffix(name) || strings.Contains("/"+name, "/templates/")
}

var yamlName = lazyregexp.New(`(?i)\.ya?ml(\.[a-z0-9]+)?$`)

// IsYAML reports whether a name is that of a YAML file, or of a template of one.
func IsYAML(name string) bool {
	match := yamlName().FindStringSubmatch(name)
	return match != nil && (match[1] == "" || HasTemplateSuffix(name)) || path.Ext(name) == ".gotmpl" || path.Base(name) == "Kustomization"
}

// Glob returns the files that a pattern matches, in which * stands for part of one name and ** for any folders.
func (s *Set) Glob(pattern string) []string {
	wildcard := strings.IndexAny(pattern, "*?[")
	if wildcard < 0 {
		return []string{pattern}
	}
	return slices.DeleteFunc(slices.Clone(s.Below(path.Dir(pattern[:wildcard]+"x"))), func(name string) bool { return !Match(pattern, name) })
}

// Match reports whether a name matches a pattern of [Set.Glob].
func Match(pattern, name string) bool {
	head, tail, deep := strings.Cut(pattern, "**")
	if !deep {
		ok, _ := path.Match(pattern, name)
		return ok
	}
	// What lies before the first ** and after the last is matched, each against as many parts of the name as it has.
	parts := strings.Split(name, "/")
	if last := strings.LastIndex(tail, "**"); last >= 0 {
		tail = tail[last+2:]
	}
	if rest, whole := strings.CutPrefix(strings.TrimLeft(tail, "*"), "/"); whole {
		tail = rest
	} else {
		tail = "*" + strings.TrimLeft(tail, "*")
	}
	before, after := strings.Count(head, "/"), strings.Count(tail, "/")+1
	return before+after <= len(parts) &&
		Match(head+"*", strings.Join(parts[:before+1], "/")) && Match(tail, strings.Join(parts[len(parts)-after:], "/"))
}
