// Package registry is the part that PyPI, npm, Go and Helm locators share: NAME@VERSION, latest, ranges, the cache, and
// running the user's own client, which knows the mirrors, credentials and proxies.
package registry

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/model"
)

// Package is one name in a registry. Its methods run a client, and get only versions that were checked.
type Package interface {
	// Name is the package's own name, and Key identifies it among all registries. Neither holds a credential.
	Name() string
	Key() string
	// Download returns the archive of a release.
	Download(ctx context.Context, w *Workspace, version string) ([]byte, error)
	// Latest returns the version that the client would install.
	Latest(ctx context.Context, w *Workspace) (string, error)
	// Versions returns the published versions in any order: at least those in the range.
	Versions(ctx context.Context, w *Workspace, r source.Range) ([]string, error)
}

// Registry is a [source.Source] of packages.
type Registry struct {
	// Form shows how a locator is written.
	Form   string
	Scheme model.Scheme
	// ShortVersions says that a release may be numbered "1.2". [Package.Download] must then not take that for a range.
	ShortVersions bool
	// Package checks a name.
	Package func(name string) (Package, error)
}

func (r Registry) parse(locator string) (p Package, version string, err error) {
	name, version, err := source.Split(locator, r.Form)
	if err != nil {
		return nil, "", err
	}
	p, err = r.Package(name)
	return p, version, err
}

// Load implements [source.Source].
func (r Registry) Load(ctx context.Context, env *source.Env, locator string) (*model.API, error) {
	p, version, err := r.parse(locator)
	if err != nil {
		return nil, err
	}
	if source.IsRange(version) {
		return nil, source.ErrRange
	}
	if version == source.Latest {
		if version, err = ask(env, func(w *Workspace) (string, error) { return p.Latest(ctx, w) }); err != nil {
			return nil, err
		}
	}
	if r.ShortVersions {
		_, err = source.ParseVersion(version, r.Scheme)
	} else {
		err = source.CheckExact(version, r.Scheme)
	}
	if err != nil {
		return nil, err
	}
	api, err := env.LoadImmutable(ctx, source.Immutable{
		Key:     p.Key() + "@" + version,
		Package: true,
		Download: func() ([]byte, error) {
			return ask(env, func(w *Workspace) ([]byte, error) { return p.Download(ctx, w, version) })
		},
	})
	if err != nil {
		return nil, err
	}
	api.Name = cmp.Or(api.Name, p.Name())
	if api.Version == "" {
		api.Version, api.Scheme = version, r.Scheme
	}
	return api, nil
}

// Expand implements [source.Source].
func (r Registry) Expand(ctx context.Context, env *source.Env, locator string) ([]string, error) {
	p, text, err := r.parse(locator)
	if err != nil || !source.IsRange(text) {
		return []string{locator}, err
	}
	span, err := source.ParseRange(text, r.Scheme, env.Prereleases)
	if err != nil {
		return nil, err
	}

	// A range can gain releases, so the answer is remembered only for runs that may not ask again.
	key := fmt.Sprintf("%s@%s prereleases=%t", p.Key(), text, env.Prereleases)
	var published []string
	if path, ok := env.Cache.Find(key); ok && env.Offline {
		var remembered []byte
		remembered, err = os.ReadFile(path)
		published = strings.Fields(string(remembered))
	} else {
		published, err = ask(env, func(w *Workspace) ([]string, error) { return p.Versions(ctx, w, span) })
	}
	if err != nil {
		return nil, err
	}
	versions, err := span.Select(published)
	if err != nil {
		return nil, err
	}
	if !env.Offline {
		if err := env.Cache.Put(key, []byte(strings.Join(versions, "\n"))); err != nil {
			return nil, err
		}
	}
	locators := make([]string, len(versions))
	for i, version := range versions {
		locators[i] = strings.TrimSuffix(locator, text) + version
	}
	return locators, nil
}

// ask runs a step that needs the network in a workspace of its own.
func ask[T any](env *source.Env, step func(*Workspace) (T, error)) (answer T, err error) {
	err = env.Online(env.Name, func(func(bytes, total int64)) error {
		w, err := newWorkspace()
		if err != nil {
			return err
		}
		defer w.remove()
		answer, err = step(w)
		return err
	})
	return answer, err
}
