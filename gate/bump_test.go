package gate_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/internal/gitrepo/gittest"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/report"
)

var bumpRounds = flag.Int("bump-rounds", 1, "how often TestNoMovePassesInSilence goes through its kinds of file")

// A pinning is one way to pin a package, as paths and contents in turn. The contents have {name}, {Name} and {version}.
type pinning []string

// knownPinnings are read, so that both releases are asked for.
var knownPinnings = []pinning{
	{"requirements.txt", "flask==1.0\npulumi-{name}=={version}\n"},
	{"requirements/envs/prod.txt", "pulumi_{name}=={version}\n"},
	{"requirements.txt", "-r {name}.pins\n", "{name}.pins", "pulumi-{name}=={version}\n"},
	{"requirements.txt", "-r {version}\n", "{version}", "pulumi-{name}=={version}\n"},
	{"requirements.txt", "-> pins", "pins", "pulumi-{name}=={version}\n"},
	{"requirements.lock", "-e file:.\npulumi-{name}=={version}\n    # via site\n"},
	{"uv.lock", "version = 1\n[[package]]\nname = \"pulumi-{name}\"\nversion = \"{version}\"\n"},
	{"pyproject.toml", "[project]\ndependencies = [\n  \"pulumi-{name}=={version}\",\n]\n"},
	{"package.json", `{"dependencies": {"@pulumi/{name}": "{version}"}}`},
	{"package.json", `{"dependencies": {"@pulumi/{name}": "*"}, "overrides": {"@pulumi/{name}": "{version}"}}`},
	{"package.json", `{"resolutions": {"**/@pulumi/{name}": "{version}"}}`},
	{"package-lock.json", `{"packages": {"node_modules/@pulumi/{name}": {"version": "{version}"}}}`},
	{"yarn.lock", "\"@pulumi/{name}@*\":\n  version \"{version}\"\n"},
	{"bun.lock", "{\n\"lockfileVersion\": 1,\n\"packages\": {\n\"@pulumi/{name}\": [\"@pulumi/{name}@{version}\", \"\", {}],\n},\n}\n"},
	{"pnpm-lock.yaml", "lockfileVersion: '9.0'\nimporters:\n  a:\n    dependencies:\n      '@pulumi/{name}':\n        version: {version}\n"},
	{"pnpm-workspace.yaml", "catalogs:\n  infra:\n    '@pulumi/{name}': {version}\n"},
	{"go.mod", "module example.com/site\nrequire github.com/pulumi/pulumi-{name}/sdk v{version}\n"},
	{"Pulumi.yaml", "name: site\npackages:\n  {name}: {name}@{version}\n"},
	{"site.csproj", "<Project>\n<PackageReference Include=\"Pulumi.{Name}\" Version=\"{version}\" />\n</Project>\n"},
	{"Directory.Packages.props", "<Project>\n<PackageVersion Include=\"Pulumi.{Name}\" Version=\"{version}\" />\n</Project>\n"},
	{"pom.xml", "<project><dependency>\n<groupId>com.pulumi</groupId>\n<artifactId>{name}</artifactId>\n<version>{version}</version>\n</dependency></project>\n"},
	{"build.gradle.kts", "implementation(\"com.pulumi:{name}:$v\")\n", "gradle.properties", "v={version}\n"},
	{"gradle/libs.versions.toml", "[libraries]\nx = \"com.pulumi:{name}:{version}\"\n"},
	{"requirements.yaml", "dependencies:\n- name: {name}\n  version: {version}\n  repository: https://example.com\n"},
}

// unknownPinning invents a file that no reader knows.
func unknownPinning(random *rand.Rand) pinning {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	name := pick("pulumi-{name}", "pulumi_{name}", "@pulumi/{name}", "@pulumiverse/{name}", "Pulumi.{Name}", "com.pulumi:{name}")
	line := pick("%s=={version}", "install %s@{version} now", `"%s": "^{version}",`, "%s = { version = '{version}' }", "| %s | v{version} |",
		`<use id="%s" version="{version}"/>`, `dep("%s", "~> {version}")`, "%s:\n  rev: {version}", "- name: %s\n  version: {version}")
	return pinning{pick("deps", "Justfile", "pins.cfg", "tools.nix", "stack.json", "x.yaml"), "other 1.2.3\n" + fmt.Sprintf(line, name) + "\nmore 4.5.6\n"}
}

// TestNoMovePassesInSilence moves one candidate in one kind of file. Nothing can be fetched, so a package that was found
// is one that could not be checked.
func TestNoMovePassesInSilence(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("start")
	random := rand.New(rand.NewPCG(12, 0))
	for round := range *bumpRounds * (len(knownPinnings) + 16) {
		files, known := unknownPinning(random), false
		if i := round % (len(knownPinnings) + 16); i < len(knownPinnings) {
			files, known = knownPinnings[i], true
		}
		name := []string{"kiln", "glaze", "wheel2"}[random.IntN(3)]
		folder := []string{".", "infra", "a b/é"}[random.IntN(3)]
		lineEnd := []string{"\n", "\r\n"}[random.IntN(2)]
		old := fmt.Sprintf("1.%d.%d", random.IntN(20), random.IntN(3))
		moved := fmt.Sprintf("%d.%d.%d", random.IntN(2), random.IntN(20), 3+random.IntN(3))
		write := func(version string) {
			repo.Git("rm", "-rqf", "--ignore-unmatch", ".")
			fill := strings.NewReplacer("{name}", name, "{Name}", strings.ToUpper(name[:1])+name[1:], "{version}", version, "\n", lineEnd)
			for i := 0; i < len(files); i += 2 {
				repo.Write(path.Join(folder, fill.Replace(files[i])), fill.Replace(files[i+1]))
			}
			repo.Git("add", "--all")
		}
		write(old)
		repo.Git("commit", "--allow-empty", "--message", "base")
		write(moved)

		opts := gate.Options{Policy: gate.Policy{Strict: true}, Loader: loader.Options{Repository: repo.Dir, Offline: true, CacheDir: t.TempDir()}}
		outcome, err := gate.Bump(t.Context(), "HEAD", "", opts)
		if err != nil {
			t.Fatal(err)
		}
		var text bytes.Buffer
		if err := report.Write(&text, report.Text, outcome.Document, report.Options{}); err != nil {
			t.Fatal(err)
		}
		b := outcome.Document.Bump
		found := len(b.Failed) == 0 && len(b.Unexamined) == 1 && b.Unexamined[0].Line > 1 && strings.Contains(b.Unexamined[0].Why, moved)
		if known {
			found = len(b.Unexamined) == 0 && len(b.Failed) == 1 && strings.HasSuffix(b.Failed[0].Old, old) && strings.HasSuffix(b.Failed[0].New, moved)
		}
		if !found || outcome.Status() != gate.Incomplete || !strings.Contains(strings.ToLower(text.String()), name) {
			t.Errorf("round %d, %s from %s to %s in %q:\n%s", round, name, old, moved, files, &text)
		}
	}
}
