package cli

import (
	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/cmd/schemadiff/internal/collector"
	"github.com/schemadiff/schemadiff/gate"
)

func newHistoryCommand() *cobra.Command {
	var prereleases bool
	cmd := &cobra.Command{
		Use:   "history RELEASE...",
		Short: "Print the changelog of each step across many releases",
		Long: `Print the changelog of each step across two or more releases, given oldest first, and audit their version numbers.

With --include it tells a subject's life. With --uses it names the newest release that does not break your code.

` + releaseHelp + `

A range stands for every release from one to the other:

    pypi:NAME@1.0.0..1.4.0    npm:NAME@1.0.0..1.4.0    go:MODULE@v1.0.0..v1.4.0
    helm:REPOSITORY/CHART@1.0.0..1.4.0
    k8s:1.29..1.32            git:v1.0.0..v1.4.0:PATH`,
		Example: `  # How far can our program go?
  schemadiff history pypi:pulumi-kubernetes@4.17.0..4.22.0 --uses infra

  # What became of one kind?
  schemadiff history k8s:1.29..1.32 --include resource.k8s.io/v1alpha3:DeviceClass

  # A page for all our releases.
  schemadiff history git:v1.0.0..v1.2.0:config/crd --format html -o history.html`,
	}
	opts := addOptions(cmd, changelogGate)
	opts.addChangelog(cmd)
	cmd.Flags().BoolVar(&prereleases, "prereleases", false, "include pre-releases in a range")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		collector.Resume() // What has been read of earlier releases is garbage.
		run, err := opts.start(cmd, args)
		if err != nil {
			return err
		}
		run.options.Loader.Prereleases = prereleases
		outcome, err := gate.History(cmd.Context(), args, run.options)
		if err != nil {
			return err
		}
		return run.finish(cmd.Context(), outcome)
	}
	return cmd
}
