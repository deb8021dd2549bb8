//go:build typecheck

// Package typecheck_test holds --uses against mypy and tsc, on real bumps across a major version.
package typecheck_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

func run(t *testing.T, dir string, argv ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}

// checker returns the command that checks the files of a folder against one release.
type checker func(t *testing.T, api *model.API, archive string, files []string) *exec.Cmd

func TestMypy(t *testing.T) {
	tools := t.TempDir()
	run(t, tools, "python3", "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", ".", "mypy==2.5.0")
	mypy := func(t *testing.T, _ *model.API, wheel string, files []string) *exec.Cmd {
		packages := t.TempDir()
		run(t, packages, "unzip", "-q", wheel)
		run(t, packages, "unzip", "-q", realdata.Wheel(t, "pulumi", "3.272.0"))
		cmd := exec.CommandContext(t.Context(), "python3", append([]string{
			"-m", "mypy", "--follow-imports=silent", "--ignore-missing-imports", "--no-strict-optional", "--cache-dir=" + os.DevNull,
		}, files...)...)
		cmd.Env = append(os.Environ(), "PYTHONPATH="+tools, "MYPYPATH="+packages)
		return cmd
	}
	for _, bump := range [][3]string{{"aws", "6.83.0", "7.0.0"}, {"docker", "4.11.0", "5.2.0"}} {
		t.Run(bump[0], func(t *testing.T) {
			agree(t, mypy, bump[0], ".py", realdata.Wheel(t, "pulumi-"+bump[0], bump[1]), realdata.Wheel(t, "pulumi-"+bump[0], bump[2]))
		})
	}
}

func TestTSC(t *testing.T) {
	tools := t.TempDir()
	run(t, tools, "npm", "install", "--silent", "--ignore-scripts", "--prefix", ".", "typescript@5.9.3")
	tsc := func(t *testing.T, api *model.API, archive string, files []string) *exec.Cmd {
		for name, archive := range map[string]string{api.Import: archive, "@pulumi/pulumi": realdata.NPM(t, "@pulumi/pulumi", "3.248.0")} {
			folder := filepath.Join("node_modules", name)
			run(t, ".", "rm", "-rf", folder)
			run(t, ".", "mkdir", "-p", folder)
			run(t, folder, "tar", "xzf", archive, "--strip-components=1")
		}
		return exec.CommandContext(t.Context(), "node", append([]string{
			"--max-old-space-size=6000", filepath.Join(tools, "node_modules/typescript/bin/tsc"),
			"--noEmit", "--strict", "--skipLibCheck", "--target", "es2022", "--module", "commonjs",
		}, files...)...)
	}
	for _, bump := range [][3]string{{"aws", "6.83.0", "7.2.0"}, {"docker", "3.6.1", "5.2.0"}} {
		t.Run(bump[0], func(t *testing.T) {
			agree(t, tsc, bump[0], ".ts", realdata.NPM(t, "@pulumi/"+bump[0], bump[1]), realdata.NPM(t, "@pulumi/"+bump[0], bump[2]))
		})
	}
}

var errorLine = regexp.MustCompile(`(?m)^([\w.]+)[:(](\d+)(?:,\d+\))?: error:? (.*)`)

// agree checks that each line on which the checker fails only after the bump is used or maybe, and that it fails on
// each line that we say breaks.
func agree(t *testing.T, check checker, provider, extension string, archives ...string) {
	var apis [2]*model.API
	for i, archive := range archives {
		var err error
		if apis[i], err = loader.Load(t.Context(), archive, loader.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	programs := map[string][]string{}
	lines := writeProgram(apis[0], extension == ".py")
	for chunk := range slices.Chunk(lines[1:], 1000) {
		programs[fmt.Sprint("made", len(programs), extension)] = append([]string{lines[0]}, chunk...)
	}
	if text, err := os.ReadFile("testdata/" + provider + extension); err == nil {
		programs["written"+extension] = strings.Split(string(text), "\n")
	}
	t.Chdir(t.TempDir())
	files, source := slices.Sorted(maps.Keys(programs)), map[string]string{}
	for file, lines := range programs {
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
		for i, line := range lines {
			source[fmt.Sprint(file, ":", i+1)] = line
		}
	}

	errorsUnder := func(release int) map[string]string {
		out, _ := check(t, apis[release], archives[release], files).CombinedOutput() // It fails if it finds errors.
		errs := map[string]string{}
		for _, m := range errorLine.FindAllStringSubmatch(string(out), -1) {
			errs[m[1]+":"+m[2]] = m[3]
		}
		return errs
	}
	errs := [2]map[string]string{errorsUnder(0), errorsUnder(1)}
	if len(errs[1]) <= len(errs[0]) {
		t.Fatalf("the checker finds nothing new: %d errors before the bump, and %d after it", len(errs[0]), len(errs[1]))
	}
	defer fixAgrees(t, archives, files, errs, func() map[string]string { return errorsUnder(1) })
	flagged, breaks := judge(t, apis, files)

	var fresh, used, needless int
	for place, message := range errs[1] {
		if errs[0][place] != "" {
			continue
		}
		if fresh++; flagged[place] == diff.Used {
			used++
		} else if flagged[place] != diff.Maybe {
			t.Errorf("missed at %s: %s\n\t%s", place, message, source[place])
		}
	}
	for place, change := range breaks {
		switch {
		case errs[0][place] != "" || errs[1][place] != "":
		case change.Rule == diff.FieldRetyped && strings.Contains(source[place], ".apply("):
			// What a program does with an output that it reads is not followed, and it may take the new type as well.
			needless++
		default:
			t.Errorf("false alarm at %s: %s %s\n\t%s", place, change.Rule, change.Subject, source[place])
		}
	}
	t.Logf("%d lines, of which %d fail before the bump and %d only after it; %d of those are used; %d are falsely used",
		len(source), len(errs[0]), fresh, used, needless)
	if 10*used < 9*fresh {
		t.Errorf("only %d of %d errors are used, and the rest maybe", used, fresh)
	}
}

// judge returns the impact on each line of the changes that may break it, and the lines that surely break.
func judge(t *testing.T, apis [2]*model.API, files []string) (flagged map[string]diff.Impact, breaks map[string]diff.Change) {
	code, err := usage.Options{}.Read(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	result, err := diff.Compare(apis[0], apis[1], diff.Options{})
	if err == nil {
		err = code.Judge(result, apis[0], apis[1])
	}
	if err != nil {
		t.Fatal(err)
	}
	flagged, breaks = map[string]diff.Impact{}, map[string]diff.Change{}
	for _, c := range result.Changes {
		for _, u := range c.Uses {
			place := fmt.Sprint(u.File, ":", u.Line)
			if c.Level == diff.Breaking || c.Level == diff.Warning && c.Rule != diff.Deprecated && c.Rule != diff.DefaultChanged {
				flagged[place] = max(flagged[place], u.Impact)
			}
			if c.Level == diff.Breaking && u.Impact == diff.Used {
				breaks[place] = c
			}
		}
	}
	return flagged, breaks
}
