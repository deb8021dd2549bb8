// Package github reads the locators that are short for a file at a release's tag on GitHub.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/download"
	"github.com/schemadiff/schemadiff/model"
)

const defaultBase = "https://raw.githubusercontent.com"

// Kubernetes reads k8s:1.32 and k8s:1.32.3.
type Kubernetes struct{}

// Load implements [source.Source]. A minor release stands for its first patch, as a tag cannot change and a branch can.
func (Kubernetes) Load(ctx context.Context, env *source.Env, locator string) (*model.API, error) {
	_, version, _ := strings.Cut(locator, ":")
	if source.IsRange(version) {
		return nil, source.ErrRange
	}
	version = strings.TrimPrefix(version, "v")
	tag := version
	if strings.Count(tag, ".") == 1 {
		tag += ".0"
	}
	if source.CheckExact(tag, model.SemVer) != nil {
		return nil, fmt.Errorf("%q is not a Kubernetes release; write k8s:1.32 or k8s:1.32.3", version)
	}
	api, err := load(ctx, env, "kubernetes/kubernetes/v"+tag, "api/openapi-spec/swagger.json")
	return stamp(api, "kubernetes", version), err
}

// Expand implements [source.Source]. It counts, since there is no list to ask for.
func (Kubernetes) Expand(_ context.Context, _ *source.Env, locator string) ([]string, error) {
	kind, text, _ := strings.Cut(locator, ":")
	from, to, isRange := strings.Cut(text, "..")
	if !isRange {
		return []string{locator}, nil
	}
	series, first, firstErr := lastNumber(from)
	other, last, lastErr := lastNumber(to)
	if firstErr != nil || lastErr != nil || series != other {
		return nil, errors.New("a range runs over minor releases, as in k8s:1.29..1.32, or over the patches of one, as in k8s:1.32.0..1.32.3")
	}
	if first > last {
		return nil, fmt.Errorf("the range runs backwards; write %s..%s", to, from)
	}
	var locators []string
	for n := first; n <= last; n++ {
		locators = append(locators, fmt.Sprintf("%s:%s.%d", kind, series, n))
	}
	return locators, nil
}

// lastNumber splits "1.32" into "1" and 32.
func lastNumber(version string) (series string, n uint64, err error) {
	version = strings.TrimPrefix(version, "v")
	dot := strings.LastIndex(version, ".")
	if dot < 0 || !source.OnlyOf(version, source.Digits+".") {
		return "", 0, strconv.ErrSyntax
	}
	n, err = strconv.ParseUint(version[dot+1:], 10, 8)
	return version[:dot], n, err
}

// Pulumi reads pulumi:NAME@VERSION and pulumi:OWNER/NAME@VERSION.
type Pulumi struct{}

const pulumiForm = "pulumi:NAME@VERSION or pulumi:OWNER/NAME@VERSION"

var errNoList = errors.New("GitHub's files come with no list of releases; name a version, or use pypi: or npm: for latest and for ranges")

// Load implements [source.Source].
func (Pulumi) Load(ctx context.Context, env *source.Env, locator string) (*model.API, error) {
	name, version, err := source.Split(locator, pulumiForm)
	if err != nil {
		return nil, err
	}
	owner := "pulumi"
	if before, after, ok := strings.Cut(name, "/"); ok {
		owner, name = before, after
	}
	if !source.IsName(owner) || !source.IsName(name) {
		return nil, fmt.Errorf("not the name of a Pulumi package; write %s", pulumiForm)
	}
	if version == source.Latest || source.IsRange(version) {
		return nil, errNoList
	}
	if err := source.CheckExact(version, model.SemVer); err != nil {
		return nil, err
	}
	version = strings.TrimPrefix(version, "v")
	plugin := "provider/cmd/pulumi-resource-" + name
	api, err := load(ctx, env, owner+"/pulumi-"+name+"/v"+version,
		plugin+"/schema.json", "schema.json", "sdk/schema.json", "assets/schema.json", "registry/schema.json", "schema.yaml", plugin+"/schema.yaml")
	return stamp(api, name, version), err
}

// Expand implements [source.Source].
func (Pulumi) Expand(_ context.Context, _ *source.Env, locator string) ([]string, error) {
	if source.IsRange(locator) {
		return nil, errNoList
	}
	return []string{locator}, nil
}

// load reads the first of the paths that exists at a tag, which is written OWNER/REPOSITORY/TAG.
func load(ctx context.Context, env *source.Env, tag string, paths ...string) (*model.API, error) {
	base := strings.TrimRight(cmp.Or(env.GitHubURL, defaultBase), "/") + "/" + tag + "/"
	return env.LoadImmutable(ctx, source.Immutable{
		Key: download.Redact(base) + paths[0],
		Download: func() ([]byte, error) {
			for _, path := range paths {
				data, err := get(ctx, env, base, path)
				if err == nil {
					return data, nil
				}
				if status, ok := errors.AsType[*download.StatusError](err); !ok || status.Code != http.StatusNotFound {
					return nil, fmt.Errorf("%s: %w", download.Redact(base+path), err)
				}
			}
			return nil, fmt.Errorf("there is no such release, or its API is kept elsewhere: %s answers 404", download.Redact(base+paths[0]))
		},
	})
}

// linkTarget matches what is served for a symbolic link: the path of its target, and nothing else.
var linkTarget = lazyregexp.New(`^[\w.][\w./-]*\.(json|ya?ml)$`)

// get downloads a file of a repository, and follows the symbolic links that stay within it.
func get(ctx context.Context, env *source.Env, base, file string) ([]byte, error) {
	const maxLinks = 8
	for range maxLinks {
		data, err := env.Get(ctx, env.Name, base+file)
		if err != nil || !linkTarget().Match(data) {
			return data, err
		}
		if file = path.Join(path.Dir(file), string(data)); !fs.ValidPath(file) {
			return nil, errors.New("a symbolic link leads outside the repository")
		}
	}
	return nil, errors.New("too many levels of symbolic links")
}

// stamp gives a release the version of its tag: the files in these repositories state none, or a placeholder.
func stamp(api *model.API, name, version string) *model.API {
	if api != nil {
		api.Name, api.Version, api.Scheme = cmp.Or(api.Name, name), version, model.SemVer
	}
	return api
}
