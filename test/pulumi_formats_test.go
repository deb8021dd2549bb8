//go:build realdata

package realdata_test

import (
	"os/exec"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// pulumiFormat finds one format of a provider's release.
type pulumiFormat func(t *testing.T, provider, version string) string

func pulumiWheel(t *testing.T, provider, version string) string {
	return realdata.Wheel(t, "pulumi-"+provider, version)
}

func pulumiSdist(t *testing.T, provider, version string) string {
	return realdata.Sdist(t, "pulumi-"+provider, version)
}

func pulumiNPM(t *testing.T, provider, version string) string {
	return realdata.NPM(t, "@pulumi/"+provider, version)
}

func pulumiGo(t *testing.T, provider, version string) string {
	return realdata.GoModule(t, "github.com/pulumi/pulumi-"+provider+"/sdk/"+semver.Major("v"+version), "v"+version)
}

func pulumiSchema(t *testing.T, provider, version string) string {
	return realdata.Shared(t, "corpus/pulumi-"+provider+"/v"+version+"/schema.json")
}

func (format pulumiFormat) load(t *testing.T, provider, version string) *model.API {
	t.Helper()
	api, err := loader.Load(t.Context(), format(t, provider, version), loader.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if api.Product != provider {
		t.Errorf("%s: the product is %q, want %q", api.Format, api.Product, provider)
	}
	return api
}

func TestPulumiFormatsAgree(t *testing.T) {
	for _, release := range []struct {
		provider, version string
		formats           []pulumiFormat
	}{
		{"tls", "4.11.1", []pulumiFormat{pulumiWheel, pulumiNPM, pulumiSchema}},
		{"random", "4.8.2", []pulumiFormat{pulumiSdist, pulumiNPM, pulumiSchema}},
		{"random", "4.16.0", []pulumiFormat{pulumiWheel, pulumiNPM, pulumiSchema}},
		{"docker", "3.6.1", []pulumiFormat{pulumiSdist, pulumiNPM, pulumiSchema}},
		{"kubernetes", "4.10.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"kubernetes", "4.26.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"kubernetes", "4.34.2", []pulumiFormat{pulumiWheel, pulumiNPM, pulumiGo}},
		{"aws", "7.43.0", []pulumiFormat{pulumiWheel, pulumiGo}},
		{"docker", "5.2.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"aws", "7.48.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"azure-native", "3.28.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"tls", "5.0.0", []pulumiFormat{pulumiWheel, pulumiSchema}},
		{"docker", "4.0.0", []pulumiFormat{pulumiSdist, pulumiSchema}},
		{"kubernetes", "3.19.0", []pulumiFormat{pulumiSdist, pulumiSchema}},
		// Components, methods, plain inputs, replacement paths and references to other packages.
		{"awsx", "3.9.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"eks", "4.3.0", []pulumiFormat{pulumiWheel, pulumiNPM}},
		{"command", "1.2.1", []pulumiFormat{pulumiWheel, pulumiNPM}},
	} {
		t.Run(release.provider+"-"+release.version, func(t *testing.T) {
			var apis []*model.API
			for _, format := range release.formats {
				apis = append(apis, format.load(t, release.provider, release.version))
			}
			for _, before := range apis {
				for _, after := range apis {
					if before != after {
						wantSameAPI(t, before, after)
					}
				}
			}
		})
	}
}

func TestTodaysGeneratorAgreesWithAnOlderWheel(t *testing.T) {
	generated := func(t *testing.T, provider, version string) string {
		folder := t.TempDir()
		sdkgen := exec.CommandContext(t.Context(), "go", "run", "-C", "tools/sdkgen", ".", "python", pulumiSchema(t, provider, version), folder)
		sdkgen.Dir = realdata.Root(t)
		if out, err := sdkgen.CombinedOutput(); err != nil {
			t.Fatalf("sdkgen: %v\n%s", err, out)
		}
		return folder
	}
	wantSameAPI(t, pulumiFormat(pulumiWheel).load(t, "tls", "5.0.0"), pulumiFormat(generated).load(t, "tls", "5.0.0"))
}

func compareBeyondDocs(t *testing.T, before, after *model.API) []diff.Change {
	t.Helper()
	result, err := diff.Compare(before, after, diff.Options{SkipDocs: true})
	if err != nil {
		t.Fatal(err)
	}
	return result.Changes
}

func wantSameAPI(t *testing.T, before, after *model.API) {
	t.Helper()
	for _, c := range compareBeyondDocs(t, before, after) {
		t.Errorf("%s to %s: %s %s: %s", before.Format, after.Format, c.Rule, c.Subject, c.Message)
	}
}
