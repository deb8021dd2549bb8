// Package changelog puts the section of a release into a file in the style of Keep a Changelog.
//
// What it writes stands between two comments, so that a second run replaces just that and a maintainer's own words
// stay. It adds no date, because the same inputs must give the same bytes.
package changelog

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

const (
	beginMark  = "<!-- schemadiff:begin -->"
	endMark    = "<!-- schemadiff:end -->"
	unreleased = "Unreleased"
	bom        = "\ufeff"
)

// Update returns the file with a section for each comparison of the document. An empty file gets a title.
func Update(file []byte, doc *report.Document, opts report.Options) ([]byte, error) {
	if doc.Bump != nil {
		return nil, errors.New("a changelog tells of one API, and a bump of several")
	}
	if bytes.IndexByte(file, 0) >= 0 {
		return nil, errors.New("not UTF-8 text: save it as UTF-8")
	}
	opts.Embedded = true
	for _, r := range slices.Backward(doc.Comparisons) {
		if r.Versioning.Declared == diff.Downgrade {
			return nil, fmt.Errorf("%s is older than %s, so this is no release's changelog: give the older one first", r.New.Version, r.Old.Version)
		}
		if doc.History != nil && versionOf(r) == unreleased && r != doc.Comparisons[0] {
			return nil, errors.New("the releases state no versions to head their sections")
		}
		var body strings.Builder
		if err := report.Write(&body, report.Markdown, &report.Document{Comparisons: []*diff.Result{forReaders(r)}}, opts); err != nil {
			return nil, err
		}
		var err error
		if file, err = insert(file, versionOf(r), body.String()); err != nil {
			return nil, err
		}
	}
	return file, nil
}

// forReaders drops what concerns this run rather than the release.
func forReaders(r *diff.Result) *diff.Result {
	plain := *r
	plain.Gate, plain.Usage = nil, nil
	plain.Changes = slices.Clone(r.Changes)
	for i := range plain.Changes {
		c := &plain.Changes[i]
		c.Accepted, c.Impact, c.Uses = nil, "", nil
	}
	return &plain
}

// versionOf names the section. Changes whose version number has not moved yet are unreleased.
func versionOf(r *diff.Result) string {
	odd := func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(".-+_!", c)
	}
	if v := r.New.Version; v != "" && v != r.Old.Version && !strings.ContainsFunc(v, odd) {
		return v
	}
	return unreleased
}

// insert puts the body into the section of a version, which it adds if need be.
func insert(file []byte, version, body string) ([]byte, error) {
	page, err := scan(file)
	if err != nil {
		return nil, err
	}
	block := beginMark + "\n\n" + body + "\n" + endMark + "\n"
	i := slices.IndexFunc(page.sections, func(s section) bool { return sameVersion(s.version, version) })
	switch {
	case i >= 0 && page.sections[i].blockEnd > 0:
		s := page.sections[i]
		return slices.Concat(file[:s.blockStart], page.withLineEnds(block), file[s.blockEnd:]), nil
	case i >= 0:
		return page.addAt(file, page.sections[i].end, block), nil
	}
	text := "## [" + version + "]\n\n" + block
	if len(bytes.TrimSpace(bytes.TrimPrefix(file, []byte(bom)))) == 0 {
		text = "# Changelog\n\n" + text
	}
	for _, s := range page.sections {
		if precedes(version, s.version) {
			return page.addAt(file, s.start, text), nil
		}
	}
	return page.addAt(file, page.end, text), nil
}

func sameVersion(a, b string) bool {
	return strings.EqualFold(strings.TrimPrefix(a, "v"), strings.TrimPrefix(b, "v"))
}

// precedes reports whether the section of a version belongs above another one. The newest comes first.
func precedes(version, other string) bool {
	if other == "" || sameVersion(other, unreleased) {
		return false
	}
	for _, scheme := range []model.Scheme{model.SemVer, model.PEP440} {
		a, errA := scheme.Parse(version)
		b, errB := scheme.Parse(other)
		if errA == nil && errB == nil {
			return a.Compare(b) > 0
		}
	}
	return true
}

func (p *page) withLineEnds(text string) []byte {
	return []byte(strings.ReplaceAll(text, "\n", p.lineEnd))
}

// addAt inserts lines at the start of a line or at the end of the file, with a blank line on either side.
func (p *page) addAt(file []byte, at int, text string) []byte {
	before := bytes.TrimPrefix(file[:at], []byte(bom))
	switch {
	case len(before) == 0, bytes.HasSuffix(before, []byte("\n\n")), bytes.HasSuffix(before, []byte("\n\r\n")):
	case bytes.HasSuffix(before, []byte("\n")):
		text = "\n" + text
	default:
		text = "\n\n" + text
	}
	if at < len(file) {
		text += "\n"
	}
	return slices.Concat(file[:at], p.withLineEnds(text), file[at:])
}
