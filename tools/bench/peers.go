package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// corpusPair is two releases in the shared corpus. In its pattern, %s stands for the version.
type corpusPair struct{ name, pattern, old, new string }

var (
	kubernetesSpecs = corpusPair{"Kubernetes 1.31 to 1.32", "kubernetes/%s/swagger.json.unprocessed", "1.31", "1.32"}
	qdrantSpecs     = corpusPair{"Qdrant 1.12.0 to 1.15.0", "qdrant/%s/openapi.json", "v1.12.0", "v1.15.0"}
	pulumiSchemas   = corpusPair{"pulumi-kubernetes schema 3.18.3 to 3.19.0", "pulumi-kubernetes/%s/schema.json", "v3.18.3", "v3.19.0"}
	httpRoutes      = corpusPair{"HTTPRoute CRD v1.1.0 to v1.2.0", "gateway-api/%s/standard/gateway.networking.k8s.io_httproutes.yaml", "v1.1.0", "v1.2.0"}
)

func (p corpusPair) paths(w *workspace) []string {
	return []string{filepath.Join(w.corpus, fmt.Sprintf(p.pattern, p.old)), filepath.Join(w.corpus, fmt.Sprintf(p.pattern, p.new))}
}

// peerRows sets the command against the tools that read one of its formats. All are given local files only.
func peerRows(w *workspace) ([]row, error) {
	rows, err := oasdiffRows(w, kubernetesSpecs.paths(w), qdrantSpecs.paths(w))
	if err != nil {
		return nil, err
	}
	if tool, ok := onPath("crdify"); ok {
		crds := httpRoutes.paths(w)
		rows = append(rows, row{
			name: httpRoutes.name, against: "crdify", ours: w.schemadiff(crds...),
			// It exits 1 on an incompatible change, and this pair has one.
			theirs: job{{argv: []string{tool, "file://" + crds[0], "file://" + crds[1]}, exit: 1}},
			target: target{timeRatio: 1. / 3},
		})
	}
	if tool, ok := onPath("schema-tools"); ok {
		schemas := pulumiSchemas.paths(w)
		rows = append(rows, row{
			name: pulumiSchemas.name, against: "pulumi/schema-tools", ours: w.schemadiff(schemas...),
			theirs: job{{argv: []string{tool, "compare", "-p", "kubernetes", "--old-path", schemas[0], "--new-path", schemas[1]}}},
			target: target{timeRatio: 1. / 2},
		})
	}
	return rows, nil
}

func oasdiffRows(w *workspace, kubernetes, qdrant []string) ([]row, error) {
	oasdiff := filepath.Join(w.dir, "oasdiff.exe") // Windows needs the extension, and no other system minds it.
	setup := job{{argv: []string{"go", "build", "-o", oasdiff, "github.com/oasdiff/oasdiff"}, dir: "../peers"}}
	// oasdiff reads only OpenAPI 3. Converting for it is not timed.
	converted := []string{filepath.Join(w.dir, "kubernetes-old.json"), filepath.Join(w.dir, "kubernetes-new.json")}
	for i, path := range kubernetes {
		setup = append(setup, command{argv: []string{"go", "run", "./tov3", path, converted[i]}, dir: "../peers"})
	}
	if _, err := setup.run(w.ctx); err != nil {
		return nil, err
	}
	changelog := func(specs []string) job {
		return job{{argv: []string{oasdiff, "changelog", "--allow-external-refs=false", specs[0], specs[1]}, dir: w.dir}}
	}
	return []row{
		{
			name: kubernetesSpecs.name, against: "oasdiff", ours: w.schemadiff(kubernetes...), theirs: changelog(converted),
			target: target{timeRatio: 1. / 30, memoryRatio: 1. / 4},
		},
		{
			name: qdrantSpecs.name, against: "oasdiff", ours: w.schemadiff(qdrant...), theirs: changelog(qdrant),
			target: target{timeRatio: 1},
		},
	}, nil
}

// onPath finds a peer that tools/peers does not pin, and says so if it is absent.
func onPath(name string) (string, bool) {
	path, err := exec.LookPath(name)
	if err != nil {
		fmt.Fprintf(os.Stderr, "bench: %s is not on the PATH, so it is not timed\n", name)
	}
	return path, err == nil
}
