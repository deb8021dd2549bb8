package bump

import (
	"context"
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
)

// marker starts a version that no package has. One is written in place of each reference to a variable, with a number of
// its own at the end, and whatever is then sighted at that version takes it from that variable.
const marker = "987654.321."

var (
	markerNumber = lazyregexp.New(regexp.QuoteMeta(marker) + `(\d+)`)
	// reference matches a name with what leads up to it: `$A`, `${{ env.A`, `{{ .Values.shop.a`, `" + A`, `versions["a`.
	reference = lazyregexp.New(`(?:["'] *\+ *)?(?:\$\(|\$?\{\{?-? *|<< *|%)?((?:\$?[\w-]*(?:\.|\[["']))*)\$?([A-Za-z_][\w-]*)`)
	// definesKey matches what follows a name that is given a value, and not read.
	definesKey = lazyregexp.New(`^["']?\s*(?:=|:(?:\s|$|["'\d]))`)
	// holdsNoCode matches files that are not worth opening to look for a reference.
	holdsNoCode = lazyregexp.New(`(?i)\.(json|lock|sum|csv|svg|png|jpe?g|gif|ico|pdf|woff2?|zip|t?gz|jar|whl|map|css)$`)
)

// followVariables returns a move for each candidate that takes its version from one of the variables, in any file.
func (c *change) followVariables(ctx context.Context, variables []variable) ([]Move, error) {
	var moves []Move
	byName := map[string][]variable{}
	for _, v := range variables {
		// One that says itself whose version it is saves a search of the whole repository.
		if v.chart != "" {
			moves = append(moves, v.move(sighting{name: v.chart, isChart: true}))
		} else {
			byName[v.name] = append(byName[v.name], v)
		}
	}
	for _, file := range c.after.files() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !slices.ContainsFunc(variables, func(v variable) bool { return v.chart == "" && v.reaches(file) }) || !c.mayRefer(file) {
			continue
		}
		// A file that did not change and cannot be read is not this change's fault.
		text, _ := c.after.text(file)
		if len(c.policy.Packages) == 0 && !holdsAny(strings.ToLower(text), "pulumi", "chart", "helm") {
			continue
		}
		marked, meant := markReferences(file, text, byName)
		if len(meant) == 0 {
			continue
		}
		for _, s := range c.sightings(file, marked) {
			if m := markerNumber().FindStringSubmatch(s.version); m != nil {
				for _, v := range meant[m[1]] {
					moves = append(moves, v.move(s))
				}
			}
		}
	}
	return moves, nil
}

// move returns the move of a candidate that takes its version from the variable.
func (v variable) move(s sighting) Move {
	s.version, s.at = v.version, v.at
	return s.move(v.old)
}

func (c *change) mayRefer(file string) bool {
	kind := lockfile.KindOf(file)
	return !holdsNoCode().MatchString(file) && (kind == nil || kind.IsManifest()) && !c.skips(file) && !prose().MatchString(file)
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

// markReferences returns a file's text with a marker in place of each reference to one of the variables, and the variables
// that each marker's number may stand for.
func markReferences(file, text string, byName map[string][]variable) (marked string, meant map[string][]variable) {
	lines, meant := splitLines(text), map[string][]variable{}
	own := sync.OnceValue(func() []variable { return variablesIn(file, splitLines(text)) })
	// A file further off that has a variable of its own by this name means that one.
	isHidden := func(v variable) bool {
		return !v.isNear(file) && slices.ContainsFunc(own(), func(o variable) bool { return o.key() == v.key() })
	}
	for i, line := range lines {
		if !holdsName(line, byName) {
			continue
		}
		var out strings.Builder
		written := 0
		for _, at := range reference().FindAllStringSubmatchIndex(line, -1) {
			start, end, qualifier, name := at[0], at[1], line[at[2]:at[3]], line[at[4]:at[5]]
			isKey := line[start] != '$' && definesKey().MatchString(line[end:])
			if isKey || strings.HasSuffix(line[:start], "--") {
				continue
			}
			number := strconv.Itoa(len(meant))
			for _, v := range byName[name] {
				if v.reaches(file) && v.isMeant(file, qualifier) && !isHidden(v) {
					meant[number] = append(meant[number], v)
				}
			}
			if meant[number] != nil {
				out.WriteString(line[written:start] + marker + number)
				written = end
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
	case qualifier == "":
		return file == v.at.File
	case strings.Contains(qualifier, "Values."), strings.Contains(qualifier, "Chart."), !v.isNear(file):
		return strings.HasSuffix("."+strings.TrimRight(qualifier, `.["'`), "."+v.parent) || v.parent == "" && strings.HasSuffix(qualifier, "Values.")
	default:
		// It goes through the variable of a loop, as in "$app." or "each.value.", or through a module's name.
		return v.parent != "image"
	}
}
