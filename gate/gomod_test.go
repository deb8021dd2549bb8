package gate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/gitrepo/gittest"
	"github.com/schemadiff/schemadiff/internal/goproxytest"
	"github.com/schemadiff/schemadiff/loader"
)

func TestAGoModuleIsAnSDKByWhatItHolds(t *testing.T) {
	// Nothing in this path says Pulumi.
	const sdk, commit = "example.com/acme/v2", "v2.4.1-0.20240102030405-abcdefabcdef"
	proxy := goproxytest.New(t)
	for version, release := range map[string]string{"v2.3.0": "v1", commit: "v2"} {
		files := goproxytest.Folder(t, "../fixtures/acme/"+release+"/go")
		for name, text := range files {
			files[name] = strings.ReplaceAll(text, "example.com/pulumi-acme/sdk/v2", sdk)
		}
		proxy.Publish(sdk, version, files)
	}
	for _, library := range []string{"example.com/library", "example.com/pulumi-helpers/sdk"} {
		for _, version := range []string{"v1.0.0", "v1.1.0"} {
			proxy.Publish(library, version, map[string]string{"a.go": "package a", "schema.json": `{"type": "object", "properties": {}}`})
		}
	}

	const goMod = `module example.com/site
require (
	github.com/pulumi/pulumi/sdk/v3 v3.0.0
	example.com/acme/v2 %s
	example.com/library %[2]s
	example.com/pulumi-helpers/sdk %[2]s
	example.com/private %[2]s
)`
	repo := gittest.New(t)
	repo.Write("go.mod", fmt.Sprintf(goMod, "v2.3.0", "v1.0.0"))
	repo.Write("main.go", `package main
import ("example.com/acme/v2/acme/apps/v1"; "github.com/pulumi/pulumi/sdk/v3/go/pulumi")
var _ = v1.WorkloadSpecArgs{HostNetwork: pulumi.Bool(true)}`)
	repo.Git("add", "--all")
	repo.Git("commit", "--message", "base")
	repo.Write("go.mod", fmt.Sprintf(goMod, commit, "v1.1.0"))

	outcome, err := gate.Bump(t.Context(), "HEAD", "", gate.Options{
		Policy: gate.Policy{Uses: []string{repo.Dir}}, Loader: loader.Options{Repository: repo.Dir, CacheDir: t.TempDir()},
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, result := range outcome.Document.Comparisons {
		for _, c := range result.Changes {
			if c.Impact == diff.Used {
				got = append(got, result.New.Name+" "+c.Subject)
			}
		}
	}
	b := outcome.Document.Bump
	for _, p := range b.NotChecked {
		got = append(got, "not checked: "+p.Name)
	}
	for _, u := range b.Unexamined {
		got = append(got, "not examined: "+u.What)
	}
	const want = "example.com/acme apps/v1:WorkloadSpec.hostNetwork, not checked: example.com/pulumi-helpers/sdk, not examined: example.com/private"
	if text := strings.Join(got, ", "); text != want || len(b.Failed) > 0 {
		t.Errorf("got %s, and the failures %v; want %s", text, b.Failed, want)
	}
}
