//go:build realdata

package realdata_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/schemadiff/schemadiff/internal/realdata"
)

func projectText(t *testing.T, path string) string {
	data, err := os.ReadFile(filepath.Join(realdata.Root(t), path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// ciRecipe returns the YAML block of docs/ci.md that starts with a text.
func ciRecipe(t *testing.T, start string) string {
	block := regexp.MustCompile("(?s)```yaml\n(" + start + ".*?)```").FindStringSubmatch(projectText(t, "docs/ci.md"))
	if block == nil {
		t.Fatalf("docs/ci.md has no recipe that starts with %q", start)
	}
	return block[1]
}

func TestActionlintPassesTheAction(t *testing.T) {
	t.Parallel()
	action := projectText(t, "action.yml")
	r := newScratchRepo(t, "action.yml", action)
	workflow := regexp.MustCompile(`\S+/schemadiff@main`).ReplaceAllString(ciRecipe(t, "name: schemadiff"), "./")
	r.write(".github/workflows/recipe.yml", workflow)

	// actionlint checks an action's metadata but not its steps, so they are given to it as a workflow too.
	var metadata struct {
		Inputs map[string]any
		Runs   struct{ Steps []any }
	}
	if err := yaml.Unmarshal([]byte(action), &metadata); err != nil {
		t.Fatal(err)
	}
	for name := range metadata.Inputs {
		metadata.Inputs[name] = map[string]string{"type": "string"}
	}
	inputs, _ := json.Marshal(metadata.Inputs)
	steps, _ := json.Marshal(metadata.Runs.Steps)
	r.write(".github/workflows/steps.yml", fmt.Sprintf("on: {workflow_call: {inputs: %s}}\njobs: {steps: {runs-on: ubuntu-latest, steps: %s}}\n", inputs, steps))
	r.run(0, "actionlint")
}

// pullRequest stands in for GitHub's API for the comments of pull request 7 of acme/site.
type pullRequest struct {
	sync.Mutex
	comments []prComment
	readOnly bool
}

type prComment struct {
	ID   int               `json:"id"`
	Body string            `json:"body"`
	User map[string]string `json:"user"`
}

const (
	actionToken = "token-of-the-job"
	// otherComments are those of other people. They fill more than a page, and copy our marker.
	otherComments = 120
)

func (p *pullRequest) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.Lock()
	defer p.Unlock()
	const list = "/repos/acme/site/issues/7/comments"
	var sent prComment
	_ = json.NewDecoder(r.Body).Decode(&sent) // A GET has no body.
	id, notAComment := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/repos/acme/site/issues/comments/"))
	switch {
	case r.Header.Get("Authorization") != "Bearer "+actionToken, p.readOnly && r.Method != http.MethodGet:
		w.WriteHeader(http.StatusForbidden)
	case r.Method == http.MethodGet && r.URL.Path == list:
		size, _ := strconv.Atoi(r.URL.Query().Get("per_page"))
		page, _ := strconv.Atoi(r.URL.Query().Get("page"))
		_ = json.NewEncoder(w).Encode(p.comments[min((page-1)*size, len(p.comments)):min(page*size, len(p.comments))])
	case r.Method == http.MethodPost && r.URL.Path == list:
		p.comments = append(p.comments, prComment{len(p.comments), sent.Body, map[string]string{"type": "Bot"}})
	case r.Method == http.MethodPatch && notAComment == nil:
		p.comments[id].Body = sent.Body
	default:
		w.WriteHeader(http.StatusForbidden) // As for /user, which a job's token does not have.
	}
}

// expect checks that there is one comment of ours, which holds want, or none if want is empty.
func (p *pullRequest) expect(t *testing.T, want string) {
	t.Helper()
	p.Lock()
	defer p.Unlock()
	ours := p.comments[otherComments:]
	if len(ours) != min(len(want), 1) || want != "" && !strings.Contains(ours[0].Body, want) {
		t.Fatalf("want a comment with %q, got %v", want, ours)
	}
	if slices.ContainsFunc(p.comments[:otherComments], func(c prComment) bool { return !strings.HasSuffix(c.Body, "mine") }) {
		t.Fatal("another person's comment was edited")
	}
}

// localBump returns a repository whose bump pip can fetch from the pinned wheels on this machine.
func localBump(t *testing.T) *scratchRepo {
	bump := realBumps[0]
	r := bump.repo(t)
	bump.archive(t, bump.old)
	r.env = append(r.env, "PIP_NO_INDEX=1", "PIP_FIND_LINKS="+filepath.Dir(bump.archive(t, bump.new)))
	return r
}

func TestActionKeepsOneComment(t *testing.T) {
	t.Parallel()
	pr := &pullRequest{}
	for id := range otherComments {
		pr.comments = append(pr.comments, prComment{id, "<!-- schemadiff --> mine", map[string]string{"type": "User"}})
	}
	server := httptest.NewServer(pr)
	defer server.Close()
	r, temp := localBump(t), t.TempDir()
	r.env = append(r.env, "GITHUB_API_URL="+server.URL, "GITHUB_SERVER_URL=https://example.com", "GITHUB_REPOSITORY=acme/site",
		"GITHUB_RUN_ID=9", "RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+temp+"/output", "GITHUB_STEP_SUMMARY="+temp+"/summary", "PULL_REQUEST=7",
		"INPUT_BASE=main", "INPUT_USES=", "INPUT_FAIL_ON=", "INPUT_CONFIG=", "INPUT_COMMENT=true", "INPUT_TOKEN="+actionToken)
	gate := func(code int, env ...string) string {
		t.Helper()
		run := *r
		run.env = slices.Concat(r.env, env)
		out := run.run(code, "bash", filepath.Join(realdata.Root(t), "action/gate.sh"), realdata.Binary(t))
		if strings.Contains(out, actionToken) {
			t.Error("the log shows the token")
		}
		return out
	}

	gate(1, "INPUT_COMMENT=false")
	gate(1, "PULL_REQUEST=")
	r.write("skip all.yaml", "bump: {skip: '*'}")
	gate(0, "INPUT_CONFIG=skip all.yaml")
	pr.expect(t, "")

	if log := gate(1); !strings.Contains(log, "::error file=requirements.txt,line=2,") {
		t.Errorf("no annotation in:\n%s", log)
	}
	pr.expect(t, "HostAlias")
	outputs, _ := os.ReadFile(temp + "/output")
	summary, _ := os.ReadFile(temp + "/summary")
	if !strings.Contains(string(outputs), "/report.json\n") || !strings.Contains(string(summary), "HostAlias") {
		t.Errorf("outputs: %s\nsummary: %s", outputs, summary)
	}

	gate(2, "INPUT_BASE=$(touch ran); --help")
	pr.expect(t, "could not run")
	gate(0, "INPUT_FAIL_ON=never")
	pr.expect(t, "HostAlias")
	r.write("my infra/a.py", "import pulumi_kubernetes as k8s\nk8s.core.v1.Namespace('a')\n")
	r.write("more/b.py", "import pulumi_kubernetes as k8s\nk8s.core.v1.HostAliasArgs(hostnames=['b'])\n")
	gate(0, "INPUT_USES=my infra\n")
	gate(1, "INPUT_USES=my infra\n\nmore")
	pr.expect(t, "more/b.py")

	pr.Lock()
	pr.readOnly = true
	pr.Unlock()
	if log := gate(0, "INPUT_FAIL_ON=never"); !strings.Contains(log, "::warning title=schemadiff::The comment was not written") {
		t.Errorf("no warning in:\n%s", log)
	}
}

func TestGitLabJobAndPreCommitHookRunTheGate(t *testing.T) {
	t.Parallel()
	var jobs map[string]struct {
		Script    []string
		Artifacts struct{ Reports map[string]string }
	}
	var hooks []struct{ Entry string }
	if err := yaml.Unmarshal([]byte(ciRecipe(t, "schemadiff:")), &jobs); err != nil {
		t.Fatal(err)
	}
	if err := yaml.Unmarshal([]byte(projectText(t, ".pre-commit-hooks.yaml")), &hooks); err != nil {
		t.Fatal(err)
	}
	r := localBump(t)
	r.env = append(r.env, "CI_MERGE_REQUEST_DIFF_BASE_SHA=main", "CI_MERGE_REQUEST_TARGET_BRANCH_SHA=",
		"PATH="+filepath.Dir(realdata.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))

	job := jobs["schemadiff"]
	r.run(1, "sh", "-ec", strings.Join(job.Script, "\n"))
	for _, kind := range []string{"codequality", "junit"} {
		if report, _ := os.ReadFile(filepath.Join(r.dir, job.Artifacts.Reports[kind])); !strings.Contains(string(report), "HostAlias") {
			t.Errorf("the %s artifact does not name the break: %s", kind, report)
		}
	}

	r.run(1, "sh", "-c", hooks[0].Entry)

	// On the target branch the job makes the empty report that GitLab holds a merge request's against.
	r.commit()
	r.env = append(r.env, "CI_MERGE_REQUEST_DIFF_BASE_SHA=")
	r.run(0, "sh", "-ec", strings.Join(job.Script, "\n"))
	if report, _ := os.ReadFile(filepath.Join(r.dir, job.Artifacts.Reports["codequality"])); strings.TrimSpace(string(report)) != "[]" {
		t.Errorf("the target branch's report is %s", report)
	}
}
