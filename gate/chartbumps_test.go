//go:build chartbumps

package gate_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

var (
	bumpsFile = flag.String("bumps", "../../shared/chart-bumps.json", "the list of real chart bumps")
	clones    = flag.String("clones", "", "a folder with a clone of each repository, as OWNER/NAME or OWNER+NAME/repo")
)

// chartBump is a real bump with some values, of which helm has shown whether it breaks them.
type chartBump struct {
	Repository, Path, Old, New string
	Values                     map[string]any
	// Expect is "breaks" or "quiet", How says in what way it breaks, Names is the cause, and To where a value went.
	Expect, How, Names, To string
	KubeVersion            string
}

func TestRealChartBumps(t *testing.T) {
	ignored, caught := 0, 0
	for i, bump := range readBumps(t) {
		t.Run(fmt.Sprint(i, " ", bump.New), func(t *testing.T) {
			bump.unpack(t)
			policy := gate.Policy{Uses: []string{"values.yaml"}, Render: gate.RenderAlways, KubeVersion: bump.KubeVersion}
			failing := failingChanges(checkCharts(t, policy))
			if (failing == "") != (bump.Expect == "quiet") || !strings.Contains(failing, bump.Names) || !strings.Contains(failing, bump.To) {
				t.Errorf("want %s %s %s, got:\n%s", bump.Expect, bump.Names, bump.To, failing)
			}

			policy.Render = gate.RenderNever
			failing = failingChanges(checkCharts(t, policy))
			if bump.Expect == "quiet" && failing != "" {
				t.Errorf("without helm, it fails on:\n%s", failing)
			}
			if bump.How == "ignored" {
				if ignored++; strings.Contains(failing, bump.Names) {
					caught++
				}
			}
		})
	}
	t.Logf("without helm, %d of %d ignored values are caught", caught, ignored)
	if 5*caught < 4*ignored {
		t.Error("that is under 80%")
	}
}

// BenchmarkRealChartBumps reports what the command takes, with values and without, as a multiple of one helm template of
// the new chart. Each is the median of the bumps.
func BenchmarkRealChartBumps(b *testing.B) {
	program := filepath.Join(b.TempDir(), "schemadiff")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, "../cmd/schemadiff").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	ratios := map[string][]float64{}
	for _, bump := range readBumps(b) {
		bump.unpack(b)
		wall, cpu := timeOf(b, "helm", "template", "new", "--skip-schema-validation", "--values", "values.yaml")
		for name, args := range map[string][]string{"gate": {"check", "old", "new", "--uses", "values.yaml"}, "compare": {"old", "new"}} {
			ownWall, ownCPU := timeOf(b, program, args...)
			ratios[name+"-wall/helm"] = append(ratios[name+"-wall/helm"], ownWall/wall)
			ratios[name+"-cpu/helm"] = append(ratios[name+"-cpu/helm"], ownCPU/cpu)
		}
	}
	for unit, all := range ratios {
		slices.Sort(all)
		b.ReportMetric(all[len(all)/2], unit)
	}
}

// timeOf returns the seconds that a program and its children take, whether or not it succeeds.
func timeOf(t testing.TB, program string, args ...string) (wall, cpu float64) {
	cmd, start := exec.CommandContext(t.Context(), program, args...), time.Now()
	_ = cmd.Run() // Many of the bumps fail.
	return time.Since(start).Seconds(), (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
}

func readBumps(t testing.TB) (bumps []chartBump) {
	t.Helper()
	if !filepath.IsAbs(*clones) {
		t.Fatal("give the absolute path of a folder of clones with -clones")
	}
	text, err := os.ReadFile(*bumpsFile)
	must(t, err)
	must(t, json.Unmarshal(text, &bumps))
	return bumps
}

// unpack makes a new working folder with old, new and values.yaml.
func (b chartBump) unpack(t testing.TB) {
	t.Helper()
	t.Chdir(t.TempDir())
	clone := filepath.Join(*clones, b.Repository)
	if _, err := os.Stat(clone); err != nil {
		clone = filepath.Join(*clones, strings.Replace(b.Repository, "/", "+", 1), "repo")
	}
	for folder, revision := range map[string]string{"old": b.Old, "new": b.New} {
		archive, err := filepath.Abs("chart.tar")
		must(t, err)
		must(t, exec.CommandContext(t.Context(), "git", "-C", clone, "archive", "--output", archive, "--prefix", folder+"/", revision+":"+b.Path).Run())
		must(t, exec.CommandContext(t.Context(), "tar", "xf", archive).Run())
		dropMissingDependencies(t, folder)
	}
	writeYAML(t, "values.yaml", b.Values)
}

// dropMissingDependencies makes a chart from git one that helm renders as it is.
func dropMissingDependencies(t testing.TB, folder string) {
	t.Helper()
	path := filepath.Join(folder, "Chart.yaml")
	text, err := os.ReadFile(path)
	must(t, err)
	var manifest struct {
		Dependencies []map[string]any
		Rest         map[string]any `yaml:",inline"`
	}
	must(t, yaml.Unmarshal(text, &manifest))
	manifest.Dependencies = slices.DeleteFunc(manifest.Dependencies, func(dependency map[string]any) bool {
		held, _ := filepath.Glob(filepath.Join(folder, "charts", fmt.Sprint(dependency["name"], "*")))
		return len(held) == 0
	})
	writeYAML(t, path, manifest)
}

func writeYAML(t testing.TB, path string, content any) {
	t.Helper()
	text, err := yaml.Marshal(content)
	must(t, err)
	must(t, os.WriteFile(path, text, 0o666))
}

func failingChanges(r *diff.Result) string {
	return listChanges(&diff.Result{Changes: slices.DeleteFunc(r.Changes, func(c diff.Change) bool { return !slices.Contains(r.Gate.Failing, c.ID) })})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
