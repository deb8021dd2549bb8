package eval_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/gate/internal/usage/eval"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/python"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/typescript"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// evaluate returns what the files of an archive do with the package acme.
func evaluate(t *testing.T, archive string) *use.Set {
	t.Helper()
	var files []*syntax.File
	for _, f := range txtar.Parse([]byte(archive)).Files {
		language := typescript.Language
		if path.Ext(f.Name) == ".py" {
			language = python.Language
		}
		body, err := language.Parse(f.Name, f.Data)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, syntax.NewFile(f.Name, "/code/"+f.Name, language, body, nil))
	}
	return eval.New(files, eval.Layout{}).Uses(pulumi.Target{Products: []string{"acme"}, Resource: func(steps []string, _ use.Dialect) (model.Name, bool) {
		return model.Name{Group: "index", Name: steps[len(steps)-1]}, true
	}})
}

// show writes a value much as a program would. "?" is unknown, "~" marks doubt and "!" what may have been changed.
func show(v *use.Value) string {
	var parts []string
	for _, item := range v.Items {
		parts = append(parts, show(item))
	}
	var text string
	switch v.Kind {
	case use.Unknown:
		return "?"
	case use.Some:
		return v.Shape.String()
	case use.Literal:
		return string(v.JSON())
	case use.Choice:
		slices.Sort(parts)
		text = strings.Join(slices.Compact(parts), "|")
	case use.List:
		text = "[" + strings.Join(parts, " ") + "]"
	case use.Object:
		parts = nil
		for _, e := range v.Entries {
			parts = append(parts, fmt.Sprint(e.Key, map[bool]string{true: "?"}[e.Optional], ":", show(e.Value)))
		}
		if v.Is(use.Open) {
			parts = append(parts, "...")
		}
		text = "{" + strings.Join(parts, " ") + "}"
	case use.Package:
		return "acme"
	case use.Member:
		return show(v.Of) + "." + v.Text
	case use.Item:
		return show(v.Of) + "[]"
	default:
		return show(v.Of) + "()"
	}
	if v.Is(use.Doubtful) {
		text = "~" + text
	}
	if v.Is(use.Loose) {
		text += "!"
	}
	return text
}

// facts lists what is given to acme.Sink, which outputs are read, and which terms escape.
func facts(set *use.Set) []string {
	var lines []string
	for _, term := range set.Terms {
		switch {
		case term.Kind == use.Call && term.Of.Text == "Sink":
			positional, named := term.Arguments()
			if len(positional.Items) > 0 {
				named = positional.Items[0]
			}
			lines = append(lines, "sink "+show(named))
		case term.Kind == use.Member && !term.Is(use.Symbol):
			lines = append(lines, "read "+show(term))
		}
	}
	for _, x := range set.Escapes {
		lines = append(lines, "escape "+show(x.Value))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// check runs a program in Python or TypeScript, in which the package is imported as acme.
func check(t *testing.T, file, source string, want ...string) {
	t.Helper()
	header := "import * as pulumi from '@pulumi/pulumi'; import * as acme from '@pulumi/acme';\n"
	if file == "main.py" {
		header = "import pulumi, pulumi_acme as acme\n"
	}
	slices.Sort(want)
	if d := cmp.Diff(want, facts(evaluate(t, "-- "+file+" --\n"+header+source))); d != "" {
		t.Errorf("%s\n(-want +got):\n%s", source, d)
	}
}

func py(t *testing.T, source string, want ...string) {
	t.Helper()
	check(t, "main.py", source, want...)
}
func ts(t *testing.T, source string, want ...string) {
	t.Helper()
	check(t, "main.ts", source, want...)
}

func TestContainers(t *testing.T) {
	py(t, "base = {'a': 1}\nacme.Sink(**base, b=[2])", "sink {a:1 b:[2]}")
	py(t, "d = {'a': 1}\nd['b'] = 2\nacme.Sink(d)", "sink {a:1 b:2}")
	py(t, "d = {'a': 1}\nlibrary(d)\nacme.Sink(d)", "sink {a:1}!")
	py(t, "acme.Sink(a=1, **library())", "sink {a:1 ...}")
	ts(t, "const {x, y: [z]} = {x: 1, y: [2]}; new acme.Sink({x, z})", "sink {x:1 z:2}")
	ts(t, "new acme.Sink({a: 1, ...{a: 2}})", "sink {a:2}")
}

func TestOutputs(t *testing.T) {
	py(t, "acme.Thing().spec.apply(lambda s: s.port)", "read acme.Thing().spec", "read acme.Thing().spec.port")
	py(t, "library(acme.Thing())", "escape acme.Thing()")
	ts(t, "new acme.Thing().ports.map(p => p.name)", "read acme.Thing().ports", "read acme.Thing().ports[].name")
}

func TestImports(t *testing.T) {
	py(t, "from lib import A\nacme.Sink(a=A)\n-- lib.py --\nA = 1", "sink {a:1}")
	ts(t, "import {a} from './lib'; new acme.Sink({a})\n-- lib/index.ts --\nexport const a = 1", "sink {a:1}")
}
