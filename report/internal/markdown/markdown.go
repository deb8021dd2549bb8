// Package markdown renders a report as Markdown, for release notes, a pull-request comment or a step summary.
package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// A line is one node as Markdown.
type line struct {
	*outline.Node
	text []byte
	// parent is the index of the line that this one makes no sense without, or -1.
	parent int
}

// closingTag ends a collapsed part. Its line has the node closing, and is kept whenever its parent is.
const closingTag = "</details>\n"

var closing = &outline.Node{Kind: outline.ParagraphNode, Rank: outline.RankFrame}

// Options adjust the Markdown.
type Options struct {
	// Embedded leaves out the title.
	Embedded bool
	// MaxBytes, if positive, is the size to which the report is shortened.
	MaxBytes int
}

// Blocks writes nodes that have no title above them. Their headings are of the second level.
func Blocks(nodes []*outline.Node) []byte { return joinLines(appendLines(nil, nodes, -1, 2, 0)) }

// Render writes a report as Markdown.
func Render(doc *view.Report, opts Options) []byte {
	root := outline.Layout{}.Build(doc)
	nodes, level := []*outline.Node{root}, 2
	if opts.Embedded {
		nodes, level = root.Children, 3
	}
	lines := appendLines(nil, nodes, -1, level, 0)
	out := joinLines(lines)
	if opts.MaxBytes > 0 && len(out) > opts.MaxBytes {
		return shorten(lines, opts.MaxBytes)
	}
	return out
}

func appendLines(lines []line, nodes []*outline.Node, parent, level, indent int) []line {
	for _, n := range nodes {
		text := make([]byte, 0, 128)
		childLevel, childIndent := level, indent
		switch n.Kind {
		case outline.HeadingNode:
			text = appendInline(append(text, strings.Repeat("#", level)+" "...), n.Text, false)
			childLevel++
		case outline.ItemNode:
			text = appendBlock(append(append(text, strings.Repeat(" ", indent)...), "- "...), n.Text)
			childIndent += 2
		case outline.ParagraphNode:
			text = appendBlock(text, n.Text)
		case outline.TableNode:
			text = append(appendRow(text, n.Cells), "\n|"...)
			for _, numeric := range n.NumericColumns() {
				if numeric {
					text = append(text, " ---: |"...)
				} else {
					text = append(text, " --- |"...)
				}
			}
		case outline.CollapsedNode:
			text = append(text, "<details><summary>"+html.EscapeString(n.Text.String())+"</summary>"...)
		case outline.RowNode:
			text = appendRow(text, n.Cells)
		}
		lines = append(lines, line{n, append(plaintext.DefuseInline(text, " ["), '\n'), parent})
		own := len(lines) - 1
		lines = appendLines(lines, n.Children, own, childLevel, childIndent)
		if n.Kind == outline.CollapsedNode {
			lines = append(lines, line{closing, []byte(closingTag), own})
		}
	}
	return lines
}

func appendRow(out []byte, cells []phrase.Phrase) []byte {
	out = append(out, '|')
	for _, cell := range cells {
		out = append(appendInline(append(out, ' '), cell, true), " |"...)
	}
	return out
}

// joinLines puts a blank line between blocks, and none within a list or a table.
func joinLines(lines []line) []byte {
	var out bytes.Buffer
	for i, line := range lines {
		if i > 0 && line.Kind != outline.RowNode && (line.Kind != outline.ItemNode || lines[i-1].Kind != outline.ItemNode) {
			out.WriteByte('\n')
		}
		out.Write(line.text)
	}
	return out.Bytes()
}
