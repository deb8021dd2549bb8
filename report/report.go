// Package report renders comparisons for people and for programs. It decides nothing: every level, verdict and impact
// that it prints is already in the [diff.Result].
//
// The same document gives the same bytes. Text that comes from an input stays text in every format: it cannot become
// markup, a mention, a workflow command or a terminal escape.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/report/internal/ci"
	"github.com/schemadiff/schemadiff/report/internal/html"
	"github.com/schemadiff/schemadiff/report/internal/inertjson"
	"github.com/schemadiff/schemadiff/report/internal/markdown"
	"github.com/schemadiff/schemadiff/report/internal/terminal"
)

// Format is a way to write a report.
type Format string

// The formats.
const (
	// Text is for a terminal or a log.
	Text Format = "text"
	// Markdown is for release notes, a pull-request comment or a step summary.
	Markdown Format = "markdown"
	// JSON is for programs. It holds every change.
	JSON Format = "json"
	// HTML is one self-contained page.
	HTML Format = "html"
	// GitHub is the workflow commands that make annotations, followed by the text report.
	GitHub Format = "github"
	// SARIF is SARIF 2.1.0, for code scanning.
	SARIF Format = "sarif"
	// JUnit is JUnit XML.
	JUnit Format = "junit"
	// GitLab is a GitLab Code Quality report.
	GitLab Format = "gitlab"
)

// Formats returns every format.
func Formats() []Format { return []Format{Text, Markdown, JSON, HTML, GitHub, SARIF, JUnit, GitLab} }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *Format) UnmarshalText(text []byte) error {
	if !slices.Contains(Formats(), Format(text)) {
		return unknownFormat(Format(text), Formats())
	}
	*f = Format(text)
	return nil
}

func unknownFormat(f Format, known []Format) error {
	names := make([]string, len(known))
	for i, k := range known {
		names[i] = string(k)
	}
	last := len(names) - 1
	return fmt.Errorf("unknown format %q: use %s or %s", f, strings.Join(names[:last], ", "), names[last])
}

// Docs says which edits to docstrings a report lists. The zero value means [DocsNotable].
type Docs string

// The choices of docstring edits.
const (
	// DocsNotable lists the edits that say something about the API, and counts the rest. JSON holds them all.
	DocsNotable Docs = "notable"
	// DocsAll lists every edit, with its word diff.
	DocsAll Docs = "all"
	// DocsNone lists only the edits that fail the gate.
	DocsNone Docs = "none"
)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Docs) UnmarshalText(text []byte) error {
	if !slices.Contains([]Docs{DocsNotable, DocsAll, DocsNone}, Docs(text)) {
		return fmt.Errorf("unknown choice of docstring edits %q: use notable, all or none", text)
	}
	*d = Docs(text)
	return nil
}

// Options adjust a report. The zero value is ready to use.
type Options struct {
	Docs Docs
	// MaxBytes, if positive, shortens Markdown to that size from its least important end.
	MaxBytes int
	// Embedded makes Markdown fit a page that has its own title, such as a release or a changelog. It leaves out the
	// title and what is meant for whoever runs the command: notes, hints about flags, the next version number, and
	// that the gate passed.
	Embedded bool
	// Color adds terminal colours to text.
	Color bool
	// Width, if positive, is the column at which text wraps. A name is never split.
	Width int
	// Source is the file that the CI formats point at for a change with no place of its own, such as the new archive.
	Source string
	// ToolVersion is the version of the program, for the formats that record it.
	ToolVersion string
}

// Write renders a document. It writes nothing if the document or the format is invalid.
func Write(w io.Writer, format Format, doc *Document, opts Options) error {
	if err := doc.validate(); err != nil {
		return err
	}
	if format == JSON {
		return inertjson.Write(w, published(doc, opts))
	}
	opts.Embedded = opts.Embedded && format == Markdown
	out, err := render(format, doc, opts)
	if err != nil || len(out) == 0 {
		return err
	}
	_, err = w.Write(out)
	return err
}

// render makes the reports that are laid out as a whole.
func render(format Format, doc *Document, opts Options) ([]byte, error) {
	host := ci.Options{Source: opts.Source, ToolVersion: opts.ToolVersion}
	switch format {
	case Text:
		return terminal.Render(doc.view(opts), opts.terminal())
	case Markdown:
		return markdown.Render(doc.view(opts), markdown.Options{Embedded: opts.Embedded, MaxBytes: opts.MaxBytes}), nil
	case HTML:
		return html.Render(doc.view(opts)), nil
	case GitHub:
		return ci.GitHub(doc.view(opts), host, opts.terminal())
	case SARIF:
		return ci.SARIF(doc.view(opts), host)
	case JUnit:
		return ci.JUnit(doc.view(opts))
	case GitLab:
		return ci.GitLab(doc.view(opts), host)
	default:
		return nil, unknownFormat(format, Formats())
	}
}

func (o Options) terminal() terminal.Options { return terminal.Options{Color: o.Color, Width: o.Width} }
