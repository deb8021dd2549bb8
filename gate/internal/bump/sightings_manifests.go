package bump

import (
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

var (
	// webAddress goes on through the variables in an address, which may hold spaces and brackets.
	webAddress = lazyregexp.New(`(?:https?://|\bgithub\.com/)(?:\{\{[^{}]*\}\}|\$\(\w+\)|\$?\{[^{}\s]*\}|[^\s"'<>|;,(){}\[\]\\` + "`" + `])+`)
	// takesManifests matches a command up to where it is given manifests: `kubectl -n shop apply -f ` and `$(KUSTOMIZE) build `.
	takesManifests = lazyregexp.New(`(?i)(?:(?:^|[\s"'])(?:apply|create|replace)\b[^|;&]*[\s"'](?:-[fk]|--filename|--kustomize)|\bkustomize[)}]?(?: +build)?(?: +-\S+)*)[\s=,"'\\]+$`)
	// isNoManifest matches the address of a page that shows a file, of a chart's values, and of the YAML that CI and other
	// tools are set up with.
	isNoManifest = lazyregexp.New(`(?i)/blob/|/\.[^/]*$|[-_./](?:ci|compose|schema|values)\.ya?ml$`)
	// helmfileInGit matches the address of a file that one helmfile takes from another repository, with the releases in it.
	helmfileInGit = lazyregexp.New(`@[^@]*\.(?:ya?ml|gotmpl)$`)
	// lastComment matches a comment at the end of a line. One with a quote in it may be the rest of a string.
	lastComment = lazyregexp.New(`\s(?:#|//)\s(?:[^"']|\b'\b)*$`)
)

// manifests finds the address of some Kubernetes manifests: one that a command such as kubectl is given, or that of any
// YAML in a file which is about clusters. There it may be piped into the command, kept in a variable or given to Terraform.
func (s *scanner) manifests(i int, aboutClusters bool) {
	line := lastComment().ReplaceAllString(s.lines[i], "")
	if isComment().MatchString(line) {
		return
	}
	first := i
	for first > max(i-reach, 0) && strings.HasSuffix(s.lines[first-1], `\`) {
		first--
	}
	const longestCommand = 1000
	for _, at := range webAddress().FindAllStringIndex(line, -1) {
		address := line[at[0]:at[1]]
		if !strings.Contains(address, "://") {
			address = "https://" + address
		}
		remote := gitops.NewRemote(address, model.Location{})
		// With a variable in it, it has a version that cannot be seen here.
		if remote.Version == "" && strings.ContainsAny(address, "${") {
			continue
		}
		isYAML := remote.File != "" && path.Ext(remote.File) != ".json" && !isNoManifest().MatchString(remote.File)
		command := strings.Join(s.lines[first:i], " ") + line[max(at[0]-longestCommand, 0):at[0]]
		isHelmfile := strings.HasSuffix(command, "git::") && helmfileInGit().MatchString(remote.Address)
		if isYAML && aboutClusters || isHelmfile || holdsAny(strings.ToLower(command), "-f", "-k", "kustomize") && takesManifests().MatchString(command) {
			s.record(sighting{name: gitops.WithoutCredentials(remote.Address), version: remote.Version, kind: ofManifests}, i)
		}
	}
}

// projectAndFile returns what stays of an address when it goes from a branch to a tag: its host, its owner and repository,
// and its last name.
func projectAndFile(address string) string {
	const project = 5 // "https:", "", the host, the owner and the repository.
	parts := strings.Split(address, "/")
	return path.Join(parts[:min(project, len(parts))]...) + " " + path.Base(address)
}

// remote returns the manifests of a sighting at some version.
func (s sighting) remote(version string) gitops.Remote {
	remote := gitops.Remote{Address: s.name, Version: version}
	// An address with several versions has them all in one text, as in "1.2/v1.2.3".
	if strings.Contains(s.name, "VERSION") && !strings.Contains(version, "/") {
		remote.File = gitops.NewRemote(strings.ReplaceAll(s.name, "VERSION", version), s.at).File
	}
	return remote
}
