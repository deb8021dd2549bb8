package bump

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	gitopsfiles "github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
)

// marker is a version that no package has. It is written in place of each reference to a variable, and whatever is then
// sighted at this version takes its version from that variable.
const marker = "987654.3.21"

var (
	// reference matches a name with what leads up to it: `$A`, `${{ env.A`, `{{ .Values.shop.a`, `" + A`, `versions["a`.
	reference = regexp.MustCompile(`(["'] *\+ *)?(?:\$\(|\$?\{\{?-? *|<< *|%)?((?:\$?[\w-]*(?:\.|\[["']))*)\$?([A-Za-z_][\w-]*)`)
	// definesKey matches what follows a name that is given a value, and not read.
	definesKey = regexp.MustCompile(`^["']?\s*(?:=|:(?:\s|$|["'\d]))`)
	// commonName matches the names that a repository gives to many unrelated versions.
	commonName = regexp.MustCompile(`(?i)^(?:v|ver|version|tag|newTag|ref|rev|revision|target_?revision|value)$`)
	// holdsNoCode matches files that are not worth opening to look for a reference.
	holdsNoCode = regexp.MustCompile(`(?i)\.(json|lock|sum|csv|svg|png|jpe?g|gif|ico|pdf|woff2?|zip|t?gz|jar|whl|map|css)$`)
)

// followVariables returns a move for each candidate that takes its version from one of the variables, in any file.
func (c *change) followVariables(ctx context.Context, variables []variable) ([]Move, error) {
	var moves []Move
	add := func(v variable, s sighting) {
		s.version, s.at = v.version, v.at
		moves = append(moves, s.move(v.old))
	}
	// Those that say themselves whose version they are save a search of the whole repository.
	var unnamed []variable
	for _, v := range variables {
		if v.chart != "" {
			add(v, sighting{name: v.chart, isChart: true})
		} else {
			unnamed = append(unnamed, v)
		}
	}
	for _, file := range c.after.files() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !slices.ContainsFunc(unnamed, func(v variable) bool { return v.reaches(file) }) || !c.mayRefer(file) {
			continue
		}
		// A file that did not change and cannot be read is not this change's fault.
		text, _ := c.after.text(file)
		if len(c.policy.Packages) == 0 && !holdsAny(strings.ToLower(text), "pulumi", "chart", "helm") {
			continue
		}
		for _, v := range unnamed {
			if !v.reaches(file) || !strings.Contains(text, v.name) || v.isHiddenIn(file, text) {
				continue
			}
			for _, s := range c.sightings(file, v.marked(file, text)) {
				if strings.Contains(s.version, marker) {
					add(v, s)
				}
			}
		}
	}
	return moves, nil
}

func (c *change) mayRefer(file string) bool {
	kind := lockfile.KindOf(file)
	return !holdsNoCode.MatchString(file) && (kind == nil || kind.IsManifest()) && !c.skips(file) && !prose.MatchString(file)
}

func holdsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// reaches reports whether a file could mean this variable by its name. A name such as "version" does not carry far.
func (v variable) reaches(file string) bool {
	return !commonName.MatchString(v.name) || v.isNear(file) || v.parent != "" && gitopsfiles.IsTemplate(file)
}

// isNear reports whether a file lies beside the variable's, or among the templates of a chart that has it as values.
func (v variable) isNear(file string) bool {
	dir := path.Dir(v.at.File)
	return path.Dir(file) == dir || strings.HasPrefix(file, path.Join(dir, "templates")+"/")
}

// isHiddenIn reports whether another file has a variable of its own by this name.
func (v variable) isHiddenIn(file, text string) bool {
	return file != v.at.File && !v.isNear(file) &&
		slices.ContainsFunc(variablesIn(file, splitLines(text)), func(own variable) bool { return own.key() == v.key() })
}

// marked returns a file's text with the marker in place of each reference to the variable.
func (v variable) marked(file, text string) string {
	lines := splitLines(text)
	for i, line := range lines {
		if !strings.Contains(line, v.name) {
			continue
		}
		for _, at := range slices.Backward(reference.FindAllStringSubmatchIndex(line, -1)) {
			before, whole, after := line[:at[0]], line[at[0]:at[1]], line[at[1]:]
			isKey := definesKey.MatchString(after) && !strings.HasPrefix(whole, "$")
			if line[at[6]:at[7]] == v.name && !isKey && !strings.HasSuffix(before, "--") && v.isMeant(file, line[at[4]:at[5]]) {
				lines[i] = before + marker + lines[i][at[1]:]
			}
		}
	}
	return strings.Join(lines, "\n")
}

// isMeant reports whether the variable's name means the variable after a qualifier, such as ".Values.shop." or "var.".
func (v variable) isMeant(file, qualifier string) bool {
	switch {
	case !commonName.MatchString(v.name):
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
