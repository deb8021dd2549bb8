package gosdk

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// file is what one source declares. The names in it are linked later.
type file struct {
	// name is the path below the SDK's root, and folder that of its package, which is "" at the root.
	name, folder string
	display      string
	generated    bool
	// imports holds the import paths by the names under which the file knows them.
	imports map[string]string

	types []*declaration
	kinds []*kind
	// defaults holds what the method Defaults of a struct assigns, by the name of the struct.
	defaults map[string]*assignments
	// variants gives, for a struct such as RuleArgs whose fields are inputs, the struct that it stands for.
	variants map[string]string
	// registered lists the resources that an init.go claims for its package.
	registered []registration
}

type registration struct {
	token string
	line  int
}

func (f *file) errorf(line int, format string, args ...any) error {
	return &document.Error{File: f.display, Line: line, Err: fmt.Errorf(format, args...)}
}

// fileReader turns the syntax tree of an outline into a file.
type fileReader struct {
	*file
	outline   *outline
	positions *token.File
	// docs lets equal comments share their text: an SDK says most things about a resource twice.
	docs   map[string]comment
	buffer []byte
}

func readFile(o *outline, name, display string, data []byte) (*file, error) {
	f := &file{name: name, folder: strings.TrimPrefix(path.Dir(name), "."), display: display}
	source, err := textenc.Decode(data)
	if err != nil {
		return nil, f.errorf(0, "%w", err)
	}
	defer func() { o.source = nil }()
	r := &fileReader{file: f, outline: o, docs: map[string]comment{}}

	var tree *ast.File
	if f.generated = isGenerated(source); f.generated {
		o.reduce(source)
		tree, err = r.parse()
	}
	// Only the whole file can tell where a fault lies, and whether it is one.
	if !f.generated || err != nil {
		o.whole(source)
		tree, err = r.parse()
	}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, f.errorf(r.positions.PositionFor(r.positions.Pos(list[0].Pos.Offset), false).Line, "invalid Go: %s", list[0].Msg)
	} else if err != nil {
		return nil, f.errorf(0, "%w", err)
	}
	r.read(tree)
	return f, nil
}

func (r *fileReader) parse() (*ast.File, error) {
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, "", r.outline.text, parser.SkipObjectResolution)
	r.positions = positions.File(1)
	return tree, err
}

func (r *fileReader) read(tree *ast.File) {
	// The generator forgets this import in a file whose only use of it is an asset or an archive.
	r.imports = map[string]string{"pulumi": "github.com/pulumi/pulumi/sdk/v3/go/pulumi"}
	for _, spec := range tree.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
		if spec.Name != nil {
			r.imports[spec.Name.Name] = importPath
		} else {
			r.imports[strings.ReplaceAll(path.Base(importPath), "-", "")] = importPath
		}
	}
	for _, declaration := range tree.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			r.function(d)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.TypeSpec:
					r.typeSpec(s)
				case *ast.ValueSpec:
					r.enumMember(s)
				}
			}
		}
	}
}

func (r *fileReader) lineAt(pos token.Pos) line {
	return r.outline.lines[r.positions.PositionFor(pos, false).Line-1]
}

func (r *fileReader) location(pos token.Pos) model.Location {
	return model.Location{File: r.display, Line: int(r.lineAt(pos).number)}
}

// comment is what the comment above a declaration says.
type comment struct {
	doc        string
	deprecated *model.Deprecation
}

// commentAbove reads the comment above a line. The generator writes a deprecation as its last paragraph.
func (r *fileReader) commentAbove(l line) comment {
	if l.docStart == l.docEnd {
		return comment{}
	}
	raw := r.outline.source[l.docStart:l.docEnd]
	const longestShared = 2000 // Longer comments hold examples, and do not come twice.
	if c, ok := r.docs[string(raw[:min(len(raw), longestShared+1)])]; ok {
		return c
	}
	text := r.buffer[:0]
	text = append(text, "\n\n"...)
	for commentLine := range bytes.Lines(raw) {
		_, content, _ := bytes.Cut(commentLine, []byte("//"))
		text = append(append(text, bytes.TrimRight(bytes.TrimPrefix(content, []byte(" ")), "\r\n")...), '\n')
	}
	r.buffer = text

	var c comment
	const marker = "\n\nDeprecated: "
	if i := bytes.LastIndex(text, []byte(marker)); i >= 0 {
		c.deprecated = &model.Deprecation{Message: string(bytes.TrimSpace(text[i+len(marker):]))}
		text = text[:i]
	}
	c.doc = string(pulumi.Prose(text))
	if len(raw) <= longestShared {
		r.docs[string(raw)] = c
	}
	return c
}
