package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/report"
)

func newFixCommand() *cobra.Command {
	var before, after gate.Release
	var base string
	var write bool
	cmd := &cobra.Command{
		Use:   "fix {OLD NEW --uses PATH | --base REV}",
		Short: "Edit your files for the changes whose remedy the releases prove",
		Long: `Print a patch that takes your files from OLD to NEW, or through every dependency that moved since REV.

It renames kinds, classes and enum members, moves an apiVersion or a chart's value to its successor, and adapts
lists and literals. It never guesses and deletes no setting. The places that need a person follow on standard error.

The exit code is 0 if the gate passes with the edits, 1 if it does not, and 2 if the releases could not be compared.`,
		Example: `  # See the edits, then make them.
  schemadiff fix pypi:pulumi-aws@6.83.0 pypi:pulumi-aws@7.0.0 --uses infra
  schemadiff fix pypi:pulumi-aws@6.83.0 pypi:pulumi-aws@7.0.0 --uses infra --write

  # Follow up on a bump.
  schemadiff fix --base origin/main --write`,
	}
	opts := newOptions(cmd, breakingGate)
	cmd.Flags().BoolVar(&write, "write", false, "edit the files, in place of printing a patch")
	cmd.Flags().StringVar(&base, "base", "", "in place of OLD and NEW, take what moved since `revision`")
	opts.addGate(cmd)
	addVersions(cmd, &before, &after)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if base != "" && len(args) > 0 {
			return usageErrorf("fix takes OLD and NEW, or --base, but not both")
		}
		if base == "" && len(args) != 2 {
			return usageErrorf("fix needs two releases, OLD and NEW, or a revision, as in --base origin/main")
		}
		run, err := opts.start(cmd, args)
		if err != nil {
			return err
		}
		var fixes *gate.Fixes
		if base != "" {
			fixes, err = gate.FixBump(cmd.Context(), base, run.options)
		} else {
			before.Locator, after.Locator = args[0], args[1]
			fixes, err = gate.Fix(cmd.Context(), before, after, run.options)
		}
		if err != nil {
			return err
		}
		return run.finishFix(cmd.Context(), fixes, write)
	}
	return cmd
}

// finishFix writes the edits or their patch, and then what is left. Beside a patch that goes to standard error, so
// that the patch can be piped to git.
func (r *run) finishFix(ctx context.Context, fixes *gate.Fixes, write bool) error {
	rest := r.stderr
	summary := "Nothing can be edited."
	if fixes.Status() == gate.Passed {
		summary = "There is nothing to edit."
	}
	edited := fmt.Sprintf("%s in %s", english.Count(fixes.Places, "finding"), english.Count(len(fixes.Files()), "file"))
	if fixes.Places == 0 {
		edited = "the imports of " + english.Count(len(fixes.Files()), "file")
	}
	switch patch, folder := fixes.Patch(); {
	case write:
		if err := fixes.Write(ctx); err != nil {
			return err
		}
		if rest = r.output.stdout; patch != "" {
			summary = "Mended " + edited + ". The gate now says:"
		}
	case patch != "":
		if err := writePatch(r.output.stdout, patch); err != nil {
			return err
		}
		how := "`git apply`"
		if folder != "." {
			how += " in " + folder
		}
		summary = "The patch mends " + edited + ". Apply it with " + how + ", or run again with --write. The gate then says:"
	}
	text := bytes.NewBufferString(plaintext.Lines(summary) + "\n\n")
	options := r.output.options
	options.Color, options.Width = terminalStyle(rest)
	if err := report.Write(text, report.Text, fixes.Document, options); err != nil {
		return err
	}
	if err := writeStdout(rest, text.Bytes()); err != nil {
		return err
	}
	return r.verdict(fixes.Outcome)
}

// writePatch writes the bytes as they are, which git needs, except to a terminal, which a file's text must not control.
func writePatch(w io.Writer, patch string) error {
	if isTerminal, _ := terminal(w); isTerminal {
		patch = plaintext.Lines(patch)
	}
	return writeStdout(w, []byte(patch))
}
