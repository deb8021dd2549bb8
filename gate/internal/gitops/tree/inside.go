package tree

import (
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// source is a file that values were read from.
type source struct {
	name string
	// lines is worked out only for a file with YAML inside a string.
	lines func() fileLines
}

type fileLines struct {
	file   *textenc.File
	texts  []string
	starts []int
}

func newSource(name string, data []byte) *source {
	return &source{name: name, lines: sync.OnceValue(func() fileLines {
		file, err := textenc.NewFile(data)
		if err != nil {
			return fileLines{}
		}
		texts, starts := splitLines(string(file.Text))
		return fileLines{file, texts, starts}
	})}
}

// splitLines returns each line without its end, and the offset at which it starts.
func splitLines(text string) (lines []string, starts []int) {
	offset := 0
	for line := range strings.SplitSeq(text, "\n") {
		lines, starts = append(lines, strings.TrimSuffix(line, "\r")), append(starts, offset)
		offset += len(line) + 1
	}
	return lines, starts
}

// block says that the lines of a string are those of a file from first on, less their indentation.
type block struct {
	file  *source
	first int
}

var literalHeader = lazyregexp.New(`(?:^|\s)\|[-+\d]*\s*(?:#.*)?$`)

// isLiteral reports whether the block is a whole file or stands under |. Under >, lines are joined.
func (b *block) isLiteral() bool {
	lines := b.file.lines().texts
	return b.first == 1 || b.first-2 < len(lines) && literalHeader().MatchString(lines[b.first-2])
}

// inside maps places in the text of a string to places in the file that holds the string.
type inside struct {
	outer *Value
	// written are the lines of the string, and starts are the offsets of those lines in the text that is parsed. The two
	// differ where a template was masked.
	written []string
	starts  []int
	// lined says that the string's lines can be counted off in the file. That is not so for a folded or a quoted text.
	lined bool
}

func newInside(outer *Value, parsed string) *inside {
	in := &inside{outer: outer}
	in.written, _ = splitLines(outer.Text)
	_, in.starts = splitLines(parsed)
	in.starts = in.starts[:min(len(in.starts), len(in.written))]
	in.lined = outer.block != nil && outer.block.isLiteral()
	return in
}

// startOf returns the offset in the file's text at which line i of the string starts, if it stands there as it is.
func (in *inside) startOf(i int) (int, bool) {
	lines, at := in.outer.block.file.lines(), in.outer.block.first-1+i
	if i >= len(in.written) || at >= len(lines.texts) {
		return 0, false
	}
	indent, ok := strings.CutSuffix(lines.texts[at], in.written[i])
	return lines.starts[at] + len(indent), ok && strings.TrimLeft(indent, " ") == ""
}

// writtenAt returns what the string has at a span of the parsed text, up to the end of the line.
func (in *inside) writtenAt(inner textenc.Span) string {
	next, _ := slices.BinarySearch(in.starts, int(inner.Start)+1)
	line, start := in.written[next-1], in.starts[next-1]
	return line[min(int(inner.Start)-start, len(line)):min(int(inner.End)-start, len(line))]
}

func (in *inside) line(inner int) int {
	if !in.lined || inner == 0 {
		return in.outer.At.Line
	}
	return in.outer.block.first + inner - 1
}

func (in *inside) span(inner textenc.Span) textenc.Span {
	if !in.lined || inner == (textenc.Span{}) {
		return textenc.Span{}
	}
	var ends [2]int
	for end, offset := range [...]int{int(inner.Start), int(inner.End)} {
		next, _ := slices.BinarySearch(in.starts, offset+1)
		start, ok := in.startOf(next - 1)
		column := offset - in.starts[next-1]
		if !ok || column > len(in.written[next-1]) {
			return textenc.Span{}
		}
		ends[end] = start + column
	}
	return in.outer.block.file.lines().file.OnDisk(textenc.SpanOf(ends[0], ends[1]))
}

// moveOut gives one part of a document that was parsed from the string its place in the file.
func (in *inside) moveOut(part *Value) *Value {
	moved := *part
	moved.At = model.Location{File: in.outer.At.File, Line: in.line(part.At.Line)}
	moved.Place.Key, moved.Place.Value = in.span(part.Place.Key), in.span(part.Place.Value)
	moved.Place.Anchored = part.Place.Anchored || in.outer.Place.Anchored
	moved.Secret, moved.block = in.outer.Secret, nil
	if in.lined {
		moved.At.File = in.outer.block.file.name
		if part.block != nil {
			moved.block = &block{file: in.outer.block.file, first: moved.At.Line + 1}
		}
	}
	return &moved
}
