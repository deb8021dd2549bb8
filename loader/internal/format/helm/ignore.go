package helm

import (
	"path"
	"strings"
)

// ignoreRules are the patterns of a .helmignore. They are plainer than git's: each is one glob, with no "**".
type ignoreRules []string

func parseIgnore(text string) ignoreRules {
	// Helm always leaves out the hidden files of the templates folder, which editors leave there.
	rules := ignoreRules{"templates/.?*"}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' && line[0] != '!' {
			rules = append(rules, line)
		}
	}
	return rules
}

// ignores reports whether Helm leaves out a file, given by its path in the chart.
func (rules ignoreRules) ignores(file string) bool {
	for _, rule := range rules {
		glob, onlyFolders := strings.CutSuffix(rule, "/")
		at := file
		if onlyFolders {
			at = path.Dir(file)
		}
		for ; at != "." && at != "/"; at = path.Dir(at) {
			name := at
			if !strings.Contains(glob, "/") {
				name = path.Base(at)
			}
			if matches, _ := path.Match(strings.TrimPrefix(glob, "/"), name); matches {
				return true
			}
		}
	}
	return false
}
