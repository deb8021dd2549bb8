package bump

import (
	"errors"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
)

// isCandidate reports whether a package may hold an API model, and the policy wants it checked.
func isCandidate(pkg lockfile.Package, p *policy.Policy) bool {
	var usual bool
	switch pkg.Ecosystem {
	case lockfile.PyPI:
		usual = strings.HasPrefix(pkg.Name, "pulumi-") || strings.HasPrefix(pkg.Name, "pulumiverse-")
	case lockfile.NPM:
		usual = strings.HasPrefix(pkg.Name, "@pulumi/") || strings.HasPrefix(pkg.Name, "@pulumiverse/")
	case lockfile.Go:
		owner, _, ok := providerOfModule(pkg.Name)
		usual = ok && (owner == "pulumi" || owner == "pulumiverse")
	case lockfile.Helm:
		usual = true
	}
	return (usual || policy.MatchPackage(p.Packages, pkg.Name)) && !policy.MatchPackage(p.Skip, pkg.Name)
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

// nameOf returns the name under which a package is reported. The modules of a split Go SDK share one.
func nameOf(pkg lockfile.Package) string {
	if _, _, ok := providerOfModule(pkg.Name); ok && pkg.Ecosystem == lockfile.Go {
		return strings.Join(strings.Split(pkg.Name, "/")[:3], "/")
	}
	return pkg.Name
}

// locatorOf returns the locator of a pinned package. The loader refuses a name or version that could be taken for
// anything else.
func locatorOf(pkg lockfile.Package) (string, error) {
	if strings.Contains(pkg.Spec, "..") || strings.Contains(pkg.Spec, "@") || pkg.Spec == "latest" {
		return "", errors.New("its version is not that of one release")
	}
	switch pkg.Ecosystem {
	case lockfile.Helm:
		repository := strings.TrimPrefix(strings.TrimPrefix(pkg.Repository, "@"), "alias:")
		return "helm:" + repository + "/" + pkg.Name + "@" + pkg.Spec, nil
	case lockfile.Go:
		owner, provider, ok := providerOfModule(pkg.Name)
		if !ok {
			return "", errors.New("a Go module is checked through its Pulumi schema, so its path must be github.com/OWNER/pulumi-NAME/sdk")
		}
		version := strings.TrimSuffix(strings.TrimPrefix(pkg.Spec, "v"), "+incompatible")
		if owner != "pulumi" {
			provider = owner + "/" + provider
		}
		return "pulumi:" + provider + "@" + version, nil
	default:
		return string(pkg.Ecosystem) + ":" + pkg.Name + "@" + pkg.Spec, nil
	}
}
