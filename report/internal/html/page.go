// Package html renders a report as one self-contained page, with a search and filters.
package html

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the page's style and script
	"encoding/base64"
	"html"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed search.js
	searchScript string
	//go:embed address.js
	addressScript string
	//go:embed filters.js
	filtersScript string
)

// writer builds the page by hand, since html/template is many times slower on a large report. All text goes
// through escape or inline.
type writer struct {
	bytes.Buffer
	doc *view.Report
	// groups numbers the groups that the filter offers.
	groups map[string]int
}

// Render writes a report as one page that needs no other file.
func Render(doc *view.Report) []byte {
	w := &writer{doc: doc}
	script := searchScript + addressScript + filtersScript
	title := phrase.Words(wording.BumpTitle)
	switch {
	case doc.History != nil:
		title = wording.HistoryTitle(doc.History, doc.Comparisons)
	case doc.IsSingle():
		title = wording.Title(doc.Comparisons[0])
	}

	// The policy lets nothing load and only our own script run, should an escape ever be missed.
	w.raw("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
		`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; `,
		`style-src '`, digest(pageStyle), `'; script-src '`, digest(script), "'\">\n",
		`<meta name="viewport" content="width=device-width, initial-scale=1">`, "\n", `<link rel="icon" href="data:,">`, "\n",
		"<title>", escape(title.String()), "</title>\n<style>", pageStyle, "</style>\n</head>\n<body>\n<header>\n")
	w.element("h1", title)
	w.overview(doc.Comparisons)
	w.raw("</header>\n<main>\n")
	w.filters(doc.Comparisons)
	if doc.History != nil {
		// The picture has a link in every cell, so it comes after the search box for whoever moves by keyboard.
		w.raw(`<div id="overview">`)
		w.picture(doc.Comparisons)
		w.blocks(outline.HistoryOverview(doc), 2)
		w.raw("</div>\n")
	}
	for i, v := range doc.Comparisons {
		w.comparison(i, v)
	}
	w.raw("</main>\n<script>", script, "</script>\n</body>\n</html>\n")
	return plaintext.DefuseInline(w.Bytes(), "&#91;")
}

func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (w *writer) overview(views []*view.Comparison) {
	doc := w.doc
	if doc.IsSingle() {
		v := views[0]
		w.banner(wording.Downgrade(v))
		w.banner(wording.PageVerdict(v))
		w.blocks(outline.WithoutNil(append(outline.Notes(v.Notes, doc.Notes), outline.Paragraph(outline.RankOverview, wording.NextVersion(v)), outline.Unexamined(v.Unexamined))), 2)
		return
	}
	w.banner(wording.Verdict(doc))
	if doc.Bump != nil {
		w.blocks(outline.BumpOverview(doc), 2)
	}
}

// banner sets a verdict in the colour of its worst part.
func (w *writer) banner(p phrase.Phrase) {
	if len(p) > 0 {
		worst := slices.MaxFunc(p, func(a, b phrase.Span) int { return int(a.Tone) - int(b.Tone) })
		w.raw(`<p class="verdict `, toneClasses[worst.Tone], `">`)
		w.inline(p)
		w.raw("</p>\n")
	}
}

var toneClasses = [...]string{phrase.ToneGood: "good", phrase.ToneCaution: "caution", phrase.ToneBad: "bad"}

// blocks sets nodes whose headings are of the given level.
func (w *writer) blocks(nodes []*outline.Node, level int) {
	for i, n := range nodes {
		switch n.Kind {
		case outline.HeadingNode:
			w.element("h"+strconv.Itoa(level), n.Text)
			w.blocks(n.Children, level+1)
		case outline.ParagraphNode:
			w.element("p", n.Text)
			w.blocks(n.Children, level)
		case outline.TableNode:
			w.table(n)
		default:
			if i == 0 || nodes[i-1].Kind != outline.ItemNode {
				w.raw("<ul>")
			}
			w.raw("<li>")
			w.inline(n.Text)
			w.blocks(n.Children, level)
			w.raw("</li>")
			if i == len(nodes)-1 || nodes[i+1].Kind != outline.ItemNode {
				w.raw("</ul>\n")
			}
		}
	}
}

func (w *writer) table(n *outline.Node) {
	w.raw(`<div class="scroll" tabindex="0"><table><thead><tr>`)
	for _, cell := range n.Cells {
		w.element("th", cell)
	}
	w.raw("</tr></thead><tbody>\n")
	for _, row := range n.Children {
		w.raw("<tr>")
		for _, cell := range row.Cells {
			w.element("td", cell)
		}
		w.raw("</tr>\n")
	}
	w.raw("</tbody></table></div>\n")
}

func (w *writer) element(tag string, p phrase.Phrase) {
	w.raw("<", tag, ">")
	w.inline(p)
	w.raw("</", tag, ">")
}

func (w *writer) inline(p phrase.Phrase) {
	for _, s := range p {
		switch text := escape(s.Text); {
		case s.Role == phrase.RoleSubject:
			w.raw(`<code class="subject">`, text, "</code>")
		case s.Role == phrase.RoleName:
			w.raw(`<span class="name">`, text, "</span>")
		case s.Role == phrase.RoleCode:
			w.raw("<code>", text, "</code>")
		case s.Role == phrase.RoleDeleted:
			w.raw("<del>", text, "</del>")
		case s.Role == phrase.RoleInserted:
			w.raw("<ins>", text, "</ins>")
		case s.Tone >= phrase.ToneStrong:
			w.raw(`<strong class="`, toneClasses[s.Tone], `">`, text, "</strong>")
		default:
			w.raw(text)
		}
	}
}

// raw writes markup, or text that is already escaped.
func (w *writer) raw(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// escape makes text fit for an element or a quoted attribute.
func escape(s string) string { return html.EscapeString(plaintext.Visible(s)) }
