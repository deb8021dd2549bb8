//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestInterruptedFixLeavesEachFileWhole(t *testing.T) {
	const (
		files  = 100
		before = "import pulumi_cloud as cloud\ncloud.storage.Vault('v')\n"
		after  = "import pulumi_cloud as cloud\ncloud.storage.Safe('v')\n"
	)
	releases, _ := filepath.Abs("../../gate/internal/fix/testdata/cloud")
	isStaging := func(folder string) bool {
		entries, _ := os.ReadDir(folder)
		return len(entries) > files
	}
	isReplacing := func(folder string) bool {
		text, _ := os.ReadFile(filepath.Join(folder, "0.py"))
		return string(text) != before
	}
	for name, test := range map[string]struct {
		signal os.Signal
		when   func(folder string) bool
	}{
		"SIGINT while staging":    {os.Interrupt, isStaging},
		"SIGTERM while staging":   {syscall.SIGTERM, isStaging},
		"SIGINT while replacing":  {os.Interrupt, isReplacing},
		"SIGTERM while replacing": {syscall.SIGTERM, isReplacing},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			cmd, stderr, _ := command(t, "schemadiff", "fix", releases+"/v1.json", releases+"/v2.json", "--uses", folder, "--write")
			for i := range files {
				if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i, ".py")), []byte(before), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			ended := make(chan error, 1)
			go func() { ended <- cmd.Wait() }()
			for len(ended) == 0 && !test.when(folder) {
				continue
			}
			_ = cmd.Process.Signal(test.signal) // It may have ended by itself.
			err := <-ended

			contents := map[string]int{}
			entries, _ := os.ReadDir(folder)
			for _, entry := range entries {
				text, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
				contents[string(text)]++
			}
			t.Logf("%v: %d files are edited", err, contents[after])
			if len(entries) != files || contents[before]+contents[after] != files {
				t.Errorf("%d files are left, with the contents %v", len(entries), contents)
			}
			if contents[after] < files && (exitCode(err) != 2 || !strings.Contains(stderr.String(), "interrupted")) {
				t.Errorf("not all is edited, and the run ended with %v and %q", err, stderr)
			}
		})
	}
}
