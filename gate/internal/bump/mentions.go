package bump

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
)

// mention is a package as one file names it. A Local one has a name, and its Spec is a path from the repository's root.
type mention struct {
	lockfile.Package
	// path is the file that holds the version, and root the dependency file that leads to it: the same, or one that
	// includes it.
	path string
	root *parsedFile
}

// key is equal for the mentions of one package.
func (m mention) key() string { return string(m.Ecosystem) + ":" + strings.ToLower(m.Name) }

// shown returns the version or range. A source is never shown, as it may hold a credential.
func (m mention) shown() string {
	if m.Form == lockfile.Pinned || m.Form == lockfile.Ranged {
		return m.Spec
	}
	return m.Version
}

// mentions returns the packages of a dependency file and of those that it includes.
func (t *tree) mentions(root string) []mention {
	files := t.withIncludes(root)
	contents := make([]*lockfile.File, len(files))
	for i, f := range files {
		contents[i] = &f.File
	}
	var mentions []mention
	for _, f := range files {
		for _, written := range f.Packages {
			pkg, variable := lockfile.Expand(written, contents)
			m := mention{Package: pkg, path: f.path, root: files[0]}
			if variable != nil {
				m.path, m.Line = variable.File, variable.Line
			}
			if m.Form == lockfile.Local {
				m = t.place(m, f.kind)
			} else if folder, ok := t.workspaceMember(m); ok {
				m.Form, m.Spec = lockfile.Local, folder
			}
			// A project lists itself as "." in its own lock.
			if m.Form != lockfile.Local || m.Spec != "." && m.Spec != path.Dir(f.path) {
				mentions = append(mentions, m)
			}
		}
	}
	return mentions
}

// locked returns, by key, the mentions of a dependency file that are not left to a range.
func (t *tree) locked(path string) map[string][]mention {
	if t.lockedBy[path] == nil {
		byKey := map[string][]mention{}
		for _, m := range t.mentions(path) {
			if m.Form != lockfile.Ranged && m.Scope == "" {
				byKey[m.key()] = append(byKey[m.key()], m)
			}
		}
		if t.lockedBy == nil {
			t.lockedBy = map[string]map[string][]mention{}
		}
		t.lockedBy[path] = byKey
	}
	return t.lockedBy[path]
}

// place finds a Local package in the repository, and gives it the name that it has there if the file gives none.
func (t *tree) place(m mention, kind *lockfile.Kind) mention {
	var places []string
	for _, anchor := range kind.Anchors(m.path) {
		places = append(places, t.resolved(path.Join(anchor, m.Spec)))
	}
	m.Spec = places[max(slices.IndexFunc(places, t.holds), 0)]
	if !fs.ValidPath(m.Spec) {
		m.Form = lockfile.Elsewhere
	} else if m.Name == "" {
		m.Name = cmp.Or(t.packageName(m.Ecosystem, m.Spec), m.Spec)
	}
	return m
}

// packageName returns the name of the package in a folder, or "".
func (t *tree) packageName(ecosystem lockfile.Ecosystem, folder string) string {
	manifest := path.Join(folder, lockfile.ManifestNames[ecosystem])
	if kind := lockfile.KindOf(manifest); kind != nil {
		return t.file(manifest, kind).Name
	}
	return ""
}

// workspaceMember returns the folder of a dependency that a manifest gets from its own workspace, whatever version it
// asks for. A lock says so itself.
func (t *tree) workspaceMember(m mention) (folder string, ok bool) {
	if path.Base(m.path) != lockfile.ManifestNames[m.Ecosystem] {
		return "", false
	}
	for _, workspace := range lockfile.Workspaces(m.Ecosystem, m.path) {
		members := t.members(m.Ecosystem, workspace)
		belongs := path.Dir(workspace) == path.Dir(m.path) || members[m.root.Name] == path.Dir(m.path)
		if folder, ok := members[m.Name]; ok && belongs {
			return folder, true
		}
	}
	return "", false
}

// members returns the folders of the packages that a workspace's file lists, by name.
func (t *tree) members(ecosystem lockfile.Ecosystem, workspace string) map[string]string {
	if members, ok := t.workspaces[workspace]; ok {
		return members
	}
	members := map[string]string{}
	for _, glob := range t.file(workspace, lockfile.KindOf(workspace)).Members {
		glob = path.Join(path.Dir(workspace), glob)
		above, _, anyDepth := strings.Cut(glob, "**")
		for _, manifest := range t.dependencyFiles() {
			folder := path.Dir(manifest)
			if ok, _ := path.Match(glob, folder); ok || anyDepth && strings.HasPrefix(folder, above) {
				members[t.packageName(ecosystem, folder)] = folder
			}
		}
	}
	if t.workspaces == nil {
		t.workspaces = map[string]map[string]string{}
	}
	t.workspaces[workspace] = members
	return members
}
