package bump

import (
	"errors"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
)

func isGoCandidate(module string) bool {
	owner, _, ok := providerOfModule(module)
	return ok && (owner == "pulumi" || owner == "pulumiverse")
}

// providerOfModule reads the path of a provider's Go SDK: github.com/OWNER/pulumi-NAME/sdk or, for an SDK too large
// for one module, github.com/OWNER/pulumi-NAME-sdk and the modules below it.
func providerOfModule(path string) (owner, provider string, ok bool) {
	parts := strings.Split(path, "/")
	if len(parts) < 3 || parts[0] != "github.com" {
		return "", "", false
	}
	provider, isPulumi := strings.CutPrefix(parts[2], "pulumi-")
	provider, isSplit := strings.CutSuffix(provider, "-sdk")
	return parts[1], provider, isPulumi && (isSplit || len(parts) == 4 && parts[3] == "sdk")
}

// goName returns the name under which a module is reported. The modules of a split SDK share one.
func goName(module string) string {
	if _, _, ok := providerOfModule(module); ok {
		return strings.Join(strings.Split(module, "/")[:3], "/")
	}
	return module
}

func goLocators(pkg lockfile.Package) ([]string, error) {
	owner, provider, ok := providerOfModule(pkg.Name)
	if !ok {
		return nil, errors.New("a Go module is checked through its Pulumi schema, so its path must be github.com/OWNER/pulumi-NAME/sdk")
	}
	version := strings.TrimSuffix(strings.TrimPrefix(pkg.Spec, "v"), "+incompatible")
	return []string{schemaLocator(owner, provider, version)}, nil
}
