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
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/internal/userfile"
)

// content is what was read of one file.
type content struct {
	// counts says that it is a file of a sort that we read.
	counts bool
	// putOff says that it is a source file which nothing so far shows to be a part of a Pulumi program.
	putOff  bool
	program *syntax.File
	data    *data.File
	// runtime is the language that a Pulumi project file states.
	runtime string
	ignores []*use.Ignore
}

// bytes returns the content of a file as it is stored.
func (s source) bytes(stdin io.Reader) ([]byte, error) {
	if s.path != "" {
		return userfile.Read(filepath.FromSlash(s.name))
	}
	raw, err := io.ReadAll(io.LimitReader(stdin, limit.Download.Max+1))
	if err = errors.Join(err, limit.Download.Check(int64(len(raw)))); err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	return raw, nil
}

func (s source) read(stdin io.Reader) (content, error) {
	raw, err := s.bytes(stdin)
	if err != nil {
		return content{}, err
	}
	return s.parse(raw)
}

func (s source) parse(raw []byte) (content, error) {
	file, err := textenc.NewFile(raw)
	if err != nil {
		return content{}, fmt.Errorf("%s: %w", s.name, err)
	}
	switch language := LanguageOf(s.name); {
	case language != nil && language.IsProgram != nil && !s.named && !s.borrowed && !language.IsProgram(file.Text):
		return content{putOff: true}, nil
	case language != nil:
		return s.readProgram(language, file)
	case !isOtherSource(s.name):
		return s.readData(raw, file.Text)
	case s.named || importsPulumi(file.Text):
		return content{}, unreadLanguage(s.name, path.Ext(s.name))
	}
	return content{}, nil
}

func (s source) readProgram(language *syntax.Language, file *textenc.File) (content, error) {
	body, err := language.Parse(s.name, file.Text)
	if parseErr, ok := errors.AsType[*syntax.Error](err); ok {
		return content{}, fmt.Errorf("%s:%d: %w", s.name, parseErr.Line, parseErr.Err)
	}
	ignores, err := findIgnores(s.name, file.Text, body)
	program := syntax.NewFile(s.name, s.path, language, body, file)
	program.Borrowed = s.borrowed
	return content{counts: true, program: program, ignores: ignores}, err
}

func (s source) readData(raw, text []byte) (content, error) {
	// A folder holds much JSON for other tools, some of it with comments.
	if !s.named && extension(s.name) == ".json" && !strings.Contains(strings.ToLower(path.Base(s.name)), "values") &&
		!containsAny(text, `"apiVersion"`, `"urn:pulumi:`) {
		return content{}, nil
	}
	f, err := data.Read(s.name, s.path, raw, text, s.named)
	if err != nil {
		return content{}, err
	}
	c := content{counts: f.Counts, data: f, runtime: f.Runtime}
	if f.Program != nil {
		c.program = syntax.NewFile(s.name, s.path, data.Language, f.Program, nil)
	}
	if c.counts && extension(s.name) != ".json" {
		c.ignores, err = findIgnores(s.name, text, nil)
	}
	return c, err
}

func containsAny(text []byte, needles ...string) bool {
	for _, needle := range needles {
		if bytes.Contains(text, []byte(needle)) {
			return true
		}
	}
	return false
}

// readNeighbors reads the source files that were put off, if they share a folder with a program or its project file.
func readNeighbors(sources []source, contents []content) error {
	hasProgram := map[searchedFolder]bool{}
	for i, c := range contents {
		language := languageOfRuntime(c.runtime)
		if c.program != nil {
			language = c.program.Language
		}
		hasProgram[searchedFolder{language, path.Dir(sources[i].path)}] = true
	}
	for i := range sources {
		if s := &sources[i]; contents[i].putOff && hasProgram[searchedFolder{LanguageOf(s.name), path.Dir(s.path)}] {
			var err error
			s.named = true
			if contents[i], err = s.read(nil); err != nil {
				return err
			}
		}
	}
	return nil
}
