package pysdk

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// tree holds files by their paths.
type tree map[string]string

// wheel puts the modules into the package pulumi_toy, with its metadata.
func wheel(modules tree) tree {
	all := tree{
		"pulumi_toy/_utilities.py":            "",
		"pulumi_toy-1.2.3.dist-info/METADATA": "Name: pulumi_toy\nVersion: 1.2.3\n\nVersion: in the description\n",
	}
	for name, text := range modules {
		all["pulumi_toy/"+name] = text
	}
	return all
}

func (tr tree) with(more tree) tree {
	all := maps.Clone(tr)
	maps.Copy(all, more)
	return all
}

func (tr tree) read(t testing.TB) (*model.API, error) {
	return Read(t.Context(), input.New(files.FromMap("toy", tr)))
}

func mustRead(t *testing.T, modules tree) *model.API {
	t.Helper()
	api, err := wheel(modules).read(t)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

func expect(t *testing.T, modules tree, want string) {
	t.Helper()
	if got, want := render(mustRead(t, modules)), strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

// resource returns the file of a generated resource with one input and nothing else.
func resource(class, token, annotation string) string {
	return strings.NewReplacer("CLASS", class, "TOKEN", token, "TYPE", annotation).Replace(`
@pulumi.input_type
class CLASSArgs:
    @property
    @pulumi.getter
    def value(self) -> TYPE: ...

class CLASS(pulumi.CustomResource):
    def __init__(__self__, resource_name: str, *args, **kwargs):
        resource_args, opts = _utilities.get_resource_args_opts(CLASSArgs, pulumi.ResourceOptions, *args, **kwargs)
    def _internal_init(__self__, resource_name, __props__=None):
        super(CLASS, __self__).__init__('TOKEN', resource_name, __props__, opts)
`)
}

// object returns an input or output class with one field.
func object(side, class, annotation string) string {
	return fmt.Sprintf("@pulumi.%s_type\nclass %s:\n    @pulumi.getter\n    def value(self) -> %s: ...\n", side, class, annotation)
}

// render spells out all of a model that is compared.
func render(api *model.API) string {
	var b strings.Builder
	line := func(indent string, parts ...string) {
		b.WriteString(indent + strings.Join(strings.Fields(strings.Join(parts, " ")), " ") + "\n")
	}
	fields := func(label string, t *model.Type) {
		if t != nil && t.Shape != model.Object && label != "" {
			line("  ", label, renderType(t))
		}
		if t == nil {
			return
		}
		byName := func(a, b *model.Field) int { return cmp.Compare(a.Name, b.Name) }
		for _, f := range slices.SortedFunc(slices.Values(t.Fields), byName) {
			e := f.Extras()
			line("  ", label, f.Name+note("/", f.Symbol), renderType(f.Type), renderFlags(f.Flags), note("default=", string(e.Default)),
				note("env=", strings.Join(e.DefaultEnv, ",")), note("const=", string(e.Const)), renderDeprecation(f.Deprecated), note("# ", f.Doc))
		}
		for _, v := range t.Enum {
			line("  ", v.Name, string(v.Value), note("# ", v.Doc))
		}
	}
	for _, k := range api.Kinds {
		var facts []string
		for _, alias := range k.Aliases {
			facts = append(facts, "was="+alias.String())
		}
		if k.Handwritten {
			facts = append(facts, "handwritten")
		}
		line("", k.Category.String(), k.Name.String(), strings.Join(facts, " "), renderDeprecation(k.Deprecated), note("# ", k.Doc))
		fields("in", k.Input)
		fields("out", k.Output)
	}
	for _, t := range api.Types {
		line("", [...]string{t.Shape.String() + " enum", "input", "output"}[t.Side], t.Name.String(), note("# ", t.Doc))
		fields("", t)
	}
	return b.String()
}

func note(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

func renderDeprecation(d *model.Deprecation) string {
	if d == nil {
		return ""
	}
	return "deprecated(" + d.Message + ")"
}

func renderFlags(flags model.Flags) string {
	var words []string
	for i, word := range []string{"required", "readonly", "writeonly", "secret", "plain", "replaces"} {
		if flags&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func renderType(t *model.Type) string {
	switch {
	case t.Shape == model.Reference:
		return "&" + t.Name.String()
	case !t.Name.IsZero():
		return t.Name.String()
	case t.Elem != nil:
		return t.Shape.String() + "<" + renderType(t.Elem) + ">"
	case t.Shape == model.Union:
		var members []string
		for _, m := range t.Members {
			members = append(members, renderType(m))
		}
		return strings.Join(members, "|")
	}
	return t.Shape.String()
}
