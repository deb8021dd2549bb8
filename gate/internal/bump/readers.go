package bump

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// A reader finds the moves in one family of files, and claims the files or lines that it understood.
type reader func(ctx context.Context, c *change) ([]Move, error)

// readers run in order. What none of them claims falls into the net.
//
// A file that is known by its name needs no reader of its own, only an entry in the table of package lockfile.
var readers = []reader{
	readDependencyFiles,
	readReleases,
	readLooseSDKs,
}

// change is what the readers are given: both states of the whole repository, and what differs between them.
type change struct {
	before, after *tree
	// paths are the files that differ, sorted, less those that the policy skips. changed is the same as a set.
	paths   []string
	changed map[string]bool
	policy  *policy.Policy

	skipFiles policy.Globs
	// claims holds the lines of the new state that a reader understood. Line 0 stands for a whole file.
	claims map[model.Location]bool
	// chartMoves holds the file, the old version and the new of each release that a reader saw move.
	chartMoves map[[3]string]bool
	// subcharts are the releases that moved as the dependencies of a chart in the repository.
	subcharts []*gitops.Release
	// dropped are the candidates that the net saw leave a file, and not arrive in any.
	dropped []Move
}

// skips reports whether a file is none of the gate's business.
func (c *change) skips(path string) bool {
	return c.skipFiles.Match(path) || strings.Contains("/"+path, "/node_modules/")
}

// claim takes a file out of the net.
func (c *change) claim(path string) { c.claimLine(path, 0) }

// claimLine takes one line of a file, as it is after the change, out of the net.
func (c *change) claimLine(path string, line int) {
	c.claims[model.Location{File: path, Line: line}] = true
}

// changedWithin returns the paths that differ in a folder, or the path itself if it is a file that differs.
func (c *change) changedWithin(folder string) []string { return within(c.paths, folder) }

// within returns those of the sorted paths that lie in a folder, or the path itself if it is among them.
func within(paths []string, folder string) []string {
	if i, found := slices.BinarySearch(paths, folder); found {
		return paths[i : i+1]
	}
	from, _ := slices.BinarySearch(paths, folder+"/")
	to, _ := slices.BinarySearch(paths, folder+"0") // "0" is the character after "/".
	return paths[from:to]
}

func between(ctx context.Context, before, after *tree, changed []string, p *policy.Policy) ([]Move, error) {
	c := &change{
		before: before, after: after, policy: p,
		changed: map[string]bool{}, skipFiles: policy.NewGlobs(p.SkipFiles...), claims: map[model.Location]bool{},
		chartMoves: map[[3]string]bool{},
	}
	c.paths = slices.DeleteFunc(changed, c.skips)
	if len(c.paths) == 0 {
		return nil, nil
	}
	for _, path := range c.paths {
		c.changed[path] = true
	}
	for _, t := range []*tree{before, after} {
		if _, err := t.list(); err != nil {
			return nil, err
		}
	}
	var moves []Move
	for _, read := range append(slices.Clip(readers), castNet) {
		found, err := read(ctx, c)
		if err != nil {
			return nil, err
		}
		moves = append(moves, found...)
	}
	moves = c.withSkipped(c.withReplacements(c.withoutEchoes(c.withSubcharts(moves))))
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(a.Name, b.Name) })
	return moves, ctx.Err()
}

// withReplacements lists a package as not examined if it only seems to be new, because another version of it left a file of
// another sort. A chart goes from Terraform to Flux, or a provider to a module of another path.
func (c *change) withReplacements(moves []Move) []Move {
	removed := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return !errors.Is(m.Err, errRemoved) })
	// A reader that saw where a version went knows better than the net.
	for _, d := range c.dropped {
		if !slices.ContainsFunc(moves, func(m Move) bool { return sameProduct(m, d) && m.Old != "" && alike(m.Old, d.Old) }) {
			removed = append(removed, d)
		}
	}
	for i, m := range moves {
		if !errors.Is(m.Err, errAdded) {
			continue
		}
		former := slices.DeleteFunc(slices.Clone(removed), func(r Move) bool { return !sameProduct(r, m) })
		if len(former) == 0 || slices.ContainsFunc(former, func(r Move) bool { return alike(r.Old, m.New) }) {
			continue
		}
		moves[i].Old = former[0].Old
		moves[i].Err = NotExamined("It comes in at " + english.Code(m.New) + ", and " + english.Code(former[0].Old) + " left " +
			english.Code(former[0].Origin.File) + ". If the one takes the other's place, compare them with `schemadiff check`.")
	}
	return moves
}

// withoutEchoes drops what could not be examined in one file if another file gets the same move examined. A Dockerfile
// often repeats a lock, and a Pulumi.yaml the version of an SDK that is kept in the repository.
func (c *change) withoutEchoes(moves []Move) []Move {
	examined := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return is[NotExamined](m.Err) || is[NothingToCompare](m.Err) })
	return slices.DeleteFunc(moves, func(m Move) bool {
		isPackage := m.Name != m.Origin.File
		return is[NotExamined](m.Err) && isPackage && slices.ContainsFunc(examined, func(e Move) bool {
			return sameProduct(e, m) && alike(e.Old, m.Old) && alike(e.New, m.New) && !c.isOtherRelease(m, e)
		})
	})
}

func sameProduct(a, b Move) bool {
	return a.isChart == b.isChart && productOf(a.Name) == productOf(b.Name)
}

// isOtherRelease reports whether a chart's move may be that of a release which an examined move leaves out. With --uses,
// the verdict on one release's values says nothing of another's.
func (c *change) isOtherRelease(m, examined Move) bool {
	if m.Releases != nil {
		return true
	}
	declaresIt := func(r *gitops.Release) bool { return r.At.File == c.after.shownName(m.Origin.File) }
	isArchive := m.Origin.Line == 0
	return len(c.policy.Uses) > 0 && examined.Releases != nil && !isArchive && !slices.ContainsFunc(examined.Releases, declaresIt)
}

// alike reports whether two spellings may be of one version: "v6.1.0" and "==6.1.0", or any and none.
func alike(a, b string) bool {
	const operators = "v=^~> "
	return a == "" || b == "" || strings.TrimLeft(a, operators) == strings.TrimLeft(b, operators)
}
