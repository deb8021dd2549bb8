package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// firstRelease is the commit that later builds are held against.
const firstRelease = "3221f35"

// sharingRows times releases that share most of their files.
func sharingRows(w *workspace) ([]row, error) {
	if err := w.needBaseline(); err != nil {
		return nil, err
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

// corpusRows shows what has been added to small comparisons since the first release: more packages to start, deciding
// constraints and searching for examples.
func corpusRows(w *workspace) ([]row, error) {
	if err := w.needBaseline(); err != nil {
		return nil, err
	}
	wheels, err := mainPair.wheels(w)
	if err != nil {
		return nil, err
	}
	rows := []row{
		w.againstBaseline("`--version`", []string{"--version"}, target{timeRatio: 1.1}),
		w.againstBaseline(mainPair.String(), wheels, target{timeRatio: 1.1}),
	}
	for _, p := range [][3]string{
		{"airflow/%s", "3.0.0", "3.1.0"}, {"cert-manager/%s", "v1.19.0", "v1.20.0"}, {"cert-manager-helm/%s", "v1.15.0", "v1.19.0"},
		{"docker-engine/%s", "v27.5.1", "v28.0.0"}, {"gateway-api/%s/standard", "v1.1.0", "v1.2.0"},
		{"gateway-api/%s/experimental", "v1.1.0", "v1.2.0"}, {"kubernetes/%s", "1.31", "1.32"}, {"pulumi-docker/%s", "v4.0.0", "v4.2.0"},
		{"qdrant/%s", "v1.12.0", "v1.15.0"}, {"traefik-chart/%s", "v32.0.0", "v36.0.0"},
	} {
		releases := corpusPair{fmt.Sprintf(p[0], p[1]) + " to " + p[2], p[0], p[1], p[2]}
		rows = append(rows, w.againstBaseline(releases.name, releases.paths(w), target{timeRatio: 1.25}))
	}
	return rows, nil
}

// needBaseline builds the first release from this repository, unless its binary is at hand.
func (w *workspace) needBaseline() error {
	if w.baseline != "" {
		return nil
	}
	source := filepath.Join(w.dir, firstRelease)
	build := job{
		{argv: []string{"git", "-C", "../..", "archive", "--prefix", firstRelease + "/", "--output", source + ".tar", firstRelease}},
		{argv: []string{"tar", "-xf", source + ".tar"}, dir: w.dir},
		{argv: []string{"go", "build", "-o", source + ".exe", "./cmd/schemadiff"}, dir: source},
	}
	if _, err := build.run(w.ctx); err != nil {
		return err
	}
	w.baseline = source + ".exe"
	return nil
}

func (w *workspace) againstBaseline(name string, args []string, t target) row {
	theirs := job{{argv: append([]string{w.baseline}, args...), dir: w.dir}}
	return row{name: name, against: "commit " + firstRelease, ours: w.schemadiff(args...), theirs: theirs, target: t}
}
