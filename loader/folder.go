package loader

import (
	"context"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// A documentFormat is a format that can share a folder with others.
type documentFormat struct {
	// formats are the values of [model.API.Format] that its reader gives.
	formats []string
	family  string
	read    reader
	// marks matches the text of a file in this format, even one that defines no kind or does not parse.
	marks *regexp.Regexp
}

// folder sorts the files of an input among the formats.
type folder struct {
	in  *input.Input
	api *model.API
	// rest holds the files that no format has taken yet.
	rest []*files.File
}

// readFolder reads an input in the first format that fits, and then what that leaves of it in the others. Whatever is
// still left and could hold an API is unexamined.
func readFolder(ctx context.Context, in *input.Input, readers []reader) (*model.API, error) {
	api, err := read(ctx, in, readers)
	if err != nil || in.Single {
		return api, err
	}
	f := &folder{in: in, api: api, rest: slices.Clone(in.Files)}
	if i := slices.IndexFunc(documentFormats, func(d documentFormat) bool { return slices.Contains(d.formats, api.Format) }); i >= 0 {
		f.take(api, documentFormats[i])
	} else {
		f.takePackage()
	}
	for _, format := range documentFormats {
		// A second API of one family would have nothing to be told from the first by.
		if format.family != api.Family && !slices.ContainsFunc(api.Others, func(o *model.API) bool { return o.Family == format.family }) {
			f.readOther(ctx, format)
		}
	}
	if api.Format == "crd" && api.Others != nil {
		api.Notes = nil // That reader counts as skipped the documents that the others have now read.
	}
	for _, file := range f.rest {
		if why := whyUnplaced(in, file); why != "" {
			f.leave(file, why)
		}
	}
	return api, ctx.Err()
}

// take gives a format the files that it read, those that it referred to, and those that bear its marks.
func (f *folder) take(api *model.API, format documentFormat) {
	defining := definingFiles(api)
	f.rest = slices.DeleteFunc(f.rest, func(file *files.File) bool {
		if f.in.Referenced(file) && api.Family != schemaFamily {
			f.api.Parts = append(f.api.Parts, file.Path)
		}
		// Every schema defines a kind or is referred to, and documents of any format use the words that mark one.
		isMarked := func() bool {
			return (api.Family != schemaFamily || api.Kinds == nil) && kube.IsDataFile(file) && holds(file, format.marks)
		}
		return defining[file.Display] || f.in.Referenced(file) || isMarked()
	})
}

// takePackage gives an SDK or a chart all its files. It leaves some only if the package lies in a folder of the input,
// with other things beside it.
func (f *folder) takePackage() {
	top := func(file *files.File) string {
		if folder, _, ok := strings.Cut(file.Path, "/"); ok {
			return folder
		}
		return "."
	}
	isRoot := slices.ContainsFunc([]string{"Chart.yaml", "package.json", "go.mod", "pyproject.toml", "setup.py"},
		func(manifest string) bool { return f.in.Lookup(manifest) != nil })
	if isRoot || f.in.Folder == "" {
		f.rest = nil
		return
	}
	defining, own := definingFiles(f.api), map[string]bool{}
	for _, file := range f.rest {
		own[top(file)] = own[top(file)] || defining[file.Display]
	}
	f.rest = slices.DeleteFunc(f.rest, func(file *files.File) bool { return own["."] || own[top(file)] })
}

func definingFiles(api *model.API) map[string]bool {
	defining := map[string]bool{}
	for _, kind := range api.Kinds {
		defining[kind.Location.File] = true
	}
	return defining
}

// readOther reads the remaining documents in one more format. If that fails they are unexamined: the user may have
// meant only the first format, and a stray file should not keep that from being compared.
func (f *folder) readOther(ctx context.Context, format documentFormat) {
	documents := slices.DeleteFunc(slices.Clone(f.rest), func(file *files.File) bool {
		if !kube.IsDataFile(file) {
			return true
		}
		_, err := f.in.Documents(file)
		return err != nil && !holds(file, format.marks)
	})
	if len(documents) == 0 {
		return
	}
	other, err := read(ctx, f.in.Only(documents), []reader{format.read})
	switch {
	case errors.Is(err, input.ErrNoAPI):
		return
	case err != nil:
		other = &model.API{Family: format.family}
		for _, file := range documents {
			if holds(file, format.marks) {
				f.leave(file, "The documents of its format could not be read. Compare it on its own to see why.")
			}
		}
	}
	f.take(other, format)
	f.api.Unexamined, other.Unexamined = append(f.api.Unexamined, other.Unexamined...), nil
	f.api.Others = append(f.api.Others, other)
}

// leave lists a file as unexamined, under a name that it has in both releases.
func (f *folder) leave(file *files.File, why string) {
	what := file.Path
	// An archive's one top folder has the version in its name.
	if top, rest, ok := strings.Cut(what, "/"); ok && f.in.Folder == "" && len(f.in.Under(top)) == len(f.in.Files) {
		what = rest
	}
	f.api.Unexamined = append(f.api.Unexamined, model.Unexamined{What: path.Clean(what), File: file.Display, Why: why, Digest: digest(f.in, file)})
}
