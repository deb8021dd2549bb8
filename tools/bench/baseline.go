package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// baselineRows sets the command against an earlier build of itself, on releases that share most of their files.
func baselineRows(w *workspace) ([]row, error) {
	if w.baseline == "" {
		fmt.Fprintln(os.Stderr, "bench: -baseline is not given, so no earlier build is timed")
		return nil, nil
	}
	weekly := pair{"aws", "7.47.0", "7.48.0"}
	wheels, err := weekly.wheels(w)
	if err != nil {
		return nil, err
	}
	rows := []row{w.againstBaseline(weekly.String(), wheels, target{timeRatio: 1 / 1.25})}
	if w.upjet == "" {
		fmt.Fprintln(os.Stderr, "bench: -upjet is not given, so provider-upjet-gcp is not timed")
		return rows, nil
	}
	var folders []string
	for _, tag := range []string{"v2.0.0", "v2.4.0"} {
		folder := filepath.Join(w.dir, "upjet-"+tag)
		if err := os.Mkdir(folder, 0o755); err != nil {
			return nil, err
		}
		export := job{
			{argv: []string{"git", "-C", w.upjet, "archive", "--output", folder + ".tar", tag + ":package/crds"}},
			{argv: []string{"tar", "-xf", folder + ".tar"}, dir: folder},
		}
		if _, err := export.run(w.ctx); err != nil {
			return nil, err
		}
		folders = append(folders, folder)
	}
	return append(rows, w.againstBaseline("provider-upjet-gcp v2.0.0 to v2.4.0", folders, target{timeRatio: 1. / 3, memoryRatio: 1. / 2})), nil
}

// regressionRows holds the command to the time of an earlier build on small inputs, where starting up counts most.
func regressionRows(w *workspace) ([]row, error) {
	if w.baseline == "" {
		fmt.Fprintln(os.Stderr, "bench: -baseline is not given, so no earlier build is timed")
		return nil, nil
	}
	wheels, err := mainPair.wheels(w)
	if err != nil {
		return nil, err
	}
	noSlower := target{timeRatio: 1.1}
	rows := []row{w.againstBaseline("`--version`", []string{"--version"}, noSlower), w.againstBaseline(mainPair.String(), wheels, noSlower)}
	for _, p := range []corpusPair{kubernetesSpecs, qdrantSpecs, pulumiSchemas, httpRoutes} {
		rows = append(rows, w.againstBaseline(p.name, p.paths(w), noSlower))
	}
	return rows, nil
}

func (w *workspace) againstBaseline(name string, args []string, t target) row {
	theirs := job{{argv: append([]string{w.baseline}, args...), dir: w.dir}}
	return row{name: name, against: "the baseline", ours: w.schemadiff(args...), theirs: theirs, target: t}
}
