package bump

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/gitrepo"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/model"
)

// prose matches the names of files that people read and no installer does.
var prose = lazyregexp.New(`(?i)\.(md|mdx|markdown|rst|adoc|asciidoc|org|html?|tex|log)$|` +
	`(^|/)\.?(changelogs?|changesets?|release[-_]?notes)([-_.][\w.-]*)?(/|$)|(^|/)(\.changes|licen[cs]es)/|` +
	`(^|/)(changes|history|news|readme|notices?|licen[cs]es?)([-_][\w-]*)?(\.txt)?$|(^|/)(changes|news)(\.d)?/[\d+][^/]*$`)

// castNet is the last reader. No list of file names is ever complete, so it looks in whatever changed and was not claimed
// for a candidate's name with a version beside it, and lists those whose version is another than it was.
func castNet(ctx context.Context, c *change) ([]Move, error) {
	var moves []Move
	var gone, dropped, arrived []sighting
	var variables []variable
	for _, file := range c.paths {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if c.claims[model.Location{File: file}] || prose().MatchString(file) || c.isVendored(file) {
			continue
		}
		if path.Base(file) == "bun.lockb" {
			moves = append(moves, c.binaryLock(file)...)
			continue
		}
		oldText, errBefore := c.before.text(file)
		newText, errAfter := c.after.text(file)
		if err := cmp.Or(errBefore, errAfter); err != nil {
			why := NotExamined("It changed, and could not be read: " + english.Code(err.Error()) + ".")
			moves = append(moves, Move{Name: file, Origin: model.Location{File: file}, Err: why})
			continue
		}
		before, after := c.scan(file, oldText), c.scan(file, newText)
		before.sightings, after.sightings = append(before.sightings, c.before.archiveAt(file)...), append(after.sightings, c.after.archiveAt(file)...)
		moved := movedVariables(before.variables, after.variables)
		// A version also moves when a line takes it from another variable than it did.
		before, after = c.withOwnVariables(ctx, before, moved), c.withOwnVariables(ctx, after, moved)
		variables = append(variables, movedVariables(before.variables, after.variables)...)
		for _, s := range surplus(before.sightings, after.sightings) {
			if gone = append(gone, s); s.version != "" && !slices.ContainsFunc(after.sightings, s.isOfSame) {
				dropped = append(dropped, s)
			}
		}
		for _, s := range surplus(after.sightings, before.sightings) {
			if !c.claims[s.at] {
				arrived = append(arrived, s)
			}
		}
	}
	for _, s := range arrived {
		if old, ok := c.formerly(s, gone); ok {
			moves = append(moves, s.move(old))
			c.claimLine(s.at.File, s.at.Line)
		}
	}
	for _, s := range dropped {
		if !slices.ContainsFunc(arrived, s.isOfSame) {
			c.dropped = append(c.dropped, Move{Name: s.name, Old: s.version, Origin: s.at, isChart: s.kind == ofChart})
		}
	}
	indirect := c.followVariables(ctx, slices.DeleteFunc(variables, func(v variable) bool { return c.claims[v.at] }))
	return c.withoutRepeats(append(moves, indirect...)), ctx.Err()
}

// isVendored reports whether "go mod vendor" wrote a file. go.mod says what moved there.
func (c *change) isVendored(file string) bool {
	at := strings.Index("/"+file, "/vendor/")
	return at >= 0 && c.after.holds(file[:at]+"vendor/modules.txt")
}

// withoutRepeats names a move once for each file. An ApplicationSet repeats its chart's version for each cluster, under a
// key that need not name the chart.
func (c *change) withoutRepeats(moves []Move) []Move {
	seen := map[[4]string]bool{}
	return slices.DeleteFunc(moves, func(m Move) bool {
		key := [4]string{m.Name, m.Origin.File, m.Old, m.New}
		repeated := seen[key] || !namesProvider(m.Name) && c.chartMoves[[3]string{m.Origin.File, m.Old, m.New}]
		seen[key] = true
		return repeated
	})
}

// text returns a file's text. What is absent, a link to nowhere, a submodule, huge or not text has none.
func (t *tree) text(file string) (string, error) {
	data, err := t.read(file)
	if err != nil {
		if _, errLink := t.realPath(file); errLink != nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, gitrepo.ErrNotFile) || is[*limit.Error](err) {
			err = nil
		}
		return "", err
	}
	text, notText := textenc.Decode(data)
	if notText != nil {
		return "", nil //nolint:nilerr // Images and the like change all the time.
	}
	return string(text), nil
}

// scanned is one state of a file, with the candidates and the variables in it.
type scanned struct {
	file, text string
	sightings  []sighting
	variables  []variable
}

func (c *change) scan(file, text string) scanned {
	// A manifest's own name and version stand on lines of their own, and are no dependency.
	s := scanner{file: file, packages: c.policy.Packages, oneLine: slices.Contains(describeThemselves, path.Base(file))}
	found := scanned{file: file, text: text, sightings: s.sightings(text)}
	if !s.oneLine || path.Ext(file) == ".py" || path.Base(file) == "Pulumi.yaml" {
		found.variables = variablesIn(file, s.lines)
	}
	return found
}

var describeThemselves = []string{"package.json", "pyproject.toml", "setup.py", "setup.cfg", "Pulumi.yaml", "Chart.yaml", "PKG-INFO"}

// surplus returns the sightings in a that b does not have as many of, so that a line which only moved is none.
func surplus(a, b []sighting) []sighting {
	count := map[[2]string]int{}
	for _, s := range b {
		count[s.key()]++
	}
	return slices.DeleteFunc(slices.Clone(a), func(s sighting) bool {
		count[s.key()]--
		return count[s.key()] >= 0
	})
}

// formerly returns the version that a new sighting replaces, and false if it replaces none or the same. That is one
// which went, from the same file if possible, or else one that the dependency files had.
func (c *change) formerly(s sighting, gone []sighting) (string, bool) {
	var here, elsewhere []string
	for _, g := range gone {
		switch {
		case !g.isOfSame(s):
		case g.at.File == s.at.File:
			here = append(here, g.version)
		case g.version != "":
			elsewhere = append(elsewhere, g.version)
		}
	}
	switch {
	case here != nil:
		return here[0], true
	case s.version == "":
		return "", false
	case elsewhere == nil && s.kind == ofPackage:
		elsewhere = c.before.lockedVersions(s.name)
	}
	if elsewhere == nil || slices.ContainsFunc(elsewhere, func(old string) bool { return alike(old, s.version) }) {
		return "", false
	}
	return elsewhere[0], true
}

// lockedVersions returns the versions that any dependency file pins a package at.
func (t *tree) lockedVersions(name string) []string {
	var versions []string
	for _, file := range t.dependencyFiles() {
		for _, m := range t.mentions(file) {
			if m.Form == lockfile.Pinned && ecosystems[m.Ecosystem].isCandidate(m.Name) && productOf(nameOf(m.Package)) == productOf(name) {
				versions = append(versions, m.Spec)
			}
		}
	}
	return versions
}

// archiveName matches charts/shop-1.2.0.tgz and wheels/pulumi_aws-6.1.0-py3-none-any.whl.
var archiveName = lazyregexp.New(`(?:^|/)([\w.-]+?)-(` + number + `)(?:-py[\w.-]+\.whl|\.tgz|\.tar\.gz)$`)

// archiveAt returns the candidate that the name of a file stands for, if that is a packed chart or provider.
func (t *tree) archiveAt(file string) []sighting {
	m := archiveName().FindStringSubmatch(file)
	if m == nil || !t.holds(file) {
		return nil
	}
	found := sighting{name: m[1], version: m[2], at: model.Location{File: file}}
	if path.Base(path.Dir(file)) == "charts" {
		found.kind = ofChart
	} else if !namesProvider(found.name) {
		return nil
	}
	return []sighting{found}
}

// binaryLock lists a changed bun.lockb that holds a candidate's name. Only Bun can read its versions.
func (c *change) binaryLock(file string) []Move {
	data, err := c.after.read(file)
	if err != nil || !bytes.Contains(data, []byte("@pulumi")) && len(c.policy.Packages) == 0 {
		return nil
	}
	why := NotExamined("It is binary. Run `bun install --save-text-lockfile`, and commit the bun.lock that it writes.")
	return []Move{{Name: file, Origin: model.Location{File: file}, Err: why}}
}

// move returns the move from an old version to a sighting.
func (s sighting) move(old string) Move {
	return Move{Name: s.name, Old: old, New: s.version, Origin: s.at, Err: s.unexamined(old), isChart: s.kind == ofChart}
}

var oneRelease = lazyregexp.New(`^(?:==?|v)?(\d+\.\d+\.\d+(?:-[\w.]+)?)$`)

// unexamined says what happened to a sighting, and gives the command that compares the two releases if it can.
func (s sighting) unexamined(old string) NotExamined {
	show := func(version string) string {
		if version == "" {
			return "no version"
		}
		return english.Code(version)
	}
	why := "It went from " + show(old) + " to " + show(s.version) + " on a line that no reader understands."
	if s.kind == ofManifests && old != "" && s.version != "" {
		return whyRemote(s.remote(old), s.remote(s.version))
	}
	from, to := oneRelease().FindStringSubmatch(old), oneRelease().FindStringSubmatch(s.version)
	if from == nil || to == nil {
		return NotExamined(why)
	}
	var locator string
	switch owner, provider, isProvider := providerOf(s.name); {
	case s.name == someChart:
		locator = "helm:REPOSITORY/CHART@"
	case s.kind == ofChart:
		locator = "helm:REPOSITORY/" + s.name + "@"
	case strings.HasPrefix(s.name, "@"):
		locator = "npm:" + s.name + "@"
	case isProvider:
		locator = "pypi:" + owner + "-" + lockfile.NormalizePython(spellings(provider)[0]) + "@"
	case mentionsPulumi(s.name):
		locator = "pypi:" + lockfile.NormalizePython(s.name) + "@"
	default:
		return NotExamined(why)
	}
	return NotExamined(why + " To compare the two, run " + english.Code("schemadiff check "+locator+from[1]+" "+locator+to[1]) + ".")
}
