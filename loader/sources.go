package loader

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/git"
	"github.com/schemadiff/schemadiff/loader/internal/source/github"
	"github.com/schemadiff/schemadiff/loader/internal/source/gomod"
	"github.com/schemadiff/schemadiff/loader/internal/source/helm"
	"github.com/schemadiff/schemadiff/loader/internal/source/npm"
	"github.com/schemadiff/schemadiff/loader/internal/source/pypi"
	"github.com/schemadiff/schemadiff/loader/internal/source/web"
	"github.com/schemadiff/schemadiff/model"
)

const (
	stdinLocator = "-"
	goPrefix     = "go:"
)

// sourceOf picks a source by the word before the first colon. Whatever has no such word is a path.
func sourceOf(locator string, opts Options) source.Source {
	switch locator[:strings.Index(locator, ":")+1] {
	case "pypi:":
		return pypi.Source
	case "npm:":
		return npm.Source
	case goPrefix:
		return gomod.Source
	case "helm:":
		return helm.Source
	case "git:":
		return git.Source{}
	case "k8s:":
		return github.Kubernetes{}
	case "pulumi:":
		return github.Pulumi{}
	case "https:", "http:":
		return web.Source{}
	}
	return local{stdin: opts.Stdin}
}

// local reads a path, or standard input.
type local struct{ stdin io.Reader }

func (l local) Load(ctx context.Context, env *source.Env, locator string) (*model.API, error) {
	set, err := l.open(ctx, env.Name, locator)
	if err != nil {
		return nil, err
	}
	return env.Read(ctx, set)
}

func (l local) open(ctx context.Context, name, locator string) (*files.Set, error) {
	switch {
	case locator == "":
		return nil, errors.New("a release is named by an empty string; is a variable unset?")
	case locator == stdinLocator && l.stdin == nil:
		return files.FromReader(ctx, name, os.Stdin)
	case locator == stdinLocator:
		return files.FromReader(ctx, name, l.stdin)
	}
	// One letter before a colon is a drive.
	word, _, hasColon := strings.Cut(locator, ":")
	if hasColon && len(word) > 1 && !strings.ContainsAny(word, `/\`) || strings.Contains(locator, "://") {
		if _, err := os.Stat(locator); err != nil {
			return nil, fmt.Errorf("%w, and %q is no kind of locator (pypi, npm, go, helm, git, k8s, pulumi, https)", fs.ErrNotExist, word)
		}
	}
	return files.Open(ctx, locator)
}

func (local) Expand(_ context.Context, _ *source.Env, locator string) ([]string, error) {
	return []string{locator}, nil
}
