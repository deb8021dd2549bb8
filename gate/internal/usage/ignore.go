package usage

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

const ignoreMarker = "schemadiff:ignore"

var (
	ignoreComment = lazyregexp.New(`(?:#+|//+|/\*+|^\s*\*)\s*(` + ignoreMarker + `)(?:$|[\s:*]+)(.*)`)
	commentLine   = lazyregexp.New(`^\s*(#|//|/\*|\*(\s|/|$))`)
)

// findIgnores returns the `schemadiff:ignore REASON` comments in a file. One that follows code is for its own line, and
// one that stands alone for the next line of code. body is the tree of a program as it was parsed, or nil for YAML.
func findIgnores(name string, text []byte, body *syntax.Node) (ignores []*use.Ignore, err error) {
	if !bytes.Contains(text, []byte(ignoreMarker)) {
		return nil, nil
	}
	var waiting []*use.Ignore
	number, offset := 0, 0
	for whole := range strings.Lines(string(text)) {
		line, start := strings.TrimRight(whole, "\r\n"), offset
		number, offset = number+1, offset+len(whole)
		if m := ignoreComment().FindStringSubmatchIndex(line); m != nil && isComment(line[:m[0]], int32(start+m[2]), body) {
			reason, _, _ := strings.Cut(line[m[4]:], "*/")
			if reason = strings.Trim(reason, " \t/"); reason == "" {
				return nil, fmt.Errorf("%s:%d: %s needs a reason after it", name, number, ignoreMarker)
			}
			ignore := &use.Ignore{At: model.Location{File: name, Line: number}, Reason: reason}
			ignores, waiting = append(ignores, ignore), append(waiting, ignore)
		}
		if strings.TrimSpace(line) != "" && !commentLine().MatchString(line) {
			for _, ignore := range waiting {
				ignore.Line = number
			}
			waiting = nil
		}
	}
	return ignores, nil
}

// isComment reports whether what looks like a comment, after some text on its line, lies outside of every string.
func isComment(before string, offset int32, body *syntax.Node) bool {
	if body != nil {
		return !inString(body, offset)
	}
	// In YAML a quote opens a string only at the start of a value, and a comment follows a space.
	return !openQuote().MatchString(before) && (before == "" || strings.TrimRight(before, " \t") != before)
}

var openQuote = lazyregexp.New(`(^|[:\-\[{,])\s*("([^"\\]|\\.)*|'([^']|'')*)$`)

func inString(n *syntax.Node, offset int32) bool {
	if n == nil {
		return false
	}
	if (n.Op == syntax.String || n.Op == syntax.Template) && n.Start <= offset && offset < n.End {
		return true
	}
	for _, kid := range n.Kids {
		if inString(kid, offset) {
			return true
		}
	}
	return false
}

// ignores returns the comments of the code, by the line that each is for.
func (c *Code) ignores() map[model.Location]*use.Ignore {
	byLine := map[model.Location]*use.Ignore{}
	for _, content := range c.reading.contents {
		for _, ignore := range content.ignores {
			byLine[model.Location{File: ignore.At.File, Line: ignore.Line}] = ignore
		}
	}
	return byLine
}

// ApplyIgnores takes the uses that a comment accepts off their changes. A change with no other use is accepted, with the
// comment's reason, and keeps them.
func (c *Code) ApplyIgnores(r *diff.Result) {
	ignores := c.ignores()
	for i := 0; i < len(r.Changes) && len(ignores) > 0; i++ {
		change := &r.Changes[i]
		var open []diff.Use
		var reasons []string
		for _, u := range change.Uses {
			if ignore := use.Covering(ignores, u); ignore == nil {
				open = append(open, u)
			} else if ignore.Matched.Store(true); !slices.Contains(reasons, ignore.Reason) {
				reasons = append(reasons, ignore.Reason)
			}
		}
		switch {
		case len(reasons) == 0:
		case len(open) == 0:
			change.Accepted = &diff.Acceptance{Reason: strings.Join(reasons, "; ")}
		case slices.ContainsFunc(open, func(u diff.Use) bool { return u.Impact == diff.Used }):
			change.Uses = open
		default:
			change.Uses, change.Impact = open, diff.Maybe
		}
	}
}

// Notes points out the comments that have accepted nothing, in the files that use a package which was compared.
func (c *Code) Notes() (notes []string) {
	for _, content := range c.reading.contents {
		for _, ignore := range content.ignores {
			if ignore.Relevant.Load() && !ignore.Matched.Load() {
				notes = append(notes, fmt.Sprintf("The `%s` at %s matches no change. Remove it if that upgrade is done.",
					ignoreMarker, english.Code(fmt.Sprintf("%s:%d", ignore.At.File, ignore.At.Line))))
			}
		}
	}
	return notes
}
