package bump

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// readReleases finds the charts that moved in the files of Flux, Argo CD, Helmfile, kustomize and k3s.
func readReleases(ctx context.Context, c *change) ([]Move, error) {
	found, err := gitops.Compare(ctx, gitopsSource{c.before}, gitopsSource{c.after}, c.paths)
	if err != nil {
		return nil, err
	}
	var moves []Move
	for _, broken := range found.Broken {
		move := Move{Name: broken.Name, Origin: model.Location{File: broken.Name}, Err: broken.Err}
		if broken.Mended {
			move.Err = NotExamined("It may have declared releases, and could not be read at the merge base: " + english.Code(broken.Err.Error()) + ".")
		}
		c.claim(broken.Name)
		moves = append(moves, move)
	}
	for _, r := range found.After {
		if r.Chart.Form == gitops.Pinned {
			c.claimLine(r.Chart.At.File, r.Chart.At.Line)
		}
	}
	for _, moved := range found.Moves {
		moves = append(moves, c.releaseMove(moved)...)
	}
	for _, remote := range found.Remotes {
		if at := remote.New.At; !c.skips(at.File) {
			c.claimLine(at.File, at.Line)
			moves = append(moves, remoteMove(remote))
		}
	}
	return moves, nil
}

// releaseMove returns the move of a chart, or none if it is not this reader's to report.
func (c *change) releaseMove(moved gitops.Move) []Move {
	chart := cmp.Or(moved.New, moved.Old)
	var releases []*gitops.Release
	for _, r := range moved.Releases {
		switch {
		case c.skips(r.At.File), c.skips(r.Chart.At.File), r.Tool == gitops.ValuesFile:
		case r.Tool != gitops.ParentChart, c.switchedParent(r):
			releases = append(releases, r)
		case r.Before != nil:
			c.subcharts = append(c.subcharts, r)
		}
	}
	// The releases of a file that no longer parses only seem to be gone.
	if len(releases) == 0 || moved.New == nil && c.claims[model.Location{File: releases[0].At.File}] {
		return nil
	}
	move := Move{Name: cmp.Or(chart.Name, releases[0].Name, releases[0].At.File), Origin: releases[0].Chart.At, isChart: true}
	switch {
	case moved.Old != nil && moved.New != nil && moved.Old.Form == gitops.Local && moved.New.Form == gitops.Local:
		// A team's own chart gets a new version with each release of its program, and that leaves its templates alone.
		if moved.Old.Path == moved.New.Path && len(c.changedWithin(path.Join(chart.Path, "templates"))) == 0 {
			return nil
		}
		move.Old, move.New = moved.Old.Version, moved.New.Version
		move.Err = NotExamined("The chart is kept in the repository. Compare its two states with " +
			checkCommand(c.before.locator(moved.Old.Path), c.after.locator(moved.New.Path)) + ".")
	case moved.Old != nil && moved.New != nil:
		move.Old, move.New, move.Releases = versionOf(*moved.Old), versionOf(*moved.New), c.after.withShownNames(releases)
		move.OldLocator, move.NewLocator = releaseLocator(*moved.Old), releaseLocator(*moved.New)
		move.Err = whyNotCompared(*moved.Old, *moved.New)
	case chart.Form == gitops.Local, chart.Name == "":
		return nil
	case moved.New != nil:
		move.New, move.Err = versionOf(*chart), errAdded
	default:
		move.Old, move.Origin.Line, move.Err = versionOf(*chart), 0, errRemoved
	}
	for _, r := range releases {
		if moved.New != nil {
			c.claimLine(r.Chart.At.File, r.Chart.At.Line)
			c.chartMoves[[3]string{r.Chart.At.File, move.Old, move.New}] = true
		}
	}
	return []Move{move}
}

// switchedParent reports whether a dependency moved because its release now installs another chart of the repository.
// The files of the two charts need not change for that, so they do not show it.
func (c *change) switchedParent(r *gitops.Release) bool {
	old := r.Before
	return old != nil && old.At.File != r.At.File && (!c.changed[old.At.File] || !c.changed[r.At.File])
}

// withSubcharts gives the moves that Chart.yaml and its lock showed their releases, and so their values.
func (c *change) withSubcharts(moves []Move) []Move {
	for _, r := range c.after.withShownNames(c.subcharts) {
		if i := slices.IndexFunc(moves, func(m Move) bool {
			return m.Err == nil && strings.HasPrefix(m.NewLocator, "helm:") && m.Name == r.Chart.Name &&
				alike(m.New, r.Chart.Version) && alike(m.Old, r.Before.Chart.Version)
		}); i >= 0 {
			moves[i].Releases = append(moves[i].Releases, r)
		}
	}
	return moves
}

// withShownNames spells the releases' files from the working folder, as --uses does.
func (t *tree) withShownNames(releases []*gitops.Release) []*gitops.Release {
	names := map[string]string{"": ""}
	shown := make([]*gitops.Release, len(releases))
	for i, r := range releases {
		shown[i] = r.WithFileNames(func(path string) string {
			if _, known := names[path]; !known {
				names[path] = t.shownName(path)
			}
			return names[path]
		})
	}
	return shown
}

func (t *tree) shownName(path string) string {
	return filepath.ToSlash(onDisk(filepath.Join(t.root, filepath.FromSlash(path))))
}

// gitopsSource is a tree as package gitops reads it.
type gitopsSource struct{ *tree }

func (s gitopsSource) Read(name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, errors.New("it lies outside the repository")
	}
	return s.read(name)
}

func (s gitopsSource) Below(dir string) []string {
	names := s.files()
	if dir != "." {
		names = within(names, dir)
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return name == dir || strings.Contains("/"+name, "/node_modules/")
	})
}

func (gitopsSource) Root(string) string { return "." }
