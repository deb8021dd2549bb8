package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/loader"
)

// run is one use of a comparing command: what it asks of the gate, and where the answer goes.
type run struct {
	options gate.Options
	output  *output
	stderr  io.Writer
}

// start checks the flags before the releases, which may be slow to come, are loaded.
func (o *options) start(cmd *cobra.Command, locators []string) (*run, error) {
	policy, err := o.loadPolicy(cmd)
	if err != nil {
		return nil, err
	}
	out, err := o.openOutput(cmd, policy.Docs, slices.Concat(locators, policy.Uses, []string{policy.Path, o.template}))
	if err != nil {
		return nil, err
	}
	options := gate.Options{
		Policy: policy,
		Accept: o.accept,
		Loader: loader.Options{
			Stdin:            cmd.InOrStdin(),
			CacheDir:         os.Getenv("SCHEMADIFF_CACHE_DIR"),
			GitHubURL:        os.Getenv("SCHEMADIFF_GITHUB_URL"),
			Offline:          o.offline,
			FollowRemoteRefs: o.followRemoteRefs,
			Progress:         progressOn(cmd.ErrOrStderr()),
		},
	}
	return &run{options: options, output: out, stderr: cmd.ErrOrStderr()}, nil
}

// finish writes every report, and returns the error that stands for the outcome's exit code.
func (r *run) finish(ctx context.Context, outcome *gate.Outcome) error {
	doc := outcome.Document
	if outcome.Accepted > 0 {
		tell(r.stderr, fmt.Sprintf("accepted %s in %s", english.Count(outcome.Accepted, "change"), r.options.Policy.Path))
	} else if r.options.Accept != "" {
		tell(r.stderr, "no change fails the gate, so there is nothing to accept")
	}
	if err := r.output.write(ctx, doc); err != nil {
		return err
	}
	if r.output.options.Embedded && doc.History == nil {
		for _, note := range slices.Concat(doc.Comparisons[0].Notes, doc.Notes) {
			tell(r.stderr, note)
		}
	}
	return r.verdict(outcome)
}

// verdict returns the error that stands for an outcome's exit code, and says what a report alone would not.
func (r *run) verdict(outcome *gate.Outcome) error {
	switch doc := outcome.Document; outcome.Status() {
	case gate.Incomplete:
		if doc.Bump != nil {
			for _, failed := range doc.Bump.Failed {
				tell(r.stderr, fmt.Sprintf("could not check %s: %s", failed.Name, failed.Reason))
			}
		}
		if unexamined := outcome.Unexamined(); doc.Strict && len(unexamined) > 0 {
			tell(r.stderr, fmt.Sprintf("strict, and %s not examined, such as %s",
				english.Count(len(unexamined), "thing")+english.Plural(len(unexamined), " was", " were"), unexamined[0].What))
		}
		return errIncomplete
	case gate.Failed:
		if path := r.output.destinations[0].path; path != stdoutPath {
			tell(r.stderr, "the gate failed: see "+path)
		}
		return errGateFailed
	default:
		return nil
	}
}
