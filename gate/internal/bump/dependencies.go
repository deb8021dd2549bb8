package bump

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/model"
)

// readDependencyFiles is the reader of the files that package lockfile knows by name.
func readDependencyFiles(_ context.Context, c *change) ([]Move, error) {
	roots := slices.Concat(c.before.dependencyFiles(), c.after.dependencyFiles())
	slices.Sort(roots)
	roots = slices.DeleteFunc(slices.Compact(roots), c.skips)

	var moves []Move
	var untouched []string
	pairs, kept := pairing{change: c}, keptPackages{}
	for _, root := range roots {
		if c.cameWithChart(root) {
			c.claim(root)
			continue
		}
		if !c.touches(root) {
			untouched = append(untouched, root)
			continue
		}
		unread, ok := c.open(root)
		if moves = append(moves, unread...); ok {
			before, after := c.candidates(c.before, root), c.candidates(c.after, root)
			pairs.addFile(before, after)
			kept.add(before, after)
		}
	}
	// An SDK in the repository can change while no dependency file does.
	if slices.ContainsFunc(c.paths, mayBeInSDK) {
		for _, root := range untouched {
			same := c.candidates(c.after, root)
			kept.add(same, same)
		}
	}
	for _, pr := range pairs.finish() {
		if move, ok := c.judge(pr); ok {
			moves = append(moves, move)
		}
	}
	return distinct(append(moves, c.keptMoves(kept)...)), nil
}

// cameWithChart reports whether a file lies in the unpacked copy of a published chart whose parent moves it. What that chart
// depends on is compared as a part of it.
func (c *change) cameWithChart(file string) bool {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if path.Base(path.Dir(dir)) != "charts" {
			continue
		}
		for _, name := range [...]string{"Chart.yaml", "Chart.lock"} {
			parent, key := path.Join(dir, "../..", name), mention{Package: lockfile.Package{Ecosystem: lockfile.Helm, Name: path.Base(dir)}}.key()
			before, after := c.before.locked(parent)[key], c.after.locked(parent)[key]
			if len(after) > 0 && after[0].Form == lockfile.Pinned && !slices.EqualFunc(before, after, sameRelease) {
				return true
			}
		}
	}
	return false
}

// touches reports whether the change reaches a dependency file: itself, what it links to, or what it includes.
func (c *change) touches(root string) bool {
	if c.differs(root) {
		return true
	}
	return lockfile.KindOf(root).CanInclude() &&
		slices.ContainsFunc(c.after.withIncludes(root), func(f *parsedFile) bool { return c.differs(f.path) })
}

// differs reports whether a file changed, or what a symbolic link on the way to it leads to.
func (c *change) differs(path string) bool {
	if c.changed[path] {
		return true
	}
	target := c.after.resolved(path)
	return target != path && (c.changed[target] || target != c.before.resolved(path))
}

// open reads a dependency file and its includes in both states, and claims what it understood. It returns a move for
// each that it could not read, and whether the rest can be compared.
func (c *change) open(root string) (unread []Move, ok bool) {
	before, after := c.before.withIncludes(root), c.after.withIncludes(root)
	fail := func(path string, err error) ([]Move, bool) {
		c.claim(path)
		return []Move{{Name: path, Origin: model.Location{File: path}, Err: err}}, false
	}
	// A template or the like is left to the net. A file that names candidates in one state is no such thing, and is broken.
	switch wasOther, isOther := errors.Is(before[0].err, lockfile.ErrOtherFile), errors.Is(after[0].err, lockfile.ErrOtherFile); {
	case isOther && c.namesChecked(c.before, root):
		return fail(root, after[0].err)
	case wasOther && c.namesChecked(c.after, root):
		return fail(root, NotExamined("It could not be read at the merge base, so its old versions are unknown."))
	case wasOther || isOther:
		return nil, false
	}
	// A file that cannot be read is this change's fault only if the change edits it or takes it in.
	failure := func(f *parsedFile, others []*parsedFile) bool {
		isNews := c.differs(f.path) || !slices.ContainsFunc(others, func(o *parsedFile) bool { return o.path == f.path })
		return f.err != nil && isNews && !errors.Is(f.err, lockfile.ErrOtherFile) && !c.skips(f.path)
	}
	for _, f := range after {
		if failure(f, before) {
			return fail(f.path, f.err)
		}
	}
	var remote []lockfile.Package
	for _, f := range before {
		if failure(f, after) {
			return fail(f.path, fmt.Errorf("at the merge base, %w", f.err))
		}
		remote = append(remote, f.Remote...)
	}
	for _, f := range after {
		if !f.kind.IsManifest() {
			c.claim(c.after.resolved(f.path))
			c.claim(f.path)
		}
		for _, r := range f.Remote {
			if !slices.ContainsFunc(remote, func(old lockfile.Package) bool { return old.Spec == r.Spec }) {
				why := NotExamined("It now takes in another file from outside the repository, which may pin any package.")
				unread = append(unread, Move{Name: f.path, Origin: model.Location{File: f.path, Line: r.Line}, Err: why})
			}
		}
	}
	// People write versions in more places of a manifest than any reader knows, so the net gets its other lines.
	for _, m := range c.after.mentions(root) {
		if m.Line > 0 {
			c.claimLine(c.after.resolved(m.path), m.Line)
			c.claimLine(m.path, m.Line)
		}
	}
	return unread, true
}

// candidates returns the mentions of a dependency file that may hold an API model.
func (c *change) candidates(t *tree, root string) []mention {
	return slices.DeleteFunc(t.mentions(root), func(m mention) bool {
		usual := ecosystems[m.Ecosystem].isCandidate(m.Name) || mayBeSDK(m.Package) ||
			m.Form == lockfile.Local && t.holdsSDK(m)
		return c.skips(m.path) || !c.wants(m.Name, usual)
	})
}

// namesChecked reports whether a dependency file has a candidate that the policy does not skip.
func (c *change) namesChecked(t *tree, root string) bool {
	return slices.ContainsFunc(c.candidates(t, root), func(m mention) bool { return !c.skipsPackage(m.Name) })
}

// judge turns a pair into a move, or returns false if it comes to no change.
func (c *change) judge(pr pair) (Move, bool) {
	named := pr.named()
	pins := c.pinsEditedWith(named)
	before, _ := c.before.settle(pr.before, pins...)
	after, staleLock := c.after.settle(pr.after, pins...)
	move := Move{
		Name: nameOf(named.Package), Old: before.shown(), New: after.shown(),
		Origin:         model.Location{File: named.path, Line: pr.after.Line},
		UnreadLanguage: ecosystems[named.Ecosystem].unreadLanguage,
		skipped:        c.skipsPackage(named.Name),
		isChart:        named.Ecosystem == lockfile.Helm,
	}
	move.Speculative = mayBeSDK(named.Package) && !c.wants(named.Name, ecosystems[named.Ecosystem].isCandidate(named.Name))
	either := func(form lockfile.Form) bool { return before.Form == form || after.Form == form }
	switch {
	case move.Speculative && (pr.before.root == nil || pr.after.root == nil):
		return move, false
	case pr.before.root == nil:
		move.Err = errAdded
		return move, after.Form != lockfile.Elsewhere && !c.isOwnCode(c.after, after)
	case pr.after.root == nil:
		move.Err = errRemoved
		return move, before.Form != lockfile.Elsewhere && !c.isOwnCode(c.before, before)
	case sameRelease(before, after), c.isOwnCode(c.before, before) && c.isOwnCode(c.after, after):
		return move, false
	case either(lockfile.Generated):
		move.Err = NotExamined("Pulumi gets its API from a source or a plugin, not from a published release. " +
			"Keep its SDK in the repository to have it compared.")
	case isTool(named.Package) && !c.wants(named.Name, false) && (either(lockfile.Elsewhere) || either(lockfile.Ranged)):
		move.Err = ErrNoModel
	case either(lockfile.Elsewhere):
		move.Err = errElsewhere
	case staleLock != "":
		move.Err = fmt.Errorf("its range changed, and %s holds no version within it: update the lock", staleLock)
	case after.Form == lockfile.Ranged:
		move.Err = errors.New("its range changed, and no lock gives its version: pin it or commit a lockfile")
	case before.Form == lockfile.Ranged:
		move.Err = errors.New(`it had a range, and no lock gave its version: compare the release that you run now with "schemadiff check"`)
	default:
		move.Err = c.locate(&move, before, after)
	}
	return move, true
}

// pinsEditedWith returns the changed files beside a Python manifest, or in requirements/ there. Pins are compiled into files
// of any name, and one that moves along with a range is taken for its lock.
func (c *change) pinsEditedWith(m mention) []string {
	if m.Ecosystem != lockfile.PyPI {
		return nil
	}
	dir := path.Dir(m.root.path)
	return slices.DeleteFunc(slices.Clone(c.after.dependencyFiles()), func(file string) bool {
		isNear := path.Dir(file) == dir || path.Dir(file) == path.Join(dir, "requirements")
		return !isNear || !c.changed[file] || slices.EqualFunc(c.before.locked(file)[m.key()], c.after.locked(file)[m.key()], sameRelease)
	})
}

var errElsewhere = errors.New(`it comes from a commit, a path or an address, not from a registry or this repository: ` +
	`compare the two copies with "schemadiff check"`)

// locate gives a move the locators of its two releases.
func (c *change) locate(move *Move, before, after mention) error {
	olds, err := c.before.locators(before)
	if err != nil {
		return err
	}
	news, err := c.after.locators(after)
	if err != nil {
		return err
	}
	move.OldLocator, move.NewLocator = olds[0], news[0]
	for i := 1; i < max(len(olds), len(news)); i++ {
		move.Otherwise = append(move.Otherwise, [2]string{olds[min(i, len(olds)-1)], news[min(i, len(news)-1)]})
	}
	return nil
}

// distinct gives each move once, however many files show it.
func distinct(moves []Move) []Move {
	seen, moved := map[[3]string]bool{}, map[string]bool{}
	moves = slices.DeleteFunc(moves, func(m Move) bool {
		key := [3]string{m.Name, m.OldLocator, m.NewLocator}
		if m.Err != nil {
			key = [3]string{m.Name, m.Old + " " + m.New, m.Err.Error()}
		}
		repeated := seen[key]
		seen[key], moved[m.Name] = true, moved[m.Name] || !is[NothingToCompare](m.Err)
		return repeated
	})
	// That one file gained a package says nothing beside the move that another shows.
	return slices.DeleteFunc(moves, func(m Move) bool { return is[NothingToCompare](m.Err) && moved[m.Name] })
}
