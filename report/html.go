package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the page's style and script
	"encoding/base64"
	"html"
	"slices"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/plaintext"
)

var (
	//go:embed html.css
	pageStyle string
	//go:embed html.js
	pageScript string
)

// htmlWriter builds the page by hand, since html/template is many times slower on a large report. All text goes
// through escape or inline.
type htmlWriter struct {
	bytes.Buffer
	doc *Document
	// groups numbers the groups that the filter offers.
	groups map[string]int
}

func renderHTML(doc *Document, opts Options) []byte {
	views := newViews(doc, opts)
	w := &htmlWriter{doc: doc}
	title := words(bumpTitle)
	switch {
	case doc.History != nil:
		title = historyTitle(doc.History, views)
	case doc.single():
		title = views[0].title()
	}

	// The policy lets nothing load and only our own script run, should an escape ever be missed.
	w.raw("<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
		`<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; base-uri 'none'; form-action 'none'; `,
		`style-src '`, digest(pageStyle), `'; script-src '`, digest(pageScript), "'\">\n",
		`<meta name="viewport" content="width=device-width, initial-scale=1">`, "\n", `<link rel="icon" href="data:,">`, "\n",
		"<title>", escape(title.String()), "</title>\n<style>", pageStyle, "</style>\n</head>\n<body>\n<header>\n")
	w.element("h1", title)
	w.overview(views)
	w.raw("</header>\n<main>\n")
	w.filters(views)
	for i, v := range views {
		w.comparison(i, v)
	}
	w.raw("</main>\n<script>", pageScript, "</script>\n</body>\n</html>\n")
	return plaintext.DefuseInline(w.Bytes(), "&#91;")
}

func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (w *htmlWriter) overview(views []*view) {
	doc := w.doc
	if doc.single() {
		v := views[0]
		w.banner(v.downgrade())
		w.banner(sentences(v.headline(), v.counts(), v.unaffected(nil)))
		w.blocks(compact(append(notes(v.Notes, doc.Notes), paragraph(rankOverview, v.nextVersion()))), 2)
		return
	}
	w.banner(doc.verdict(views))
	if doc.Bump != nil {
		w.blocks(bumpOverview(doc, views), 2)
		return
	}
	w.picture(views)
	w.blocks(historyOverview(doc, views), 2)
}

// banner sets a verdict in the colour of its worst part.
func (w *htmlWriter) banner(p phrase) {
	if len(p) > 0 {
		worst := slices.MaxFunc(p, func(a, b span) int { return int(a.tone) - int(b.tone) })
		w.raw(`<p class="verdict `, toneClasses[worst.tone], `">`)
		w.inline(p)
		w.raw("</p>\n")
	}
}

var toneClasses = [...]string{toneGood: "good", toneCaution: "caution", toneBad: "bad"}

// blocks sets nodes whose headings are of the given level.
func (w *htmlWriter) blocks(nodes []*node, level int) {
	for i, n := range nodes {
		switch n.kind {
		case headingNode:
			w.element("h"+strconv.Itoa(level), n.text)
			w.blocks(n.children, level+1)
		case paragraphNode:
			w.element("p", n.text)
			w.blocks(n.children, level)
		case tableNode:
			w.table(n)
		default:
			if i == 0 || nodes[i-1].kind != itemNode {
				w.raw("<ul>")
			}
			w.raw("<li>")
			w.inline(n.text)
			w.blocks(n.children, level)
			w.raw("</li>")
			if i == len(nodes)-1 || nodes[i+1].kind != itemNode {
				w.raw("</ul>\n")
			}
		}
	}
}

func (w *htmlWriter) table(n *node) {
	w.raw(`<div class="scroll" tabindex="0"><table><thead><tr>`)
	for _, cell := range n.cells {
		w.element("th", cell)
	}
	w.raw("</tr></thead><tbody>\n")
	for _, row := range n.children {
		w.raw("<tr>")
		for _, cell := range row.cells {
			w.element("td", cell)
		}
		w.raw("</tr>\n")
	}
	w.raw("</tbody></table></div>\n")
}

func (w *htmlWriter) element(tag string, p phrase) {
	w.raw("<", tag, ">")
	w.inline(p)
	w.raw("</", tag, ">")
}

func (w *htmlWriter) inline(p phrase) {
	for _, s := range p {
		switch text := escape(s.text); {
		case s.role == roleSubject:
			w.raw(`<code class="subject">`, text, "</code>")
		case s.role == roleCode:
			w.raw("<code>", text, "</code>")
		case s.role == roleDeleted:
			w.raw("<del>", text, "</del>")
		case s.role == roleInserted:
			w.raw("<ins>", text, "</ins>")
		case s.tone >= toneStrong:
			w.raw(`<strong class="`, toneClasses[s.tone], `">`, text, "</strong>")
		default:
			w.raw(text)
		}
	}
}

// raw writes markup, or text that is already escaped.
func (w *htmlWriter) raw(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// escape makes text fit for an element or a quoted attribute.
func escape(s string) string { return html.EscapeString(plaintext.Visible(s)) }
