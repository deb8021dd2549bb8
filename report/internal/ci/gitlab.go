package ci

import (
	"cmp"

	"github.com/schemadiff/schemadiff/report/internal/inertjson"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// codeQuality is an item of a GitLab Code Quality report.
type codeQuality struct {
	Type        string   `json:"type"`
	CheckName   string   `json:"check_name"`
	Description string   `json:"description"`
	Categories  []string `json:"categories"`
	Fingerprint string   `json:"fingerprint"`
	Severity    string   `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
			End   int `json:"end"`
		} `json:"lines"`
	} `json:"location"`
}

// GitLab writes a Code Quality report.
func GitLab(doc *view.Report, opts Options) ([]byte, error) {
	return inertjson.Encode(lists.Map(alerts(doc, opts), func(a alert) codeQuality {
		item := codeQuality{
			Type: "issue", CheckName: a.rule, Description: a.text, Categories: []string{"Compatibility"},
			Fingerprint: a.fingerprint, Severity: [...]string{"critical", "minor", "info"}[a.severity],
		}
		item.Location.Path = cmp.Or(a.at.File, ".")
		item.Location.Lines.Begin, item.Location.Lines.End = a.at.Line, a.at.Line
		return item
	}))
}
