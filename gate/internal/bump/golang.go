package bump

import (
	"cmp"
	"errors"
	"os/exec"
	"strings"

	"golang.org/x/mod/module"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
)

func hasGo() bool {
	_, err := exec.LookPath("go")
	return err == nil
}

// isGoCandidate goes by the name alone. Whether the module is an SDK shows when it is read.
func isGoCandidate(path string) bool {
	if strings.Contains(strings.ToLower(path), "pulumi") && hasGo() {
		return !lockfile.IsPulumiCore(path)
	}
	owner, _, ok := providerOfModule(path)
	return ok && (owner == "pulumi" || owner == "pulumiverse")
}

// providerOfModule reads the path of a provider's Go SDK, which has one of these forms after github.com/OWNER:
//
//	pulumi-NAME/sdk
//	pulumi-NAME/sdk/go/PACKAGE
//	pulumi-NAME-sdk, pulumi-NAME-sdk/MODULE    an SDK that is too large for one module
//
// pulumi-NAME-sdk/go is not among them. That is the Go part of a library in several languages.
func providerOfModule(path string) (owner, provider string, ok bool) {
	parts := strings.SplitN(path, "/", 4)
	if len(parts) < 3 || parts[0] != "github.com" {
		return "", "", false
	}
	below := strings.Join(parts[3:], "") + "/"
	provider, isPulumi := strings.CutPrefix(parts[2], "pulumi-")
	provider, isSplit := strings.CutSuffix(provider, "-sdk")
	if isSplit {
		return parts[1], provider, isPulumi && !strings.HasPrefix(below, "go/")
	}
	return parts[1], provider, isPulumi && (below == "sdk/" || strings.HasPrefix(below, "sdk/go/"))
}

// goName returns the name under which a module is reported. The modules of a split SDK share one.
func goName(path string) string {
	if _, _, ok := providerOfModule(path); ok {
		return strings.Join(strings.Split(path, "/")[:3], "/")
	}
	return path
}

// goLocators prefers the module itself. The provider's schema stands in where go is missing or cannot fetch it.
func goLocators(pkg lockfile.Package) ([]string, error) {
	path := cmp.Or(pkg.Repository, pkg.Name)
	var locators []string
	if hasGo() {
		locators = append(locators, "go:"+path+"@"+pkg.Spec)
	}
	// A schema is found by its tag, and a pseudo-version has none.
	if owner, provider, ok := providerOfModule(path); ok && !module.IsPseudoVersion(pkg.Spec) {
		version := strings.TrimSuffix(strings.TrimPrefix(pkg.Spec, "v"), "+incompatible")
		locators = append(locators, schemaLocator(owner, provider, version))
	}
	if len(locators) == 0 {
		return nil, errors.New("go is not on the PATH, and without it only a tagged release of github.com/OWNER/pulumi-NAME/sdk " +
			"can be checked, through its schema")
	}
	return locators, nil
}
