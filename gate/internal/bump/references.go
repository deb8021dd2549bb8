package bump

import (
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	gitopsfiles "github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// marker starts a version that no package has. One is written in place of each reference to a variable, with a number of
// its own at the end, and whatever is then sighted at that version takes it from that variable.
const marker = "987654.321."

var (
	markerIn = lazyregexp.New(regexp.QuoteMeta(marker) + `\d+`)
	// shellVariable matches $A, whose name ends before a hyphen or a dot.
	shellVariable = lazyregexp.New(`\$([A-Z][A-Z0-9_]*)\b`)
	// reference matches a name with what leads up to it: `$A`, `${{ env.A`, `{{ .Values.shop.a`, `" + A`, `versions["a`,
	// `config.get("a`, `{{ index .labels "a`.
	reference = lazyregexp.New(`(?:["'] *\+ *)?(?:\$\(|[\w.]+\(["']|\{\{-? *index [\w.$]+ +"|\$?\{\{?-? *|<< *|%)?((?:\$?[\w-]*(?:\.|\[["']))*)\$?([A-Za-z_][\w-]*)`)
	// referenceEnd matches what closes a reference that something opened.
	referenceEnd = lazyregexp.New(`^(?:["']\]|["'])?(?:[#%][^{}]*\}|(?: *\| *\w+)* *-?\}\}|[})]| *>>| *\+ *["'])`)
	// definesKey matches what follows a name that is given a value, and not read.
	definesKey = lazyregexp.New(`^["']?\s*(?:=|:(?:\s|$|["'\d]))`)
	// shorthand matches JavaScript's `{chart, version}`, in which a key is a reference too.
	shorthand = lazyregexp.New(`((?:^|[{,])\s*)version(\s*(?:[,}]|$))`)
	// holdsNoCode matches files that are not worth opening to look for a reference.
	holdsNoCode = lazyregexp.New(`(?i)\.(json|lock|sum|csv|svg|png|jpe?g|gif|ico|pdf|woff2?|zip|t?gz|jar|whl|map|css)$`)
)

// use is a candidate that takes its version from a variable. Its own version has a marker in that place.
type use struct {
	sighting
	from variable
}

// followVariables returns a move for each candidate that takes its version from one of the variables, in any file.
func (c *change) followVariables(ctx context.Context, moved []variable) []Move {
	uses, _ := c.follow(ctx, moved, c.after.files(), func(file string) string {
		if !c.mayRefer(file) {
			return ""
		}
		// A file that did not change and cannot be read is not this change's fault.
		text, _ := c.after.text(file)
		return text
	})
	var moves []Move
	for _, u := range uses {
		old := fill(u.version, u.from.old)
		u.version, u.at = fill(u.version, u.from.version), u.from.source
		moves = append(moves, u.move(old))
	}
	return moves
}

// withOwnVariables adds the candidates and the variables of a file that take their versions from its other variables.
// Those that moved are left to [change.followVariables].
func (c *change) withOwnVariables(ctx context.Context, f scanned, moved []variable) scanned {
	count := map[string]int{}
	for _, v := range slices.Concat(f.variables, moved) {
		count[v.name]++
	}
	settled := slices.DeleteFunc(slices.Clone(f.variables), func(v variable) bool { return count[v.name] > 1 })
	for i := range settled {
		settled[i].chart = ""
	}
	uses, derived := c.follow(ctx, settled, []string{f.file}, func(string) string { return f.text })
	for _, u := range uses {
		u.version = fill(u.version, u.from.version)
		f.sightings = slices.DeleteFunc(f.sightings, func(s sighting) bool { return s.version == "" && s.isOfSame(u.sighting) })
		f.sightings = append(f.sightings, u.sighting)
	}
	for _, v := range derived {
		v.source = v.at
		f.variables = append(f.variables, v)
	}
	return f
}

// follow returns the uses of some variables in some files, and the variables that are set from them, as in B=$A. It follows
// those in turn.
func (c *change) follow(ctx context.Context, variables []variable, files []string, read func(file string) string) (uses []use, derived []variable) {
	// This also ends a circle, such as A=$B and B=$A.
	const longestChain = 5
	for range longestChain {
		byName := map[string][]variable{}
		for _, v := range variables {
			// One that says itself whose version it is saves a search of the whole repository.
			if v.chart != "" {
				uses = append(uses, use{sighting{name: v.chart, version: marker + "0", kind: ofChart, at: v.at}, v})
			} else {
				byName[v.name] = append(byName[v.name], v)
			}
		}
		var next []variable
		names := slices.Collect(maps.Keys(byName))
		for _, file := range files {
			if ctx.Err() != nil || !slices.ContainsFunc(variables, func(v variable) bool { return v.chart == "" && v.reaches(file) }) {
				continue
			}
			if text := read(file); holdsAny(text, names...) {
				found, set := c.usesIn(file, text, byName)
				uses, next = append(uses, found...), append(next, set...)
			}
		}
		variables, derived = next, append(derived, next...)
	}
	return uses, derived
}

// usesIn is one step of [change.follow], in one file.
func (c *change) usesIn(file, text string, byName map[string][]variable) (uses []use, derived []variable) {
	marked, meant := markReferences(file, text, byName)
	if len(meant) == 0 {
		return nil, nil
	}
	found := c.scan(file, marked)
	for _, s := range append(found.sightings, providersInProgram(file, marked)...) {
		// A table of versions is often keyed by the names of the charts, so the name was taken for a reference too.
		if namesakes := meant[s.name]; namesakes != nil {
			s.name = namesakes[0].name
		}
		for _, from := range meant[markerIn().FindString(s.version)] {
			uses = append(uses, use{s, from})
		}
	}
	for _, v := range found.variables {
		written := v.version
		for _, from := range meant[markerIn().FindString(written)] {
			// A=$A, as a Dockerfile hands an argument on, is no new variable.
			if from.name != v.name {
				v.old, v.version, v.source, v.isDerived = fill(written, from.old), fill(written, from.version), from.source, true
				derived = append(derived, v)
			}
		}
	}
	return uses, derived
}

// providersInProgram returns the versions that a YAML program gives its providers. Only a resource's type says whose
// options.version is, and that may stand many lines away.
func providersInProgram(file, text string) []sighting {
	kind := lockfile.KindOf(file)
	if kind == nil || !strings.Contains(text, "options") {
		return nil
	}
	parsed, _ := kind.Parse(file, []byte(text)) // The reader of the file says what is wrong with it.
	var found []sighting
	for _, p := range parsed.Packages {
		if p.Ecosystem == lockfile.Pulumi && p.Form == lockfile.Pinned && p.Scope == "" {
			found = append(found, sighting{name: "pulumi-" + p.Name, version: p.Spec, at: model.Location{File: file, Line: p.Line}})
		}
	}
	return found
}

// fill puts a version in the place of a marker.
func fill(marked, version string) string { return markerIn().ReplaceAllLiteralString(marked, version) }

func (c *change) mayRefer(file string) bool {
	kind := lockfile.KindOf(file)
	return !holdsNoCode().MatchString(file) && (kind == nil || kind.IsManifest()) && !c.skips(file) && !prose().MatchString(file) && !c.isVendored(file)
}

func holdsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// reaches reports whether a file could mean this variable by its name. A name such as "version" does not carry far.
func (v variable) reaches(file string) bool {
	return !v.isCommon || v.isNear(file) || v.parent != "" && gitopsfiles.IsTemplate(file)
}

// isNear reports whether a file lies beside the variable's, or among the templates of a chart that has it as values.
func (v variable) isNear(file string) bool {
	dir := path.Dir(v.at.File)
	return path.Dir(file) == dir || strings.HasPrefix(file, path.Join(dir, "templates")+"/")
}

// mostMeanings bounds the variables that one reference is followed to. In a generated file with a thousand keys called
// "version", each step of a chain would multiply them by a thousand.
const mostMeanings = 32

// markReferences returns a file's text with a marker in place of each reference to one of the variables, and the variables
// that each marker may stand for.
func markReferences(file, text string, byName map[string][]variable) (marked string, meant map[string][]variable) {
	lines, meant := splitLines(text), map[string][]variable{}
	own := sync.OnceValue(func() []variable { return variablesIn(file, splitLines(text)) })
	// A file further off that has a variable of its own by this name means that one.
	isHidden := func(v variable) bool {
		return !v.isNear(file) && slices.ContainsFunc(own(), func(o variable) bool { return o.key() == v.key() })
	}
	for i, line := range lines {
		if strings.Contains(line, "$") {
			line = shellVariable().ReplaceAllString(line, "$${$1}")
		}
		if !holdsName(line, byName) {
			continue
		}
		line = shorthand().ReplaceAllString(line, "${1}version: version$2")
		var out strings.Builder
		written := 0
		for _, at := range reference().FindAllStringSubmatchIndex(line, -1) {
			start, end, qualifier, name := at[0], at[1], line[at[2]:at[3]], line[at[4]:at[5]]
			isKey := line[start] != '$' && definesKey().MatchString(line[end:])
			if isKey || start < written || strings.HasSuffix(line[:start], "--") {
				continue
			}
			mark := marker + strconv.Itoa(len(meant))
			for _, v := range byName[name] {
				if len(meant[mark]) < mostMeanings && v.reaches(file) && v.isMeant(file, qualifier) && !isHidden(v) {
					meant[mark] = append(meant[mark], v)
				}
			}
			if meant[mark] != nil {
				out.WriteString(line[written:start] + mark)
				if written = end; start < at[2] {
					written += len(referenceEnd().FindString(line[end:]))
				}
			}
		}
		lines[i] = out.String() + line[written:]
	}
	return strings.Join(lines, "\n"), meant
}

// holdsName reports whether a word of a line is a variable's name. It spares most lines the slow expression.
func holdsName(line string, byName map[string][]variable) bool {
	isBreak := func(r rune) bool { return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(line, isBreak) {
		if byName[word] != nil {
			return true
		}
	}
	return false
}

// isMeant reports whether the variable's name means the variable after a qualifier, such as ".Values.shop." or "var.".
func (v variable) isMeant(file, qualifier string) bool {
	switch {
	case !v.isCommon:
		return true
	case qualifier == "", v.isDerived:
		// In a call, version=A looks like a variable too, and x.version elsewhere has nothing to do with it.
		return file == v.at.File && qualifier == ""
	case strings.Contains(qualifier, "Values."), strings.Contains(qualifier, "Chart."), !v.isNear(file):
		return strings.HasSuffix("."+strings.TrimRight(qualifier, `.["'`), "."+v.parent) || v.parent == "" && strings.HasSuffix(qualifier, "Values.")
	default:
		// It goes through the variable of a loop, as in "$app." or "each.value.", or through a module's name.
		return v.parent != "image"
	}
}
