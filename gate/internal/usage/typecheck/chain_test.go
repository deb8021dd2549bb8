package typecheck_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the generated chains")
	chains = flag.Int("chains", 300, "how many programs to generate for each language")
)

// plot is what a generated program does, before that is hidden.
type plot struct {
	// kind is a class below the root of the SDK, inputs its arguments as a call or an object spells them, and output
	// what is read of the resource, if anything.
	kind, inputs, output string
}

type link struct{ definitions, expression string }

// chainWriter hides plots behind the links of testdata/links.txtar.
type chainWriter struct {
	rand           *rand.Rand
	extension, sdk string
	links          map[string][]link
}

func newChainWriter(t *testing.T, extension, sdk string) *chainWriter {
	archive, err := txtar.ParseFile("testdata/links.txtar")
	if err != nil {
		t.Fatal(err)
	}
	w := &chainWriter{rand: rand.New(rand.NewPCG(*seed, 0)), extension: extension, sdk: sdk, links: map[string][]link{}}
	for _, f := range archive.Files {
		if definitions, expression, _ := strings.Cut(string(f.Data), "=>\n"); path.Ext(f.Name) == extension {
			w.links[path.Dir(f.Name)] = append(w.links[path.Dir(f.Name)], link{definitions, strings.TrimSpace(expression)})
		}
	}
	return w
}

func (w *chainWriter) spell(python, typescript string, args ...any) string {
	if w.extension == ".py" {
		return fmt.Sprintf(python, args...)
	}
	return fmt.Sprintf(typescript, args...)
}

// write makes program number n of a plot: case<n>_main and two files that it imports. Its variable `result` ends up with
// the output, or else the resource.
func (w *chainWriter) write(t *testing.T, n int, p plot) {
	header := w.spell("import dataclasses, functools, typing, pulumi, %s as sdk\n", "import * as pulumi from '@pulumi/pulumi'; import * as sdk from '%s';\n", w.sdk)
	files := [...]string{header, header, header}
	name := func(file int) string { return fmt.Sprintf("case%d_%s", n, [...]string{"main", "a", "b"}[file]) }
	fresh := 0
	place := func(definitions func(name string) string) string {
		fresh++
		defined, file := "H"+strconv.Itoa(fresh), w.rand.IntN(len(files))
		text := definitions(defined)
		if files[file] += text; file > 0 && text != "" {
			files[0] += w.spell("from %[2]s import %[1]s\n", "import {%s} from './%s';\n", defined, name(file))
		}
		return defined
	}
	value := place(func(name string) string {
		return w.spell("%s: typing.Any = dict(%s)\n", "export const %s = {%s};\n", name, p.inputs)
	})
	extend := func(sort string) {
		l := w.links[sort][w.rand.IntN(len(w.links[sort]))]
		fill := func(text, name string) string {
			return strings.NewReplacer("NAME", name, "VALUE", value, "KIND", "sdk."+p.kind).Replace(text)
		}
		value = fill(l.expression, place(func(name string) string { return fill(l.definitions, name) }))
		if w.rand.IntN(2) == 0 {
			files[0] += w.spell("v%d = %s\n", "const v%d = %s;\n", fresh, value)
			value = "v" + strconv.Itoa(fresh)
		}
	}
	for range 1 + w.rand.IntN(5) {
		extend([...]string{"any", "inputs"}[w.rand.IntN(2)])
	}
	if extend("sink"); p.output != "" {
		for range 1 + w.rand.IntN(4) {
			extend("any")
		}
		value += "." + p.output
	}
	files[0] += w.spell("result = %s\n", "(globalThis as any).result = %s;\n", value)
	for file, text := range files {
		// Nothing is to count as an output of the stack.
		if file == 0 {
			text = strings.ReplaceAll(text, "export ", "")
		}
		if err := os.WriteFile(name(file)+w.extension, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// caseOf returns the number of the program that a file belongs to.
func caseOf(file string) int {
	number, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(file), "case"), "_")
	n, _ := strconv.Atoi(number)
	return n
}

// impacts returns for each program the greatest impact on it of a change that may break it.
func impacts(t *testing.T, apis [2]*model.API, programs int, extension string) []diff.Impact {
	compared, err := diff.Compare(apis[0], apis[1], diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	files, _ := filepath.Glob("case*" + extension)
	code, err := usage.Options{}.Read(t.Context(), files)
	if err == nil {
		err = code.Judge(compared, apis[0], apis[1])
	}
	if err != nil {
		t.Fatal(err)
	}
	found := make([]diff.Impact, programs)
	for _, c := range compared.Changes {
		for _, u := range c.Uses {
			if c.Level == diff.Breaking && found[caseOf(u.File)] != diff.Used {
				found[caseOf(u.File)] = u.Impact
				if u.Cause != nil {
					t.Logf("%s:%d may use %s: %s:%d: %s", u.File, u.Line, c.Subject, u.Cause.File, u.Cause.Line, u.Cause.Why)
				}
			}
		}
	}
	return found
}

func source(n int, extension string) (text string) {
	files, _ := filepath.Glob(fmt.Sprintf("case%d_*%s", n, extension))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		text += "-- " + file + " --\n" + string(content)
	}
	return text
}

// TestChainsHideNothing needs no type checker, because it is known which of its plots the fixtures break.
func TestChainsHideNothing(t *testing.T) {
	var apis [2]*model.API
	for i, release := range [...]string{"v1", "v2"} {
		var err error
		if apis[i], err = loader.Load(t.Context(), "../../../../fixtures/acme/"+release+"/schema.json", loader.Options{}); err != nil {
			t.Fatal(err)
		}
	}
	for extension, sdk := range map[string]string{".py": "pulumi_acme", ".ts": "@pulumi/acme"} {
		t.Run(extension, func(t *testing.T) {
			w := newChainWriter(t, extension, sdk)
			spec := func(more string) string { return w.spell(`spec={"image": "a", %s}`, `spec: {"image": "a", %s}`, more) }
			plots := []struct {
				plot
				want diff.Impact
			}{
				{plot{inputs: spec(`"hostNetwork": 1`)}, diff.Used},
				{plot{inputs: spec(`"hostAliases": [{"hostnames": []}]`)}, diff.Used},
				{plot{inputs: spec(`"timeout": 30`)}, diff.Used},
				{plot{inputs: spec(""), output: "spec.hostNetwork"}, diff.Used},
				{plot{inputs: spec(`"timeout": "30s", "hostAliases": [{"ip": "a"}]`)}, ""},
				{plot{inputs: spec(""), output: "spec.image"}, ""},
			}
			t.Chdir(t.TempDir())
			for n := range *chains {
				p := plots[n%len(plots)].plot
				p.kind = "apps.v1.Workload"
				w.write(t, n, p)
			}
			for n, got := range impacts(t, apis, *chains, extension) {
				if want := plots[n%len(plots)].want; got != want {
					t.Fatalf("got %q, want %q, for\n%s", got, want, source(n, extension))
				}
			}
		})
	}
}
