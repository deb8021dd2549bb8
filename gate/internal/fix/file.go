package fix

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/fix/source"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/model"
)

// file is one of the user's files, read for editing.
type file struct {
	name    string
	content *edit.File
	*layout.Tree
	// program is nil for YAML and JSON.
	program *source.File
	// hasPathOptions says that the text mentions a resource option that names fields. See [round.checkOptions].
	hasPathOptions bool
	// membersByLine remembers [file.membersNear].
	membersByLine map[int][]*layout.Node
}

var (
	errNotPlain = errors.New("the file is no plain YAML, JSON or program")
	// SOPS signs all the values of a file, encrypted or not, and binds each secret to its path.
	errEncrypted = errors.New("SOPS could no longer decrypt the file, so edit it with `sops`")
)

func (r *round) open(name string) (*file, error) {
	if f := r.files[name]; f != nil {
		return f, nil
	}
	content, err := r.Files.Open(name)
	if err != nil {
		return nil, err
	}
	content = cmp.Or(r.pending[name], content)
	f := &file{name: name, content: content, hasPathOptions: pathOption().MatchString(content.Text)}
	if language := usage.LanguageOf(name); language == nil {
		f.Tree, err = layout.ParseDocument(content.Text)
	} else if f.program, err = source.Parse(name, content.Text, language); err == nil {
		f.Tree = f.program.Tree
	}
	if err != nil {
		return nil, errNotPlain
	}
	if slices.ContainsFunc(f.Nodes, func(n *layout.Node) bool { return n.Key == "sops" && n.Get("mac") != nil }) {
		return nil, errEncrypted
	}
	r.files[name] = f
	return f, nil
}

// namesOf returns all the names under which a file was read. A symbolic link gives it a second, and an edit shows in both.
func (r *round) namesOf(name string) []string {
	realPath := func(name string) string {
		if resolved, err := edit.RealPath(name); err == nil {
			return resolved
		}
		return name
	}
	if r.names == nil {
		r.names = map[string][]string{}
		for _, other := range r.Code.Files() {
			path := realPath(other)
			r.names[path] = append(r.names[path], other)
		}
	}
	return r.names[realPath(name)]
}

// parse reads another text as this file is read.
func (f *file) parse(text string) (*layout.Tree, error) {
	if f.program == nil {
		return layout.ParseDocument(text)
	}
	program, err := source.Parse(f.name, text, usage.LanguageOf(f.name))
	if err != nil {
		return nil, err
	}
	return program.Tree, nil
}

// mentioning opens the user's files that hold any of some words. One that cannot be edited is left out: if it had to
// be, the check of the proposal will say so.
func (r *round) mentioning(words ...string) (files []*file) {
	for _, name := range r.Code.Files() {
		content, err := r.Files.Open(name)
		if err != nil || !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(content.Text, word) }) {
			continue
		}
		if f, err := r.open(name); err == nil {
			files = append(files, f)
		}
	}
	return files
}

// isExported reports whether any file takes a name from a module that is not the package, and so perhaps from another
// file of the user's.
func (r *round) isExported(name string) bool {
	if exported, known := r.exports[name]; known {
		return exported
	}
	r.exports[name] = false
	for _, f := range r.mentioning(name) {
		if f.program != nil && f.program.Takes(name, r.fromPackage) {
			r.exports[name] = true
		}
	}
	return r.exports[name]
}

// fromPackage reports whether a dotted name starts with the package of the two releases.
func (r *round) fromPackage(names []string) bool {
	return usage.TargetOf(r.Before, r.After).Has(names[0])
}

// checkOwn returns [layout.ErrShared] unless a value serves the changed field alone.
func (r *round) checkOwn(f *file, value *layout.Node) error {
	if f.program == nil {
		if r.servingOthers == nil {
			r.servingOthers = r.Code.LinesServingOthers(r.Before, r.After)
		}
		if value.Shared || r.servingOthers[f.location(value)] {
			return layout.ErrShared
		}
		return nil
	}
	sinks, complete := f.program.Sinks(value, r.isExported)
	if !complete || slices.ContainsFunc(sinks, func(s source.Sink) bool { return !s.Equal(sinks[0]) }) {
		return errMayBeShared
	}
	return nil
}

var errMayBeShared = errors.New("the value may also be used in another way, or has a declared type")

func (f *file) location(n *layout.Node) model.Location {
	if n.IsMember() {
		return model.Location{File: f.name, Line: f.Line(n.KeyStart)}
	}
	return model.Location{File: f.name, Line: f.Line(n.Start)}
}

// replaceString gives a literal string another text, which needs no escapes, within the quotes that it has.
func (f *file) replaceString(n *layout.Node, text string) (edit.Edit, error) {
	written := f.Text[n.Start:n.End]
	if strings.Count(written, n.Text()) != 1 {
		return edit.Edit{}, errNotFound
	}
	return n.Replace(strings.Replace(written, n.Text(), text, 1)), nil
}
