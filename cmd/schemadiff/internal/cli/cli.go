// Package cli is the schemadiff command: its flags, the terminal and its output files. Package gate does the work.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/cmd/schemadiff/internal/memory"
	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/atomicfile"
	"github.com/schemadiff/schemadiff/internal/plaintext"
)

// The exit codes.
const (
	exitPassed     = 0
	exitGateFailed = 1
	exitTrouble    = 2
)

// These end a run that has already said why.
var (
	errGateFailed = errors.New("the gate failed")
	errIncomplete = errors.New("not everything could be compared")
)

// usageError is a mistake on the command line.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// cleanUpTime is how long an interrupted run has to remove its temporary files. Not all work can be cancelled: a read
// of standard input, for one, ends only with the process.
const cleanUpTime = 2 * time.Second

// Main runs the command with the arguments and streams of the process, and returns its exit code.
func Main(version string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A reader that stops early, such as head, must not cost us the verdict.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	defer atomicfile.DiscardAll()
	exhausted := memory.Watch(ctx)

	done := make(chan error, 1)
	go func() {
		cmd, err := NewCommand(version).ExecuteContextC(ctx)
		if _, ok := errors.AsType[usageError](err); ok || errors.Is(err, gate.ErrUsage) {
			err = fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
		}
		done <- err
	}()
	select {
	case err := <-done:
		if ctx.Err() == nil {
			return exitCode(os.Stderr, err)
		}
	case err := <-exhausted:
		return exitCode(os.Stderr, err)
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(cleanUpTime):
		}
	}
	return exitCode(os.Stderr, errors.New("interrupted"))
}

func exitCode(stderr io.Writer, err error) int {
	switch {
	case err == nil:
		return exitPassed
	case errors.Is(err, errGateFailed):
		return exitGateFailed
	case !errors.Is(err, errIncomplete):
		tell(stderr, err.Error())
	}
	return exitTrouble
}

// tell prints a message for the user. It may quote an input, so each line is made harmless to terminals and CI logs.
func tell(stderr io.Writer, message string) {
	fmt.Fprintln(stderr, plaintext.Lines("schemadiff: "+strings.ReplaceAll(strings.TrimSpace(message), "\n", "\n  ")))
}

// NewCommand returns the root command.
func NewCommand(version string) *cobra.Command {
	root := newCompareCommand(changelogGate)
	root.Use = "schemadiff [diff] OLD NEW"
	root.Short = "Compare two releases of an API and say what breaks"
	root.Long = rootHelp
	root.Example = rootExamples
	root.Version = version
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.Flags().Bool("version", false, "print the version")
	root.SetVersionTemplate("schemadiff {{.Version}}\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.AddCommand(newDiffCommand(), newCheckCommand(), newBumpCommand(), newFixCommand(), newHistoryCommand(), newRulesCommand())
	return root
}

const rootHelp = `schemadiff compares two releases of an API, classifies what changed and writes a changelog.

It reads Pulumi SDKs and schemas, Kubernetes' OpenAPI, CRDs, Helm charts, OpenAPI and JSON Schema.

` + releaseHelp + `

` + exitHelp

const releaseHelp = `A release is a file, a folder, an archive, "-" for standard input, or a locator:

    pypi:NAME@VERSION      npm:NAME@VERSION    go:MODULE@VERSION    helm:REPOSITORY/CHART@VERSION
    pulumi:NAME@VERSION    k8s:VERSION         git:REV:PATH         https://...`

const exitHelp = `The exit code is 0 if the gate passed, 1 if it failed, and 2 if the releases could not be compared.`

const rootExamples = `  # What changed between two releases of a provider?
  schemadiff pypi:pulumi-kubernetes@4.17.0 pypi:pulumi-kubernetes@4.20.0

  # Fail if this branch breaks our own CRDs.
  schemadiff check git:origin/main:config/crd config/crd

  # Check every API dependency that this branch moves, against our own code.
  schemadiff bump --base origin/main --uses infra

  # How far can we upgrade before our code breaks?
  schemadiff history pypi:pulumi-kubernetes@4.17.0..4.22.0 --uses infra`
