package ci

import (
	"fmt"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/terminal"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// GitHub shows so many annotations of each level for a step, and cuts their messages at so many characters.
const (
	githubAnnotations = 10
	githubMessage     = 4096
)

// GitHub writes the workflow commands that make annotations, and then the text report for the log.
func GitHub(doc *view.Report, opts Options, logOpts terminal.Options) ([]byte, error) {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var out []byte
	annotate := func(a alert, title string) {
		out = fmt.Appendf(out, "::%s ", [...]string{"error", "warning", "notice"}[a.severity])
		if a.at.File != "" {
			out = fmt.Appendf(out, "file=%s,line=%d,", property.Replace(plaintext.Visible(a.at.File)), a.at.Line)
		}
		text := phrase.Clip(string(plaintext.DefuseInline([]byte(a.text), " [")), githubMessage)
		out = fmt.Appendf(out, "title=%s::%s\n", property.Replace(title), data.Replace(text))
	}
	for _, level := range lists.GroupBy(alerts(doc, opts), func(a alert) severity { return a.severity }) {
		shown := level
		if len(level) > githubAnnotations {
			shown = level[:githubAnnotations-1]
		}
		for _, a := range shown {
			annotate(a, "schemadiff: "+a.rule)
		}
		if more := len(level) - len(shown); more > 0 {
			annotate(alert{severity: level[0].severity, text: "And " + english.Number(more) + " more like these. The log of this step has the report."}, "schemadiff")
		}
	}
	log, err := terminal.Render(doc, logOpts)
	return append(plaintext.DefuseInline(out, " ["), log...), err
}
