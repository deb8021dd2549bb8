package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

func newDiffCommand() *cobra.Command {
	cmd := newCompareCommand(changelogGate)
	cmd.Use = "diff OLD NEW"
	cmd.Short = "Print the changelog from OLD to NEW (the default command)"
	cmd.Long = "Print the changelog from OLD to NEW. No change fails it unless --fail-on says so.\n\n" + releaseHelp
	cmd.Example = `  # Release notes for the next tag.
  schemadiff diff git:v1.2.0:openapi.yaml openapi.yaml --format markdown

  # Everything about one kind, docstrings included.
  schemadiff diff k8s:1.31 k8s:1.32 --include 'apps/v1:Deployment' --docs all

  # A chart's CRDs as they will be installed.
  helm template ./chart --include-crds | schemadiff diff old-crds.yaml -`
	return cmd
}

func newCheckCommand() *cobra.Command {
	cmd := newCompareCommand(breakingGate)
	cmd.Use = "check OLD NEW"
	cmd.Short = "Print the changelog, and fail on a breaking change"
	cmd.Long = cmd.Short + ".\n\n" + releaseHelp + "\n\n" + exitHelp
	cmd.Example = `  # Does the upgrade break anything that our program uses?
  schemadiff check pypi:pulumi-aws@6.83.0 pypi:pulumi-aws@7.0.0 --uses infra

  # Does the version number own up to the changes?
  schemadiff check old.json new.json --old-version 1.4.0 --new-version 1.5.0 --fail-on semver

  # Accept today's failures in .schemadiff.yaml.
  schemadiff check git:main:crds crds --accept "v1alpha1 was never deployed"`
	return cmd
}

func newCompareCommand(threshold diff.FailOn) *cobra.Command {
	var before, after gate.Release
	cmd := &cobra.Command{Args: twoReleases}
	opts := addOptions(cmd, threshold)
	opts.addAccept(cmd)
	opts.addChangelog(cmd)
	addVersions(cmd, &before, &after)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		before.Locator, after.Locator = args[0], args[1]
		run, err := opts.start(cmd, args)
		if err != nil {
			return err
		}
		if _, err := os.Stat(after.Locator); err == nil {
			run.output.options.Source = filepath.ToSlash(filepath.Clean(after.Locator))
		}
		outcome, err := gate.Check(cmd.Context(), before, after, run.options)
		if err != nil {
			return err
		}
		return run.finish(cmd.Context(), outcome)
	}
	return cmd
}

func twoReleases(cmd *cobra.Command, args []string) error {
	if len(args) == 2 {
		return nil
	}
	// At the root, a mistyped command arrives as an argument.
	if len(args) > 0 && args[0] != "" {
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			return usageErrorf("unknown command %q: did you mean %q?", args[0], near[0])
		}
	}
	return usageErrorf("expected two releases, OLD and NEW, but got %d", len(args))
}

func addVersions(cmd *cobra.Command, before, after *gate.Release) {
	cmd.Flags().StringVar(&before.Version, "old-version", "", "the `version` of OLD, if it states none")
	cmd.Flags().StringVar(&after.Version, "new-version", "", "the `version` of NEW, if it states none")
}
