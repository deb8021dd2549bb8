package usage

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/data"
	"github.com/schemadiff/schemadiff/gate/internal/usage/python"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/typescript"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/scan/jsscan"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/internal/userfile"
)

type language uint8

const (
	unread language = iota
	pythonSource
	typeScriptSource
	javaScriptSource
	yamlData
	jsonData
	// otherSource is a language that Pulumi supports and we do not read.
	otherSource
)

func languageOf(name string) language {
	switch strings.ToLower(path.Ext(name)) {
	case ".py":
		return pythonSource
	case ".ts", ".mts", ".cts":
		return typeScriptSource
	case ".js", ".mjs", ".cjs", ".jsx", ".tsx":
		return javaScriptSource
	case ".yaml", ".yml":
		return yamlData
	case ".json":
		return jsonData
	case ".go", ".cs", ".fs", ".vb", ".java", ".kt", ".scala":
		return otherSource
	}
	return unread
}

// content is what was read of one file.
type content struct {
	// counts says that it is a file of a sort that we read.
	counts    bool
	program   *syntax.File
	documents []use.Document
	// runtime is the language that a Pulumi project file states.
	runtime string
}

func readFile(name string) ([]byte, error) {
	data, err := userfile.Read(name)
	if err != nil {
		return nil, err
	}
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return text, nil
}

func readStream(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit.Download.Max+1))
	if err = errors.Join(err, limit.Download.Check(int64(len(data)))); err != nil {
		return nil, err
	}
	return textenc.Decode(data)
}

func (s source) read(stdin io.Reader) (content, error) {
	var text []byte
	var err error
	if s.path == "" {
		if text, err = readStream(stdin); err != nil {
			return content{}, fmt.Errorf("%s: %w", s.name, err)
		}
	} else if text, err = readFile(filepath.FromSlash(s.name)); err != nil {
		return content{}, err
	}

	var body *syntax.Node
	dialect := use.TypeScript
	switch languageOf(s.name) {
	case pythonSource:
		body, err = python.Parse(text)
		dialect = use.Python
	case typeScriptSource:
		body, err = typescript.Parse(text, jsscan.TypeScript)
	case javaScriptSource:
		body, err = typescript.Parse(text, jsscan.JSX)
	case otherSource:
		if s.named || importsPulumi(text) {
			return content{}, unreadLanguage(s.name, path.Ext(s.name))
		}
		return content{}, nil
	default:
		return s.readData(text)
	}
	if parseErr, ok := errors.AsType[*syntax.Error](err); ok {
		return content{}, fmt.Errorf("%s:%d: %w", s.name, parseErr.Line, parseErr.Err)
	}
	return content{counts: true, program: syntax.NewFile(s.name, s.path, dialect, body)}, nil
}

func (s source) readData(text []byte) (content, error) {
	// A folder holds much JSON for other tools, some of it with comments.
	if !s.named && languageOf(s.name) == jsonData && !strings.Contains(strings.ToLower(path.Base(s.name)), "values") &&
		!containsAny(text, `"apiVersion"`, `"urn:pulumi:`) {
		return content{}, nil
	}
	f, err := data.Read(s.name, text, s.named)
	if err != nil {
		return content{}, err
	}
	c := content{counts: len(f.Documents) > 0 || f.Program != nil || f.Runtime != "" || f.Empty, documents: f.Documents, runtime: f.Runtime}
	if f.Program != nil {
		c.program = syntax.NewFile(s.name, s.path, use.PulumiYAML, f.Program)
	}
	return c, nil
}

// importsPulumi reports whether a source in Go, or for .NET or the JVM, is part of a Pulumi program.
func importsPulumi(text []byte) bool {
	return containsAny(text, `/go/pulumi"`, "using Pulumi", "open Pulumi", "Imports Pulumi", "import com.pulumi.")
}

func containsAny(text []byte, needles ...string) bool {
	for _, needle := range needles {
		if bytes.Contains(text, []byte(needle)) {
			return true
		}
	}
	return false
}

func unreadLanguage(name, language string) error {
	return fmt.Errorf("%s: cannot read a program in this language (%s), only in Python, TypeScript, JavaScript and YAML; "+
		"pass a file written by `pulumi stack export` instead", name, language)
}
