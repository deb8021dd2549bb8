package usage

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// exclusions are the files that the user leaves out, by patterns as in .gitignore. The zero value leaves out none.
type exclusions struct {
	// relative patterns may start from any of the bases, or from the path that a file was found under.
	relative, absolute *gitignore.Matcher
	bases              []string
}

func newExclusions(patterns []string, policyDir string) exclusions {
	if len(patterns) == 0 {
		return exclusions{}
	}
	x := exclusions{relative: gitignore.New(""), absolute: gitignore.New(""), bases: []string{absolute("."), absolute(policyDir)}}
	for _, pattern := range patterns {
		if pattern = filepath.ToSlash(pattern); filepath.IsAbs(pattern) || strings.HasPrefix(pattern, "../") {
			x.absolute.AddPatterns([]byte(path.Join("/", absolute(pattern))), "")
		} else if strings.HasPrefix(pattern, "./") {
			pattern = pattern[1:]
		}
		x.relative.AddPatterns([]byte(pattern), "")
	}
	return x
}

func absolute(name string) string {
	full, err := filepath.Abs(filepath.FromSlash(name))
	if err != nil {
		return name
	}
	return filepath.ToSlash(full)
}

// has reports whether a file is left out. root is the absolute path under which it was found, or empty.
func (x exclusions) has(file, root string) bool {
	if x.relative == nil || file == "" {
		return false
	}
	for _, base := range append([]string{root}, x.bases...) {
		if within, ok := strings.CutPrefix(file, strings.TrimSuffix(base, "/")+"/"); ok && base != "" && matches(x.relative, within) {
			return true
		}
	}
	return matches(x.absolute, strings.TrimPrefix(file, "/"))
}

// matches reports whether patterns name a file, or a folder above it.
func matches(patterns *gitignore.Matcher, file string) bool {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if patterns.MatchPath(dir, true) {
			return true
		}
	}
	return patterns.MatchPath(file, false)
}
