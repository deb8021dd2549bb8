// Package loader reads one release of an API into a [model.API].
//
// A locator says where the release is:
//
//	./dist/acme.whl               a file, a folder, or a zip or tar archive; "-" is standard input
//	pypi:NAME@VERSION             a wheel, through pip or uv
//	npm:NAME@VERSION              an archive, through npm
//	go:MODULE@VERSION             a Pulumi SDK for Go, through go
//	helm:REPOSITORY/CHART@VERSION a chart, through helm
//	git:REV:PATH                  a file or folder in a commit
//	https://example.com/api.json  a file or archive on a server
//	k8s:1.32                      Kubernetes' OpenAPI document, from GitHub
//	pulumi:[OWNER/]NAME@VERSION   a Pulumi package schema, from GitHub
//
// The format is detected by content: a Pulumi SDK for Python, npm or Go, a Pulumi package schema, Kubernetes' OpenAPI,
// CRDs, a Helm chart, Swagger or OpenAPI, or a JSON Schema. Input is parsed and never run, and is held to limits on
// size and nesting, so it need not be trusted. A locator, though, can name any file or address.
package loader

import (
	"context"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/cache"
	"github.com/schemadiff/schemadiff/loader/internal/source/download"
	"github.com/schemadiff/schemadiff/loader/internal/source/web"
	"github.com/schemadiff/schemadiff/model"
)

// ErrNoAPI matches, by [errors.Is], the error for an input that is readable but holds no API model: Pulumi's core
// SDK, or a format that is unknown.
var ErrNoAPI = input.ErrNoAPI

// Options adjust [Load] and [Versions]. The zero value is ready to use.
type Options struct {
	// Version replaces the version that the input or its locator states.
	Version string
	// Stdin is what the locator "-" reads. The default is [os.Stdin].
	Stdin io.Reader
	// Repository is a folder in the repository that git: locators read. The default is the current folder.
	Repository string

	// CacheDir holds downloaded releases. The default is "schemadiff" in [os.UserCacheDir].
	CacheDir string
	// Offline forbids the network: a release that is not in the cache is an error.
	Offline bool
	// FollowRemoteRefs fetches the references that are URLs. Otherwise they are opaque.
	FollowRemoteRefs bool
	// GitHubURL is the base address of raw files for k8s: and pulumi: locators, to which "/OWNER/REPOSITORY/TAG/PATH"
	// is added. The default is GitHub's own.
	GitHubURL string
	// Prereleases includes pre-releases in a range.
	Prereleases bool
	// Progress, if set, is told about downloads. It is never called for a release that is at hand, and may be called
	// from several goroutines at once.
	Progress func(Progress)
}

// Progress is the state of one download.
type Progress struct {
	// Locator names what is being fetched. It holds no credentials.
	Locator string
	// Bytes have arrived, of Total. Either is 0 while it is unknown.
	Bytes, Total int64
	// Done is set in the last call, whether or not the download succeeded.
	Done bool
}

// Load reads the release that a locator names. An input that is partly unreadable, or has no kinds, is an error. Errors
// start with the locator and hold no credentials. Load is safe for concurrent use, also of one cache by many processes.
func Load(ctx context.Context, locator string, opts Options) (*model.API, error) {
	env := newEnv(locator, opts)
	api, err := sourceOf(locator, opts).Load(ctx, env, locator)
	if err != nil {
		return nil, named(env.Name, err)
	}
	if opts.Version != "" {
		api.Version = opts.Version
	}
	return api, nil
}

// Versions returns a locator for each release in a range, oldest first. Both ends are included:
//
//	pypi:NAME@4.17.0..4.22.0, and likewise npm:, go: and helm:
//	git:v1.0.0..v1.2.0:PATH
//	k8s:1.29..1.32
//
// Any other locator gives itself. There is always at least one.
func Versions(ctx context.Context, locator string, opts Options) ([]string, error) {
	env := newEnv(locator, opts)
	locators, err := sourceOf(locator, opts).Expand(ctx, env, locator)
	if err != nil {
		return nil, named(env.Name, err)
	}
	return locators, nil
}

// Redact returns a locator as it may be printed: if it holds an address, without the user, password and query.
func Redact(locator string) string { return download.Redact(locator) }

func newEnv(locator string, opts Options) *source.Env {
	env := &source.Env{
		Name:             Redact(filepath.ToSlash(locator)),
		Cache:            cache.Cache{Dir: opts.CacheDir},
		Offline:          opts.Offline,
		FollowRemoteRefs: opts.FollowRemoteRefs,
		Prereleases:      opts.Prereleases,
		GitHubURL:        opts.GitHubURL,
		Repository:       opts.Repository,
	}
	if locator == stdinLocator {
		env.Name = "standard input"
	}
	if opts.Progress != nil {
		env.Progress = func(name string, bytes, total int64, done bool) {
			opts.Progress(Progress{Locator: name, Bytes: bytes, Total: total, Done: done})
		}
	}
	env.Read = func(ctx context.Context, set *files.Set) (*model.API, error) {
		defer set.Close()
		done, err := takeTurn(ctx, set)
		if err != nil {
			return nil, err
		}
		defer done()
		in := input.New(set)
		if opts.FollowRemoteRefs {
			in.Remote = web.References(env)
		}
		return readFolder(ctx, in, readersFor(locator))
	}
	return env
}

// named starts an error with the input's name, unless it starts with that, or with a file below it, already.
func named(name string, err error) error {
	for _, spelling := range []string{name, path.Clean(name)} {
		if rest, ok := strings.CutPrefix(err.Error(), spelling); name == "" || ok && strings.IndexAny(rest, ":/") == 0 {
			return err
		}
	}
	return fmt.Errorf("%s: %w", name, err)
}
