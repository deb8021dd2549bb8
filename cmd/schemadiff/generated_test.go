package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/schemadiff/schemadiff/cmd/schemadiff/internal/cli"
	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/report"
)

var update = flag.Bool("update", false, "write the parts of the manual and the schemas that come from the code")

func readFile(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// checkGenerated compares the first group that pattern finds in a file with want, or under -update replaces it.
func checkGenerated(t *testing.T, path, pattern, want string) {
	text := readFile(t, path)
	at := regexp.MustCompile(pattern).FindStringSubmatchIndex(text)
	if at == nil {
		t.Fatalf("%s has no %s", path, pattern)
	}
	if *update {
		if err := os.WriteFile(path, []byte(text[:at[2]]+want+text[at[3]:]), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if d := cmp.Diff(text[at[2]:at[3]], want); d != "" {
		t.Errorf("%s is out of date: run go test ./cmd/schemadiff -update\n%s", path, d)
	}
}

func TestRulesPageFollowsTheRuleTable(t *testing.T) {
	var page strings.Builder
	if err := report.WriteRules(&page, report.Markdown, diff.Rules(), report.Options{}); err != nil {
		t.Fatal(err)
	}
	checkGenerated(t, "../../docs/rules.md", `(?s)-->\n\n(.*)`, page.String())
}

func TestConfigSchemaFollowsTheRuleTable(t *testing.T) {
	var ids []string
	for _, rule := range diff.Rules() {
		ids = append(ids, fmt.Sprintf("        %q", rule.ID))
	}
	checkGenerated(t, "../../schemas/config.schema.json", `(?s)"rule": \{\s*"enum": \[\n(.*?)\n *\]`, strings.Join(ids, ",\n"))
}

func TestManualNamesEveryCommandAndFlag(t *testing.T) {
	manual := readFile(t, "../../docs/cli.md")
	for _, cmd := range cli.NewCommand("").Commands() {
		if !regexp.MustCompile(`schemadiff \[?` + cmd.Name()).MatchString(manual) {
			t.Errorf("docs/cli.md lacks the command %s", cmd.Name())
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if !regexp.MustCompile("--" + f.Name + "[ `]").MatchString(manual) {
				t.Errorf("docs/cli.md lacks %s --%s", cmd.Name(), f.Name)
			}
		})
	}
}
