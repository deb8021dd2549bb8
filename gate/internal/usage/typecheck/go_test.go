//go:build typecheck

package typecheck_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

func TestGo(t *testing.T) {
	aws := [2]string{"v6.83.4", "v7.43.0"}
	t.Run("aws", func(t *testing.T) { agreeInGo(t, "aws", aws, nil) })
	// This one is quick enough for CI. Its packages have each kind of change that the whole has.
	t.Run("small", func(t *testing.T) {
		agreeInGo(t, "aws", aws, []string{"", "batch", "eks", "iam", "lambda", "opsworks", "s3", "servicequotas"})
	})
}

// agreeInGo checks that each line which stops compiling is used or maybe, and nearly all are used. It writes programs
// for some folders of the SDK, or for all if there are none.
func agreeInGo(t *testing.T, provider string, versions [2]string, folders []string) {
	var zips [2]string
	var apis [2]*model.API
	for i, version := range versions {
		zips[i] = realdata.GoModule(t, "github.com/pulumi/pulumi-"+provider+"/sdk/"+semver.Major(version), version)
		var err error
		if apis[i], err = loader.Load(t.Context(), zips[i], loader.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	programs := map[string]string{}
	for folder, lines := range writeGoPrograms(apis[0]) {
		if folders == nil || slices.Contains(folders, folder) {
			programs["made-"+strings.ReplaceAll(folder, "/", "-")+"/main.go"] = strings.Join(lines, "\n")
		}
	}
	written, err := os.ReadFile("testdata/" + provider + ".go")
	if err != nil {
		t.Fatal(err)
	}
	programs["written/main.go"] = string(written)

	core := realdata.GoModule(t, goCore, "v3.277.0")
	t.Chdir(t.TempDir())
	files, source := slices.Sorted(maps.Keys(programs)), map[string]string{}
	for file, text := range programs {
		if err := errors.Join(os.Mkdir(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(text, "\n") {
			source[fmt.Sprint(file, ":", i+1)] = line
		}
	}
	errs := [2]map[string]string{{}, {}}
	for i := range errs {
		checker := newGoChecker(t, core, zips[i])
		for _, file := range files {
			checker.check(file, strings.ReplaceAll(programs[file], apis[0].Import, apis[i].Import), errs[i])
		}
	}
	for place, message := range errs[0] {
		if strings.HasPrefix(place, "written/") {
			t.Errorf("%s does not compile before the bump: %s", place, message)
		}
	}
	defer fixAgrees(t, zips[:], files, errs, func() map[string]string {
		checker, left := newGoChecker(t, core, zips[1]), map[string]string{}
		for file, text := range readAll(t, files) {
			checker.check(file, text, left)
		}
		return left
	})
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
		// Go's compiler does not know which fields are required.
		if errs[0][place] == "" && errs[1][place] == "" && change.Rule != diff.FieldRequired && change.Rule != diff.FieldAdded {
			needless++
			t.Logf("still compiles at %s: %s %s\n\t%s", place, change.Rule, change.Subject, source[place])
		}
	}
	t.Logf("%d lines, of which %d fail before the bump and %d only after it; %d of those are used; %d more are used and still compile",
		len(source), len(errs[0]), fresh, used, needless)
	if fresh == 0 || 100*used < 95*fresh || 100*needless > 5*fresh {
		t.Error("at least 95% of the errors must be used, and at most 5% as many lines used needlessly")
	}
}
