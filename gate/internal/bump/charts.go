package bump

import (
	"cmp"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

func versionOf(c gitops.Chart) string {
	const short = len("sha256:") + 12
	return cmp.Or(c.Version, c.Digest[:min(len(c.Digest), short)])
}

// releaseLocator returns the locator that fetches a chart, or "" if the repository does not say which release that is.
func releaseLocator(c gitops.Chart) string {
	switch c.Form {
	case gitops.Pinned:
		return "helm:" + c.Repository + "/" + c.Name + "@" + c.Version
	case gitops.Archive:
		return c.Repository
	default:
		return ""
	}
}

// isNoAddress matches a dependency's repository that is a folder, or a name from somebody's list of repositories.
var isNoAddress = lazyregexp.New(`^(?:file:|@|alias:)`)

// whyNotCompared returns nil if two charts can be fetched and compared.
func whyNotCompared(before, after gitops.Chart) error {
	either := func(form gitops.Form) bool { return before.Form == form || after.Form == form }
	var why string
	switch {
	case before.Form == gitops.Git && after.Form == gitops.Git:
		clone := "its repository"
		if after.Repository != "" {
			clone = english.Code(gitops.WithoutCredentials(after.Repository))
		}
		return NotExamined("The chart comes from git. Compare it in a clone of " + clone + ": " + checkCommand(exampleLocator(before), exampleLocator(after)) + ".")
	case either(gitops.Git) || either(gitops.Local):
		why = "The chart is taken from a folder on one side."
	case before.Name != after.Name && !before.Guessed && !after.Guessed:
		why = "It takes the place of another chart, " + english.Code(before.Name) + "."
	case either(gitops.Computed):
		why = "Its version comes from a variable or a template that could not be worked out."
	case either(gitops.Unresolved) || isNoAddress().MatchString(before.Repository) || isNoAddress().MatchString(after.Repository):
		why = "The address of its repository was not found."
	case before.Digest != after.Digest && (before.Version == after.Version || before.Version == "" || after.Version == ""):
		why = "It moved by its digest, which does not say which version it is."
	case either(gitops.Ranged):
		why = "Its version is a range, which does not say which release runs."
	default:
		return nil
	}
	return NotExamined(why + " Compare the two releases with " + checkCommand(exampleLocator(before), exampleLocator(after)) + ".")
}

// exampleLocator returns a chart's locator for a person to complete, with capitals for what we do not know.
func exampleLocator(c gitops.Chart) string {
	repository, version := gitops.WithoutCredentials(c.Repository), "VERSION"
	switch c.Form {
	case gitops.Git:
		return "git:" + cmp.Or(c.Version, "REVISION") + ":" + cmp.Or(c.Path, "FOLDER")
	case gitops.Local:
		return c.Path
	case gitops.Archive:
		return repository
	case gitops.Pinned, gitops.Unresolved:
		if c.HasWholeVersion() {
			version = c.Version
		}
	case gitops.Ranged, gitops.Computed:
	}
	return "helm:" + cmp.Or(repository, "REPOSITORY") + "/" + cmp.Or(c.Name, "CHART") + "@" + version
}

func remoteMove(remote gitops.RemoteMove) Move {
	before, after := remote.Old, remote.New
	return Move{Name: gitops.WithoutCredentials(after.Address), Old: before.Version, New: after.Version, Origin: after.At, Err: whyRemote(before, after)}
}

// whyRemote says how to compare two versions of some remote manifests.
func whyRemote(before, after gitops.Remote) NotExamined {
	const why = "These manifests come from another repository or revision. "
	switch address := gitops.WithoutCredentials(after.Address); {
	case after.File != "" && before.File != "":
		return NotExamined(why + "If they hold CRDs, compare those with " +
			checkCommand(gitops.WithoutCredentials(before.File), gitops.WithoutCredentials(after.File)) + ".")
	case strings.HasPrefix(address, "oci://"):
		return NotExamined(why + "If they are a chart, compare it with " +
			checkCommand("helm:"+address+"@"+before.Version, "helm:"+address+"@"+after.Version) + ".")
	default:
		_, folder, _ := strings.Cut(strings.Replace(address, "://", "", 1), "//")
		folder = cmp.Or(folder, "FOLDER")
		return NotExamined(why + "If they hold CRDs, compare those in a clone with " +
			checkCommand("git:"+before.Version+":"+folder, "git:"+after.Version+":"+folder) + ".")
	}
}

var plainWord = lazyregexp.New(`^[\w./:@+=-]+$`)

// checkCommand words a command that is safe to paste into a shell, whatever a pull request has put into its locators.
func checkCommand(locators ...string) string {
	command := "schemadiff check"
	for _, locator := range locators {
		if !plainWord().MatchString(locator) {
			locator = "'" + strings.ReplaceAll(locator, "'", `'\''`) + "'"
		}
		command += " " + locator
	}
	const longest = 600
	return english.CodeUpTo(command, longest)
}
