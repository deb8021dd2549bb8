package changelog

import (
	"bytes"
	"fmt"
	"strings"
)

// A page is the outline of a changelog, by byte offsets.
type page struct {
	sections []section
	// end is where the last section ends, above any closing list of link definitions.
	end     int
	lineEnd string
}

// A section runs from one second-level heading to the next.
type section struct {
	// version is empty if the heading names none.
	version    string
	start, end int
	// blockStart and blockEnd enclose what an earlier run wrote, and are zero if none did.
	blockStart, blockEnd int
}

// scan finds the sections. A heading within a code fence or a comment is none.
func scan(file []byte) (*page, error) {
	p := &page{lineEnd: "\n"}
	if first, _, _ := bytes.Cut(file, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		p.lineEnd = "\r\n"
	}
	var (
		open     opener
		current  = &section{}
		previous string
		// links is where the run of link definitions that the scan is in began, or -1.
		links                 = -1
		number, previousStart int
	)
	offset := len(file) - len(bytes.TrimPrefix(file, []byte(bom)))
	for raw := range bytes.Lines(file[offset:]) {
		start := offset
		offset, number = offset+len(raw), number+1
		line := strings.TrimRight(string(raw), " \t\r\n")
		if trimmed := strings.TrimLeft(line, " "); len(line)-len(trimmed) < 4 {
			line = trimmed
		}
		title, isHeading := strings.CutPrefix(line, "## ")
		if isUnderline(line) && versionIn(previous) != "" && !strings.ContainsAny(previous[:1], "-*+ \t>|#") {
			title, isHeading, start = previous, true, previousStart
		}
		switch {
		case open.kind == "" && line == endMark, open.kind == beginMark && (isHeading || line == beginMark):
			return nil, fmt.Errorf("line %d: %s and %s do not pair up", number, beginMark, endMark)
		case open.kind != "":
			if open.closedBy(line) {
				if open.kind == beginMark {
					current.blockStart, current.blockEnd = open.start, offset
				}
				open = opener{}
			}
			line = ""
		case isHeading:
			current.end = start
			p.sections = append(p.sections, section{version: versionIn(title), start: start})
			current, links = &p.sections[len(p.sections)-1], -1
		case isLinkDefinition(line):
			if links < 0 {
				links = start
			}
			line = ""
		case line != "":
			open, links = opener{opens(line), start, number}, -1
		}
		previous, previousStart = line, start
	}
	if open.kind != "" {
		return nil, fmt.Errorf("line %d: %s is never closed", open.line, open.kind)
	}
	if p.end = len(file); links >= 0 {
		p.end = links
	}
	current.end = p.end
	return p, nil
}

// An opener began a run of lines that are not to be read as Markdown.
type opener struct {
	kind        string
	start, line int
}

func opens(line string) string {
	switch {
	case line == beginMark:
		return beginMark
	case strings.HasPrefix(line, "<!--") && !strings.Contains(line, "-->"):
		return "<!--"
	case strings.HasPrefix(line, "~~~"), strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`"):
		return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
	default:
		return ""
	}
}

func (o opener) closedBy(line string) bool {
	switch o.kind {
	case beginMark:
		return line == endMark
	case "<!--":
		return strings.Contains(line, "-->")
	default:
		return strings.HasPrefix(line, o.kind) && strings.Trim(line, o.kind[:1]) == ""
	}
}

func isUnderline(line string) bool { return line != "" && strings.Trim(line, "-") == "" }

func isLinkDefinition(line string) bool {
	label, _, ok := strings.Cut(line, "]:")
	return ok && strings.HasPrefix(label, "[") && !strings.Contains(label, "]")
}

// versionIn finds the version in a heading such as "[1.2.0] - 2024-05-01", "v1.2.0 (May)" or "acme 1.2.0".
func versionIn(title string) string {
	if bracketed, _, ok := strings.Cut(title, "]"); ok && strings.HasPrefix(bracketed, "[") && !strings.Contains(bracketed, " ") {
		return bracketed[1:]
	}
	for word := range strings.FieldsFuncSeq(title, func(r rune) bool { return strings.ContainsRune(" \t[]():,*`", r) }) {
		if bare := strings.TrimPrefix(word, "v"); strings.EqualFold(word, unreleased) || bare != "" && '0' <= bare[0] && bare[0] <= '9' {
			return word
		}
	}
	return ""
}
