package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// firstRelease is the last commit that judged constraints by their spelling alone.
const firstRelease = "3221f35"

// corpusRows shows what it costs to decide constraints and to search for examples.
func corpusRows(w *workspace) ([]row, error) {
	corpus, err := filepath.Abs("../../../shared/corpus")
	if err != nil {
		return nil, err
	}
	released, err := w.buildCommit(firstRelease)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, p := range [][3]string{
		{"airflow/%s", "3.0.0", "3.1.0"}, {"cert-manager/%s", "v1.19.0", "v1.20.0"}, {"cert-manager-helm/%s", "v1.15.0", "v1.19.0"},
		{"docker-engine/%s", "v27.5.1", "v28.0.0"}, {"gateway-api/%s/standard", "v1.1.0", "v1.2.0"},
		{"gateway-api/%s/experimental", "v1.1.0", "v1.2.0"}, {"kubernetes/%s", "1.31", "1.32"}, {"pulumi-docker/%s", "v4.0.0", "v4.2.0"},
		{"qdrant/%s", "v1.12.0", "v1.15.0"}, {"traefik-chart/%s", "v32.0.0", "v36.0.0"},
	} {
		before, after := filepath.Join(corpus, fmt.Sprintf(p[0], p[1])), filepath.Join(corpus, fmt.Sprintf(p[0], p[2]))
		rows = append(rows, row{
			name: fmt.Sprintf(p[0], p[1]) + " to " + p[2], against: "commit " + firstRelease, ours: w.schemadiff(before, after),
			theirs: job{{argv: []string{released, before, after}, dir: w.dir}}, target: target{timeRatio: 1.25},
		})
	}
	return rows, nil
}

// buildCommit builds the command as it was at a commit of this repository, and returns the path of the binary.
func (w *workspace) buildCommit(commit string) (string, error) {
	archive, source, binary := filepath.Join(w.dir, commit+".tar"), filepath.Join(w.dir, commit), filepath.Join(w.dir, "schemadiff-"+commit)
	for _, argv := range [][]string{
		{"git", "-C", "../..", "archive", "--prefix", commit + "/", "--output", archive, commit},
		{"tar", "-C", w.dir, "-xf", archive},
		{"go", "-C", source, "build", "-o", binary, "./cmd/schemadiff"},
	} {
		if out, err := exec.CommandContext(w.ctx, argv[0], argv[1:]...).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w: %s", argv[0], err, out)
		}
	}
	return binary, nil
}
