package report

import (
	"io"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report/internal/inertjson"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/markdown"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/terminal"
)

// WriteRules renders a reference of the given rules, such as those of [diff.Rules], as [Text], [Markdown] or [JSON].
// The Markdown is a second-level section for each rule, with no title.
func WriteRules(w io.Writer, format Format, rules []diff.Rule, opts Options) error {
	out, err := renderRules(format, rules, opts)
	if err != nil {
		return err
	}
	_, err = w.Write(out)
	return err
}

func renderRules(format Format, rules []diff.Rule, opts Options) ([]byte, error) {
	switch format {
	case JSON:
		return inertjson.Encode(struct {
			SchemaVersion int         `json:"schemaVersion"`
			Rules         []diff.Rule `json:"rules"`
		}{diff.SchemaVersion, append([]diff.Rule{}, rules...)})
	case Markdown:
		return markdown.Blocks(lists.Map(rules, outline.RuleSection)), nil
	case Text:
		return terminal.Blocks(lists.Map(rules, outline.RuleList), opts.terminal())
	default:
		return nil, unknownFormat(format, []Format{Text, Markdown, JSON})
	}
}
