package cli

import (
	"bytes"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/report"
)

func newRulesCommand() *cobra.Command {
	format := report.Text
	cmd := &cobra.Command{
		Use:   "rules [ID]",
		Short: "Say what each rule means, and its levels",
		Example: `  schemadiff rules
  schemadiff rules field-required`,
		ValidArgsFunction: completeRule,
	}
	addChoice(cmd, "format", "f", &format, "the `format`", "text", "markdown", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rules := diff.Rules()
		if len(args) > 0 {
			rules = nil
		}
		for _, id := range args {
			rule, err := gate.FindRule(id)
			if err != nil {
				return err
			}
			rules = append(rules, rule)
		}
		var opts report.Options
		opts.Color, opts.Width = terminalStyle(cmd.OutOrStdout())
		var text bytes.Buffer
		if err := report.WriteRules(&text, format, rules, opts); err != nil {
			return err
		}
		return writeStdout(cmd.OutOrStdout(), text.Bytes())
	}
	return cmd
}

func completeRule(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, rule := range diff.Rules() {
		ids = append(ids, cobra.CompletionWithDesc(string(rule.ID), rule.Summary))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
