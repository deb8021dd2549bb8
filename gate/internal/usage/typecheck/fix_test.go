//go:build typecheck

package typecheck_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
)

// fixAgrees runs fix on some files. The checker must then accept every line that was edited, and every line that it
// accepted before. errs are its errors under the two releases, and recheck runs it under the new one.
func fixAgrees(t *testing.T, archives, files []string, errs [2]map[string]string, recheck func() map[string]string) {
	before := readAll(t, files)
	fixes, err := gate.Fix(t.Context(), gate.Release{Locator: archives[0]}, gate.Release{Locator: archives[1]}, gate.Options{Policy: gate.Policy{Uses: files}})
	if err == nil {
		err = fixes.Write(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	left := errs[1]
	if len(fixes.Files()) > 0 {
		left = recheck()
	}

	var fresh, remaining, edited int
	for place := range errs[1] {
		if errs[0][place] == "" {
			fresh++
		}
	}
	for file, after := range readAll(t, files) {
		oldLines, newLines := strings.Split(before[file], "\n"), strings.Split(after, "\n")
		for i, was := range formerLines(before[file], after) {
			isEdited := was < 0 || oldLines[was] != newLines[i]
			if isEdited {
				edited++
			}
			message, former := left[fmt.Sprint(file, ":", i+1)], fmt.Sprint(file, ":", was+1)
			switch {
			case message == "" || errs[0][former] != "":
			case isEdited || errs[1][former] == "":
				t.Errorf("after fix, %s:%d has the error %s\n\t%s", file, i+1, message, newLines[i])
			default:
				remaining++
			}
		}
	}
	t.Logf("fix edits %d lines, and clears %d of the %d errors", edited, fresh-remaining, fresh)
}

func readAll(t *testing.T, files []string) map[string]string {
	texts := map[string]string{}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts[file] = string(data)
	}
	return texts
}

// formerLines returns for each line of an edited text the index that it had, or -1 if it is new.
func formerLines(before, after string) (former []int) {
	line, at := 0, 0
	keep := func(count int) {
		for range count {
			former, line = append(former, line), line+1
		}
	}
	for _, e := range edit.Between(before+"\n", after+"\n") {
		keep(strings.Count(before[at:e.Start], "\n"))
		removed, added := strings.Count((before + "\n")[e.Start:e.End], "\n"), strings.Count(e.Text, "\n")
		keep(min(removed, added))
		for range added - removed {
			former = append(former, -1)
		}
		line, at = line+max(0, removed-added), e.End
	}
	keep(strings.Count((before + "\n")[at:], "\n"))
	return former
}
