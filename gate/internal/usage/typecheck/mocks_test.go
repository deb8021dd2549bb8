//go:build typecheck

package typecheck_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// oracle checks and runs the programs of the working folder under one release, and returns all that was printed.
type oracle func(archive string, files []string) string

func output(t *testing.T, env []string, argv ...string) string {
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1:]...)
	cmd.Env = append(os.Environ(), env...)
	out, _ := cmd.CombinedOutput() // A checker fails if it finds errors.
	return string(out)
}

func TestHiddenBreaksInPython(t *testing.T) {
	tools, driver := t.TempDir(), absolute(t, "testdata/mocks.py")
	run(t, tools, "python3", "-m", "pip", "install", "--quiet", "--only-binary", ":all:", "--target", ".", "mypy==2.5.0", "pulumi==3.272.0", "parver")
	hide(t, ".py", func(wheel string, files []string) string {
		sdk := t.TempDir()
		run(t, sdk, "unzip", "-q", wheel)
		env := []string{"PYTHONPATH=" + tools + string(os.PathListSeparator) + sdk}
		mypy := []string{"python3", "-m", "mypy", "--follow-imports=silent", "--check-untyped-defs", "--no-strict-optional", "--cache-dir=" + os.DevNull}
		return output(t, env, append(mypy, files...)...) + output(t, env, "python3", driver, strconv.Itoa(*chains))
	}, realdata.Wheel(t, "pulumi-aws", "6.83.0"), realdata.Wheel(t, "pulumi-aws", "7.0.0"))
}

func TestHiddenBreaksInTypeScript(t *testing.T) {
	driver := absolute(t, "testdata/mocks.js")
	hide(t, ".ts", func(archive string, files []string) string {
		run(t, ".", "npm", "install", "--silent", "--ignore-scripts", "--prefix", ".", "typescript@5.9.3", "@pulumi/pulumi@3.248.0", archive)
		run(t, ".", "cp", driver, ".")
		tsc := []string{"node", "--max-old-space-size=6000", "node_modules/typescript/bin/tsc", "--strict", "--skipLibCheck", "--target", "es2021", "--module", "commonjs"}
		return output(t, nil, append(tsc, files...)...) + output(t, nil, "node", "mocks.js", strconv.Itoa(*chains))
	}, realdata.NPM(t, "@pulumi/aws", "6.83.0"), realdata.NPM(t, "@pulumi/aws", "7.2.0"))
}

func absolute(t *testing.T, name string) string {
	name, err := filepath.Abs(name)
	if err != nil {
		t.Fatal(err)
	}
	return name
}

// hide puts plots behind random chains, and checks that each program which fails only after the bump is used or maybe.
func hide(t *testing.T, extension string, ask oracle, archives ...string) {
	var apis [2]*model.API
	for i, archive := range archives {
		var err error
		if apis[i], err = loader.Load(t.Context(), archive, loader.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	w := newChainWriter(t, extension, apis[0].Import)
	suspect, others := plots(apis, extension == ".py")
	t.Chdir(t.TempDir())
	for n := range *chains {
		from := [...][]plot{suspect, suspect, others}[n%3]
		w.write(t, n, from[w.rand.IntN(len(from))])
	}
	files, _ := filepath.Glob("case*" + extension)
	before, after := ask(archives[0], files), ask(archives[1], files)
	broken := brokenBetween(before, after)

	var used, needless, doubted int
	for n, impact := range impacts(t, apis, *chains, extension) {
		switch {
		case broken[n] != "" && impact == "":
			t.Errorf("missed: %s\n%s", broken[n], source(n, extension))
		case broken[n] != "" && impact == diff.Used:
			used++
		case broken[n] == "" && impact == diff.Used:
			needless++
		case broken[n] == "" && impact == diff.Maybe:
			doubted++
		}
	}
	t.Logf("%d programs, of which %d break; %d of those are used; of the rest %d are used and %d maybe", *chains, len(broken), used, needless, doubted)
	if len(broken) < *chains/4 || 100*used < 95*len(broken) {
		t.Errorf("too few breaks, or too few of them used. Before the bump:\n%.3000s", before)
	}
}

var sendsLine = regexp.MustCompile(`(?m)^case\d+_main sends .*\n`)

// brokenBetween returns the programs that have a new error, or no longer send an input, with the evidence.
func brokenBetween(before, after string) map[int]string {
	broken, known := map[int]string{}, map[string]bool{}
	for _, m := range errorLine.FindAllStringSubmatch(before, -1) {
		known[m[1]+":"+m[2]] = true
	}
	for _, m := range errorLine.FindAllStringSubmatch(after, -1) {
		if !known[m[1]+":"+m[2]] {
			broken[caseOf(m[1])] = m[0]
		}
	}
	for _, line := range sendsLine.FindAllString(before, -1) {
		if !strings.Contains(after, line) {
			broken[caseOf(line)] = "no longer: " + line
		}
	}
	return broken
}

// plots returns one for each input and output of each resource of the old release. The suspect ones are those whose field
// the new release lacks, or whose resource has a new required input. That only steers the sample: the oracle decides.
func plots(apis [2]*model.API, python bool) (suspect, others []plot) {
	later := map[model.Name]*model.Kind{}
	for _, k := range apis[1].Kinds {
		later[k.Name] = k
	}
	find := func(t *model.Type, name string) *model.Field {
		for _, f := range t.Fields {
			if f.Name == name {
				return f
			}
		}
		return nil
	}
	w := &writer{python: python}
	for _, k := range apis[0].Kinds {
		next := later[k.Name]
		if k.Handwritten || k.Category != model.Resource || k.Input == nil || next == nil || next.Input == nil {
			continue
		}
		add := func(isSuspect bool, inputs, output string) {
			if p := (plot{k.Symbol, inputs, output}); isSuspect {
				suspect = append(suspect, p)
			} else {
				others = append(others, p)
			}
		}
		required := w.required(k.Input, nil, 0)
		for _, f := range k.Input.Fields {
			leaf, wrap := w.unwrap(f.Type)
			if now := find(next.Input, f.Name); !f.Is(model.Required) {
				add(now == nil, required+w.setting(f, wrap(w.sample(leaf, 1))), "")
				if now != nil && now.Is(model.Required) {
					add(true, required, "")
				}
			}
		}
		for _, f := range k.Output.Fields {
			add(find(next.Output, f.Name) == nil, required, w.name(f))
		}
	}
	return suspect, others
}
