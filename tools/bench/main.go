// Bench times the command beside what it is measured against, and prints the ratios as a Markdown table.
//
//	go -C tools/bench run . [-runs N] [-baseline BINARY] [-upjet CLONE] [SUITE...]
//
// It builds the command from the checkout. Each figure is the median of whole processes, and the two sides of a row
// take turns, so that a busy machine slows both alike. With no argument it runs every suite.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/schemadiff/schemadiff/internal/realdata"
)

// suite is a group of rows that share their inputs.
type suite struct {
	name, about string
	rows        func(*workspace) ([]row, error)
}

var suites = []suite{
	{"wheels", "two pairs of wheels against unzip -tq", wheelRows},
	{"giant", "the largest pair of wheels against unzip -tq", giantRows},
	{"sharing", "releases that share most of their files against the first release", sharingRows},
	{"collection", "wheels with the first garbage collection postponed against the usual collector", collectionRows},
	{"npm", "npm archives against the wheels of the same releases", npmRows},
	{"go", "Go SDKs against the wheels of about the same releases", goRows},
	{"bump", "bump from the cache against comparing the two local files", bumpRows},
	{"uses", "--uses over 100,000 lines against none", usesRows},
	{"history", "history over ten wheels against one comparison", historyRows},
	{"peers", "specs and CRDs against oasdiff, and schema-tools and crdify if on the PATH", peerRows},
	{"corpus", "starting up and the pairs of the corpus against the first release", corpusRows},
	{"growth", "generated inputs against a tenth of each", growthRows},
}

func main() {
	runs := flag.Int("runs", 11, "timed runs of each side, after one that warms the caches")
	var paths given
	flag.Func("baseline", "the absolute path of a `binary` of commit "+firstRelease+", which is otherwise built", absolute(&paths.baseline))
	flag.Func("upjet", "the absolute path of a `clone` of crossplane-contrib/provider-upjet-gcp, with its tags", absolute(&paths.upjet))
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, "Usage: bench [-runs N] [-baseline BINARY] [-upjet CLONE] [SUITE...]\n\n")
		for _, s := range suites {
			fmt.Fprintf(os.Stderr, "  %-10s %s\n", s.name, s.about)
		}
		fmt.Fprintln(os.Stderr)
		flag.PrintDefaults()
	}
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, flag.Args(), *runs, paths)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

// absolute sets a path. It refuses a relative one, which "go -C" would take from another folder than the user's.
func absolute(path *string) func(string) error {
	return func(value string) error {
		if !filepath.IsAbs(value) {
			return errors.New("the path is not absolute")
		}
		*path = value
		_, err := os.Stat(value)
		return err
	}
}

func run(ctx context.Context, out io.Writer, names []string, runs int, paths given) error {
	if runs < 1 {
		return errors.New("-runs must be at least 1")
	}
	for _, name := range names {
		if !slices.ContainsFunc(suites, func(s suite) bool { return s.name == name }) {
			return fmt.Errorf("no suite is called %q: -help lists them", name)
		}
	}
	binary, err := realdata.Build()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "schemadiff-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	corpus, err := filepath.Abs("../../../shared/corpus")
	if err != nil {
		return err
	}
	w := &workspace{ctx: ctx, binary: binary, dir: dir, corpus: corpus, given: paths}

	fmt.Fprintf(out, "Medians of %d runs on %s/%s with %d cores.\n\n%s", runs, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), tableHead)
	var failures []error
	for _, s := range suites {
		if len(names) > 0 && !slices.Contains(names, s.name) {
			continue
		}
		if err := s.run(w, out, runs); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return errors.Join(failures...)
}

func (s suite) run(w *workspace, out io.Writer, runs int) error {
	rows, err := s.rows(w)
	if err != nil {
		return err
	}
	for _, r := range rows {
		ours, theirs, err := r.measure(w.ctx, runs)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, r.format(ours, theirs))
	}
	return nil
}
