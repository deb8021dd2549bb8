package bump

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// variable is a name that some line gives a version: a constant, a key of a table, a default in Terraform.
type variable struct {
	name string
	// parent is the key that the name is nested in, or empty.
	parent string
	// old is the version that it had, once it is known to have moved.
	old, version string
	// at is its line, and source the line that spells the version out. They differ if it is set from another variable.
	at, source model.Location
	// isCommon says that the name is one which a repository gives to many unrelated versions, such as "tag".
	isCommon bool
	// isDerived says that it is set from another variable.
	isDerived bool
	// chart is set if the line itself says that the version is a chart's.
	chart string
}

var (
	// assignment matches `export A=1.2`, `const a: string = "1.2"`, `A ?= 1.2`, `- a: 1.2`, `site:a: 1.2`, and the defaults
	// in `A=${A:-1.2}`, `A = getenv("A", "1.2")` and `a = config.get("a") ?? "1.2"`.
	assignment = lazyregexp.New(`^[\s{-]*(?:\w+ +){0,4}?["']?(?:[\w-]+:)??\$?([A-Za-z_][\w-]*)["']?(?:: *[\w\[\]]+ *=|\s*(?:[:?]?=|:))\s*` +
		`(?:[\w.]+\(["'][\w:.-]+["'], *|[\w.]+(?:\([^()]*\))? +(?:or|\|\||\?\?) +)?(?:f?["'\x60])?(?:\$\{\w+:?[-=])?(` + clause + `)`)
	// element matches `<A>1.2</A>`.
	element = lazyregexp.New(`^\s*<([\w-]+)(?: [^<>]*)?>(` + number + `)</`)
	// firstKey matches the key of `shop:` and `shop = {`, and the name in `variable "shop" {`.
	firstKey = lazyregexp.New(`^[\s-]*(?:variable +|module +)?["']?([\w-]+)`)

	commonName    = lazyregexp.New(`(?i)^(?:v|ver|version|tag|newTag|ref|rev|revision|target_?revision|value)$`)
	namesChart    = lazyregexp.New(`(?i)^(?:(.+?)[-_]?)??(?:helm[-_]?)?chart[-_]?version$`)
	renovateChart = lazyregexp.New(`datasource=helm\b.*\bdepName=(?:\S*/)?([\w.-]+)`)
)

// variablesIn returns the variables of a file that hold a version.
func variablesIn(file string, lines []string) []variable {
	var found []variable
	for i, line := range lines {
		if !strings.Contains(line, ".") {
			continue
		}
		m := assignment().FindStringSubmatch(line)
		if m == nil {
			m = element().FindStringSubmatch(line)
		}
		if m == nil {
			continue
		}
		v := variable{name: m[1], parent: parentKey(lines, i), version: m[2], at: model.Location{File: file, Line: i + 1}}
		v.source = v.at
		if v.name == "default" && v.parent != "" {
			v.name, v.parent = v.parent, ""
		}
		v.isCommon = commonName().MatchString(v.name)
		if hint := renovateChart().FindStringSubmatch(lines[max(i-1, 0)]); hint != nil && isComment().MatchString(lines[max(i-1, 0)]) {
			v.chart = hint[1]
		} else if named := namesChart().FindStringSubmatch(v.name); named != nil && v.name != "CHART_VERSION" {
			// CHART_VERSION alone is as often that of the chart which the repository publishes.
			v.chart = strings.ReplaceAll(strings.ToLower(cmp.Or(named[1], v.parent)), "_", "-")
		}
		found = append(found, v)
	}
	return found
}

// parentKey returns the first word of the nearest line above that is indented less.
func parentKey(lines []string, i int) string {
	const farthest = 300
	depth := indent(lines[i])
	for j := i - 1; depth > 0 && j >= max(i-farthest, 0); j-- {
		if indent(lines[j]) < depth {
			if m := firstKey().FindStringSubmatch(lines[j]); m != nil {
				return m[1]
			}
		}
	}
	return ""
}

// movedVariables returns the variables of a file that hold another version than they did.
func movedVariables(before, after []variable) []variable {
	versions := map[[2]string][]string{}
	for _, v := range before {
		versions[v.key()] = append(versions[v.key()], v.version)
	}
	var moved []variable
	for _, v := range after {
		if i := slices.Index(versions[v.key()], v.version); i >= 0 {
			versions[v.key()] = slices.Delete(versions[v.key()], i, i+1)
		} else {
			moved = append(moved, v)
		}
	}
	for i, v := range moved {
		if left := versions[v.key()]; len(left) > 0 {
			moved[i].old, versions[v.key()] = left[0], left[1:]
		}
	}
	return slices.DeleteFunc(moved, func(v variable) bool { return v.old == "" })
}

func (v variable) key() [2]string { return [2]string{v.parent, v.name} }
