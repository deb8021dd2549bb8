package document

import (
	"strings"
	"testing"
)

func TestTooManyValuesAreRefusedByName(t *testing.T) {
	const most = 5_000_000
	for name, text := range map[string]string{
		"list.json":  "[" + strings.Repeat("0,", most) + "0]",
		"block.yaml": strings.Repeat("- a: 0\n", most/2+1),
		"flow.yaml":  "a: [" + strings.Repeat("0,", most) + "0]",
	} {
		_, err := Parse(name, []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), name+":") || !strings.Contains(err.Error(), "document size limit") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCommasInTextAreNoValues(t *testing.T) {
	if _, err := Parse("text.json", []byte(`["`+strings.Repeat("0,", 5_000_001)+`"]`)); err != nil {
		t.Error(err)
	}
}

var yamlCounts = map[string]int64{
	"a: 1\nb:\n  - x\n  - c: 2\n    d: 3\n":    6,
	"a: |\n  b: 1\n  - c\nd: 2\n":              2,
	"- |\n  b: 1\n- >\n  - c\n":                2,
	"a: \"one\n  two: three\"\n# b: 1\n":       1,
	"a: [1, \"2, 3\", {b: it's}]\nc: {}\n":     6,
	"a: [\n  1, # one, two\n  2]\nb: one, two": 4,
	"a: &x\n  b: 1\n---\nc: 1\n":               3,
}

func TestYAMLCount(t *testing.T) {
	for text, want := range yamlCounts {
		if got := countYAML(text); got != want {
			t.Errorf("%q: counted %d values, want %d", text, got, want)
		}
	}
}

func FuzzYAMLCount(f *testing.F) {
	for text := range yamlCounts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := countYAML(text); got > int64(len(text)) {
			t.Errorf("counted %d values in %d bytes", got, len(text))
		}
	})
}

func countYAML(text string) int64 {
	var count yamlCount
	for line := range strings.Lines(text) {
		count.addLine(line)
	}
	return count.values
}
