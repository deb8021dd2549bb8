package eval_test

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/gate/internal/usage/eval"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/python"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/typescript"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// evaluate returns what some files do with the package acme.
func evaluate(t *testing.T, sources []txtar.File) *use.Set {
	t.Helper()
	var files []*syntax.File
	for _, f := range sources {
		f.Name = strings.TrimPrefix(f.Name, "+")
		language, header := typescript.Language, "import * as pulumi from '@pulumi/pulumi'; import * as acme from '@pulumi/acme'; "
		if path.Ext(f.Name) == ".py" {
			language, header = python.Language, "import pulumi, pulumi_acme as acme\n"
		}
		body, err := language.Parse(f.Name, append([]byte(header), f.Data...))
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
			if e.Key == "opts" {
				continue
			}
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

// facts lists what is given to acme.Sink, which outputs are read, and which terms escape. A manifest is listed by
// its kind.
func facts(set *use.Set) []string {
	var lines []string
	for _, term := range set.Terms {
		switch {
		case term.Kind == use.Call && term.Of.Text == "Sink":
			positional, named := term.Arguments()
			if items := positional.Items; len(items) > 0 && !items[0].IsString() {
				named = items[0]
			} else if len(items) > 1 {
				named = items[1]
			}
			lines = append(lines, "sink "+show(cmp.Or(term.Transformed(), named)))
		case term.Kind == use.Member && !term.Is(use.Symbol):
			lines = append(lines, "read "+show(term))
		}
	}
	for _, x := range set.Escapes {
		lines = append(lines, map[bool]string{true: "read all of ", false: "escape "}[x.Whole]+show(x.Value))
	}
	for _, d := range set.Documents {
		lines = append(lines, "manifest "+d.Kind.String())
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
