package cli

import (
	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/gate"
)

func newBumpCommand() *cobra.Command {
	var base, head string
	cmd := &cobra.Command{
		Use:   "bump --base REV",
		Short: "Check every API dependency that moved since REV",
		Long: `Check every API dependency that moved between the merge base with REV and the work tree.

It reads the dependency files of Python, Node, Go, .NET, Java, Pulumi and Helm anywhere in the repository, and the
releases of Flux, Argo CD, Helmfile, kustomize and k3s. It compares Pulumi providers, charts and the packages that
the policy names. A version that moved in any other file is listed as not examined.

Releases are fetched with your own pip or uv, npm, go and helm. Nothing from them is run, but for a chart's
templates: see --render.

The exit code is 0 if the gate passed or nothing moved, 1 if it failed, and 2 if a package could not be compared.`,
		Example: `  # The gate for a pull request.
  schemadiff bump --base origin/main

  # Annotations in the job, and a comment to post.
  schemadiff bump --base origin/main --format github --report markdown=comment.md --max-bytes 65000

  # Accept today's failures in .schemadiff.yaml.
  schemadiff bump --base origin/main --accept "we set ip on every host alias"`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().StringVar(&base, "base", "", "the `revision` that the change will be merged into (required)")
	cmd.Flags().StringVar(&head, "head", "", "the `revision` to check, in place of the work tree")
	opts := addOptions(cmd, breakingGate)
	opts.addAccept(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 0:
			return usageErrorf("bump takes no arguments: name the revision with --base")
		case base == "":
			return usageErrorf("bump needs a revision to compare with, as in --base origin/main")
		}
		run, err := opts.start(cmd, nil)
		if err != nil {
			return err
		}
		outcome, err := gate.Bump(cmd.Context(), base, head, run.options)
		if err != nil {
			return err
		}
		return run.finish(cmd.Context(), outcome)
	}
	return cmd
}
