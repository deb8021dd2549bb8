package pulumi

import (
	"strings"
	"testing"
)

func TestSplitGoImport(t *testing.T) {
	for path, want := range map[string]string{
		"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config":               "pulumi config",
		"example.com/pulumi-aws/sdk/v7/go/aws":                           "pulumi-aws",
		"example.com/pulumi-kubernetes/sdk/v4/go/kubernetes/apps/v1":     "pulumi-kubernetes apps v1",
		"example.com/pulumi-docker-build/sdk/go/dockerbuild":             "pulumi-docker-build",
		"example.com/pulumi-azure-native-sdk/v3":                         "pulumi-azure-native",
		"example.com/pulumi-azure-native-sdk/storage/v2/v20230101":       "pulumi-azure-native storage v20230101",
		"example.com/pulumi-azure-native-sdk/storage/v20230101":          "pulumi-azure-native storage v20230101",
		"example.com/pulumi-terraform-provider/sdks/go/random/v3/random": "pulumi-random",
		"encoding/json": "encoding/json",
	} {
		name, steps := SplitGoImport(path)
		if got := strings.Join(append([]string{name}, steps...), " "); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
