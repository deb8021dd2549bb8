// Package helm gets chart archives through the user's helm. It changes neither the user's list of repositories nor
// their cached indexes.
package helm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/download"
	"github.com/schemadiff/schemadiff/loader/internal/source/registry"
	"github.com/schemadiff/schemadiff/model"
)

const form = "helm:REPOSITORY/CHART@VERSION"

// Source reads helm:REPOSITORY/CHART@VERSION, where REPOSITORY is an address or the name that helm knows one by.
var Source = registry.Registry{Form: form, Scheme: model.SemVer, ShortVersions: true, Package: parse}

var client = registry.Client{
	Program: "helm",
	Unset:   []string{"HELM_DEBUG"},
	Explain: func(line string) (string, bool) {
		cause, ok := strings.CutPrefix(line, "Error: ")
		if !ok && strings.HasPrefix(line, "failed to fetch") { // The cause of a failed update is on standard output.
			return line + ".", true
		}
		return cause, ok
	},
}

type chart struct {
	repository, name string
	// scheme is that of the repository's address, and is empty if the repository is given by name.
	scheme string
}

func parse(text string) (registry.Package, error) {
	slash := strings.LastIndex(text, "/")
	if slash < 0 {
		return nil, fmt.Errorf("a repository is needed; write %s", form)
	}
	c := chart{repository: strings.TrimRight(text[:slash], "/"), name: text[slash+1:]}
	if !source.IsName(text[:slash]) {
		u, err := url.Parse(c.repository)
		if err != nil || u.Scheme == "" || u.Host == "" || strings.ContainsAny(c.repository, " #") {
			return nil, errors.New("the repository is neither a name nor an https://, http:// or oci:// address")
		}
		c.scheme = u.Scheme
	}
	if !source.IsName(c.name) {
		return nil, fmt.Errorf("%q is not the name of a chart", c.name)
	}
	return c, nil
}

func (c chart) Name() string { return c.name }
func (c chart) Key() string  { return "helm:" + download.Redact(c.repository) + "/" + c.name }

func (c chart) Download(ctx context.Context, w *registry.Workspace, version string) ([]byte, error) {
	s, err := c.open(ctx, w)
	if err != nil {
		return nil, err
	}
	// helm takes "1.2" for the range 1.2.x unless the index has a version that is spelled so.
	if c.scheme != "oci" && source.CheckExact(version, model.SemVer) != nil {
		if published, err := s.search(ctx); err != nil || !slices.Contains(published, version) {
			return nil, cmp.Or[error](err, &source.MissingError{Version: version, Published: published})
		}
	}
	err = s.pull(ctx, version)
	// An index matches a version with or without its "v", and a registry only the very tag.
	if c.scheme == "oci" && registry.Says(err, "not found") {
		other, hadV := strings.CutPrefix(version, "v")
		if !hadV {
			other = "v" + version
		}
		if s.pull(ctx, other) == nil {
			err = nil
		}
	}
	if registry.Says(err, "no chart version found") {
		if published, _ := s.search(ctx); len(published) > 0 {
			return nil, &source.MissingError{Version: version, Published: published}
		}
	}
	if err != nil {
		return nil, err
	}
	return w.Downloaded(".tgz")
}

func (c chart) Latest(ctx context.Context, w *registry.Workspace) (string, error) {
	s, err := c.open(ctx, w)
	if err != nil {
		return "", err
	}
	if c.scheme == "oci" {
		published, _ := c.publicVersions(ctx) // helm may have a login.
		if newest := source.Newest(published, model.SemVer, 1); newest != nil {
			return newest[0], nil
		}
	}
	return s.highest(ctx, ">=0")
}

func (c chart) Versions(ctx context.Context, w *registry.Workspace, r source.Range) ([]string, error) {
	s, err := c.open(ctx, w)
	if err != nil {
		return nil, err
	}
	if c.scheme != "oci" {
		return s.search(ctx)
	}
	if published, err := c.publicVersions(ctx); err == nil {
		return published, nil
	}
	// helm may have a login, and can be asked for one version after another.
	return r.Descend(func(constraints string) (string, error) {
		if r.WantsPrereleases() {
			constraints += ",>=0.0.0-0"
		}
		version, err := s.highest(ctx, constraints)
		if registry.Says(err, "could not locate a version") {
			return "", nil
		}
		return version, err
	})
}

// session is helm, set up to reach one chart.
type session struct {
	workspace *registry.Workspace
	client    registry.Client
	reference string // what helm's commands call the chart
}

// open gets the repository's current index into the workspace. A repository that the user has added is used under its
// name, which brings its credentials.
func (c chart) open(ctx context.Context, w *registry.Workspace) (*session, error) {
	s := &session{workspace: w, client: client, reference: c.repository + "/" + c.name}
	if c.scheme == "oci" {
		return s, nil
	}
	s.client.Set = []string{"HELM_REPOSITORY_CACHE=" + w.Temp}
	known, err := s.repositories(ctx)
	if err != nil {
		return nil, err
	}
	for _, r := range known {
		if r.Name == c.repository || strings.TrimRight(r.URL, "/") == c.repository {
			s.reference = r.Name + "/" + c.name
			out, err := s.run(ctx, "repo", "update", "--", r.Name)
			if _, cause, failed := strings.Cut(out, "Unable to get an update"); failed { // Helm 3 exits 0 for that.
				_, cause, _ = strings.Cut(cause, "\n")
				cause, _, _ = strings.Cut(cause, "\n")
				err = fmt.Errorf("helm cannot update the repository %s: %s", r.Name, download.Scrub(strings.TrimSpace(cause)))
			}
			return s, err
		}
	}
	switch c.scheme {
	case "":
		return nil, fmt.Errorf("helm knows no repository named %s; run helm repo add, or give its address", c.repository)
	case "https", "http":
		const name = "schemadiff"
		s.reference = name + "/" + c.name
		s.client.Set = append(s.client.Set, "HELM_REPOSITORY_CONFIG="+filepath.Join(w.Temp, "repositories.yaml"))
		_, err := s.run(ctx, "repo", "add", "--", name, c.repository)
		return s, err
	}
	// Other schemes run a plugin, and the address may come from a pull request.
	return nil, fmt.Errorf("a %s:// repository is used only after helm repo add", c.scheme)
}

func (s *session) run(ctx context.Context, args ...string) (string, error) {
	out, err := s.workspace.Run(ctx, s.client, args...)
	// As for docker, a registry on this machine may do without TLS. No other may: the address can come from a pull request.
	if registry.Says(err, "HTTP response to HTTPS client") && isOnLoopback(s.reference) {
		return s.workspace.Run(ctx, s.client, slices.Insert(args, slices.Index(args, "--"), "--plain-http")...)
	}
	return out, err
}

func isOnLoopback(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "oci" && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

func (s *session) pull(ctx context.Context, version string) error {
	_, err := s.run(ctx, "pull", "--destination=.", "--version="+version, "--", s.reference)
	return err
}

type repository struct{ Name, URL string }

func (s *session) repositories(ctx context.Context) ([]repository, error) {
	out, err := s.run(ctx, "repo", "list", "--output=json")
	if registry.Says(err, "no repositories") || err == nil && strings.TrimSpace(out) == "" {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var known []repository
	if err := json.Unmarshal([]byte(out), &known); err != nil {
		return nil, fmt.Errorf("cannot read helm's list of repositories: %w", err)
	}
	return known, nil
}

// search returns every version in the repository's index.
func (s *session) search(ctx context.Context) ([]string, error) {
	out, err := s.run(ctx, "search", "repo", "--versions", "--devel", "--output=json", "--", s.reference)
	if err != nil {
		return nil, err
	}
	var matches []struct{ Name, Version string }
	if err := json.Unmarshal([]byte(out), &matches); err != nil {
		return nil, fmt.Errorf("cannot read helm's list of versions: %w", err)
	}
	var versions []string
	for _, m := range matches {
		if m.Name == s.reference { // The search also finds longer names.
			versions = append(versions, m.Version)
		}
	}
	if len(versions) == 0 {
		return nil, errors.New("the repository has no such chart")
	}
	return versions, nil
}

// highest returns the highest version that meets the constraints.
func (s *session) highest(ctx context.Context, constraints string) (string, error) {
	out, err := s.run(ctx, "show", "chart", "--version="+constraints, "--", s.reference)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(out) { // Some versions of helm print notices among the YAML.
		if version, ok := strings.CutPrefix(line, "version: "); ok {
			return strings.Trim(version, "\"' \r\n"), nil
		}
	}
	return "", errors.New("helm shows no version for this chart")
}
