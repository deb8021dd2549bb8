package bump

import (
	"strings"
	"testing"
)

// goMods returns the two states of a go.mod, in which «a→b» marks what was a and is now b.
func goMods(test moveTest, text string) moveTest {
	var before, after strings.Builder
	for i, piece := range strings.FieldsFunc(text, func(r rune) bool { return r == '«' || r == '»' }) {
		was, is := piece, piece
		if i%2 == 1 {
			was, is, _ = strings.Cut(piece, "→")
		}
		before.WriteString(was)
		after.WriteString(is)
	}
	test.before, test.after = files{"go.mod": before.String()}, files{"go.mod": after.String()}
	return test
}

const providers = `require (
	github.com/pulumi/pulumi-a/sdk/«v3 v3.9.0→v4 v4.0.0»
	github.com/pulumiverse/pulumi-b/sdk v0.«1→2».0
	github.com/pulumi/pulumi-c-sdk/x v1.«0→1».0
	github.com/pulumi/pulumi-c-sdk/y v1.«0→1».0
	github.com/pulumi/pulumi-d/sdk/go/d v0.0.«1→2»
	github.com/pulumi/pulumi-e-sdk/go v1.«0→1».0
	github.com/pulumi/pulumi/sdk/v3 v3.«0→1».0
	example.com/direct v1.«0→1».0
	example.com/indirect v1.«0→1».0 // indirect
)`

const (
	pseudo = "v1.0.1-0.20240102030405-abcdefabcdef"
	commit = "require github.com/pulumi/pulumi-a/sdk «v1.0.0→" + pseudo + "»\n"
)

func TestGoModules(t *testing.T) {
	moved := func(line, path, from, to string) string {
		return "go.mod:" + line + " go:" + path + "@" + from + " go:" + path + "@" + to
	}
	checkMoves(t, []moveTest{
		goMods(moveTest{name: "whatever may be an SDK", want: []string{
			moved("9", "example.com/direct", "v1.0.0", "v1.1.0"),
			moved("2", "github.com/pulumi/pulumi-a/sdk", "v3.9.0", "v4.0.0"),
			moved("4", "github.com/pulumi/pulumi-c-sdk/x", "v1.0.0", "v1.1.0"),
			moved("5", "github.com/pulumi/pulumi-c-sdk/y", "v1.0.0", "v1.1.0"),
			moved("6", "github.com/pulumi/pulumi-d/sdk/go/d", "v0.0.1", "v0.0.2"),
			moved("7", "github.com/pulumi/pulumi-e-sdk/go", "v1.0.0", "v1.1.0"),
			moved("3", "github.com/pulumiverse/pulumi-b/sdk", "v0.1.0", "v0.2.0"),
		}}, providers),
		goMods(moveTest{name: "a program without Pulumi"}, "require example.com/direct v1.«0→1».0\n"),
		goMods(moveTest{name: "a commit", want: []string{moved("1", "github.com/pulumi/pulumi-a/sdk", "v1.0.0", pseudo)}}, commit),
		goMods(moveTest{name: "a fork under the same version", want: []string{
			"go.mod:2 go:example.com/pulumi-a/sdk@v2.0.0 go:example.com/fork@v2.0.0",
		}}, "require example.com/pulumi-a/sdk/v2 v2.0.0\n«→replace example.com/pulumi-a/sdk/v2 => example.com/fork/v2 v2.0.0»\n"),
	})
}

func TestGoModulesWithoutGo(t *testing.T) {
	t.Setenv("PATH", "")
	checkMoves(t, []moveTest{
		goMods(moveTest{name: "providers", want: []string{
			"go.mod:2 pulumi:a@3.9.0 pulumi:a@4.0.0", "go.mod:4 pulumi:c@1.0.0 pulumi:c@1.1.0", "go.mod:6 pulumi:d@0.0.1 pulumi:d@0.0.2",
			"go.mod:3 pulumi:pulumiverse/b@0.1.0 pulumi:pulumiverse/b@0.2.0",
		}}, providers),
		goMods(moveTest{name: "a commit", want: []string{"go.mod:1 go is not on the PATH"}}, commit),
	})
}
