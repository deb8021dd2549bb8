// Package terminal renders a report as text, for a terminal or a log.
package terminal

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// Options say what the terminal can show.
type Options struct {
	Color bool
	// Width, if positive, is the column at which text wraps.
	Width int
}

// Blocks writes nodes that have no title above them.
func Blocks(nodes []*outline.Node, opts Options) ([]byte, error) {
	t := &writer{opts: opts}
	t.blocks(nodes, 0)
	return t.out.Bytes(), t.err
}

// writer sets an outline for a terminal or a log.
type writer struct {
	out  bytes.Buffer
	opts Options
	// gap says that the next item needs a blank line above it.
	gap bool
	err error
}

// Render writes a report as text.
func Render(doc *view.Report, opts Options) ([]byte, error) {
	root := outline.Layout{Terminal: true}.Build(doc)
	t := &writer{opts: opts}
	t.line(emphasized(root.Text), 0, 0)
	t.gap = true
	t.blocks(root.Children, 0)
	return plaintext.Defuse(t.out.Bytes()), t.err
}

func (t *writer) blocks(nodes []*outline.Node, indent int) {
	for i, n := range nodes {
		// What comes first under a heading stands right beneath it.
		if t.gap || n.Kind != outline.ItemNode && i > 0 {
			t.out.WriteByte('\n')
		}
		t.gap = false
		switch n.Kind {
		case outline.TableNode:
			t.table(n, indent)
			continue
		case outline.HeadingNode:
			t.line(emphasized(n.Text), indent, 0)
		case outline.ParagraphNode:
			t.line(n.Text, indent, 0)
		default:
			t.line(n.Text, indent, 4)
		}
		t.blocks(n.Children, indent+2)
	}
}

func emphasized(p phrase.Phrase) phrase.Phrase {
	return lists.Map(p, func(s phrase.Span) phrase.Span {
		s.Tone = max(s.Tone, phrase.ToneStrong)
		return s
	})
}

// line writes a phrase. If it has to wrap, the lines after the first hang by so many more columns.
func (t *writer) line(p phrase.Phrase, indent, hang int) {
	t.pad(indent)
	if t.opts.Width <= 0 {
		t.out.WriteString(t.inline(p))
		t.out.WriteByte('\n')
		return
	}
	column := indent
	for i, word := range splitWords(p) {
		width := utf8.RuneCountInString(word.String())
		switch {
		case i == 0:
		case column+1+width > t.opts.Width:
			t.out.WriteByte('\n')
			column = indent + hang
			t.pad(column)
		default:
			t.out.WriteByte(' ')
			column++
		}
		t.out.WriteString(t.inline(word))
		column += width
	}
	t.out.WriteByte('\n')
}

func (t *writer) pad(n int) {
	for range n {
		t.out.WriteByte(' ')
	}
}

// splitWords cuts a phrase at the spaces where a line may end. Names and values have none.
func splitWords(p phrase.Phrase) []phrase.Phrase {
	all := []phrase.Phrase{nil}
	for _, s := range p {
		pieces := []string{s.Text}
		if s.Role == phrase.RoleWords || s.Role >= phrase.RoleQuoted {
			opening, closing := s.Role.Delimiters()
			pieces = strings.Split(opening+s.Text+closing, " ")
			s = phrase.Span{Tone: color(s)}
		}
		for i, piece := range pieces {
			if i > 0 {
				all = append(all, nil)
			}
			if s.Text = piece; piece != "" {
				all[len(all)-1] = append(all[len(all)-1], s)
			}
		}
	}
	return all
}

func color(s phrase.Span) phrase.Tone {
	switch s.Role {
	case phrase.RoleDeleted:
		return phrase.ToneDeleted
	case phrase.RoleInserted:
		return phrase.ToneInserted
	case phrase.RoleSubject:
		return max(s.Tone, phrase.ToneSubject)
	default:
		return s.Tone
	}
}

// escapes are the parameters of the terminal escape for each tone.
var escapes = [...]string{
	phrase.ToneSubject: "36", phrase.ToneDeleted: "31", phrase.ToneInserted: "32",
	phrase.ToneStrong: "1", phrase.ToneGood: "1;32", phrase.ToneCaution: "1;33", phrase.ToneBad: "1;31",
}

func (t *writer) inline(p phrase.Phrase) string {
	if !t.opts.Color {
		return p.String()
	}
	var b strings.Builder
	for i, s := range p {
		if color(s) == phrase.ToneNone {
			b.WriteString(p[i : i+1].String())
		} else {
			b.WriteString("\x1b[" + escapes[color(s)] + "m" + p[i:i+1].String() + "\x1b[0m")
		}
	}
	return b.String()
}

func (t *writer) table(n *outline.Node, indent int) {
	var drawn bytes.Buffer
	// Left to itself the library rewrites headings, wraps cells, and measures by the locale.
	grid := tablewriter.NewTable(&drawn, tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithEastAsian(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignment(tw.AlignLeft),
		tablewriter.WithRowAlignmentConfig(tw.CellAlignment{PerColumn: lists.Map(n.NumericColumns(), func(numeric bool) tw.Align {
			if numeric {
				return tw.AlignRight
			}
			return tw.AlignLeft
		})}))
	cells := func(row *outline.Node) []string {
		// The library must measure a cell as it will be printed.
		return lists.Map(row.Cells, func(p phrase.Phrase) string { return string(plaintext.DefuseInline([]byte(t.inline(p)), " [")) })
	}
	grid.Header(cells(n))
	t.err = errors.Join(t.err, grid.Bulk(lists.Map(n.Children, cells)), grid.Render())
	for line := range bytes.Lines(drawn.Bytes()) {
		t.pad(indent)
		t.out.Write(line)
	}
}
