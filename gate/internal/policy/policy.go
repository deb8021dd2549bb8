// Package policy reads a project's .schemadiff.yaml and applies it to results: which changes count, at what level,
// and which are accepted.
package policy

import (
	"os"
	"path/filepath"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/userfile"
	"github.com/schemadiff/schemadiff/model"
)

// FileName is the name under which a policy is found.
const FileName = ".schemadiff.yaml"

// formatVersion is the newest version of the file's format. A file that states none is of version 1.
const formatVersion = 1

// Policy is the content of a policy file. The zero value is the default policy.
type Policy struct {
	// Path is where the file is, or would be.
	Path string

	// FailOn is empty unless the file sets it.
	FailOn           diff.FailOn
	MinStability     model.Stability
	Docs             Docs
	Include, Exclude []string
	// Uses are relative to the working folder.
	Uses []string
	// UsesExclude are globs for the files that are left out of Uses.
	UsesExclude []string
	MinImpact   MinImpact
	Strict      bool
	Render      Render
	KubeVersion KubeVersion

	Levels map[diff.RuleID]diff.Level
	Accept []Entry

	// Packages are checked by bump beside its own candidates. Skip and SkipFiles are left out by it.
	Packages, Skip, SkipFiles []string
}

// Entry accepts the changes of one rule to some subjects.
type Entry struct {
	Rule     diff.RuleID
	Subjects []string
	// Package is empty for an entry that holds for every package.
	Package string
	diff.Acceptance
	line int
}

// Find returns the path of the policy for the working folder: the nearest file up to the root of the repository, or
// else where one belongs. Outside a repository only the working folder counts.
func Find() string {
	for _, dir := range foldersToRoot() {
		for _, name := range []string{FileName, ".schemadiff.yml"} {
			if path := filepath.Join(dir, name); exists(path) {
				return path
			}
		}
		if exists(filepath.Join(dir, ".git")) {
			return filepath.Join(dir, FileName)
		}
	}
	return FileName
}

func foldersToRoot() []string {
	folders := []string{"."}
	dir, err := os.Getwd()
	if err == nil {
		// The system resolves ".." from the real folder, not from a link that leads to it.
		dir, err = filepath.EvalSymlinks(dir)
	}
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, ".git")) {
			return folders
		}
		folders = append(folders, filepath.Join(folders[len(folders)-1], ".."))
	}
	return folders[:1]
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Load reads the policy at path. Unless the file is required, its absence means the default policy.
func Load(path string, required bool) (*Policy, error) {
	if !required && !exists(path) {
		return &Policy{Path: path}, nil
	}
	data, err := userfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parse(path, data)
}
