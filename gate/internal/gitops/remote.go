package gitops

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// Remote is a set of manifests from outside the repository, such as an operator's CRDs.
type Remote struct {
	// Address is the same for every version. It may hold a credential.
	Address string
	Version string
	// File is the whole address, if that is of one file which can be downloaded.
	File string
	At   model.Location

	route route
}

var (
	revisionParameter = lazyregexp.New(`[?&](?:ref|version)=([^&]*)`)
	versionInPath     = lazyregexp.New(`v?\d+\.\d+(?:\.\d+)?(?:-(?:alpha|beta|rc)[.\d]*\d)?|\b[0-9a-f]{7,40}\b`)
	credentials       = lazyregexp.New(`(://)[^/\s]*@|\?\S*`)
)

// NewRemote takes the version out of an address as kustomize and kubectl know them:
// https://example.com/shop//crds?ref=v2.1.0, or https://example.com/releases/download/v2.1.0/crds.yaml.
func NewRemote(reference string, at model.Location) Remote {
	remote := Remote{At: at}
	address, _, _ := strings.Cut(reference, "?")
	if match := revisionParameter().FindStringSubmatch(reference); match != nil {
		remote.Address, remote.Version = address, match[1]
		return remote
	}
	if strings.HasSuffix(address, ".yaml") || strings.HasSuffix(address, ".yml") || strings.HasSuffix(address, ".json") {
		remote.File = address
	}
	// A host may look like a version.
	scheme, rest, _ := strings.Cut(address, "://")
	host, rest, _ := strings.Cut(rest, "/")
	remote.Version = strings.Join(slices.Compact(versionInPath().FindAllString(rest, -1)), "/")
	remote.Address = scheme + "://" + host + "/" + versionInPath().ReplaceAllString(rest, "VERSION")
	return remote
}

// WithoutCredentials returns an address without its user, password and query.
func WithoutCredentials(address string) string { return credentials().ReplaceAllString(address, "$1") }
