package pysdk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

func identity(api *model.API) string {
	return fmt.Sprintf("%s@%s import=%s product=%s kinds=%d", api.Name, api.Version, api.Import, api.Product, len(api.Kinds))
}

// packageAt returns a package with a provider, below a folder.
func packageAt(folder, pluginVersion string) tree {
	return tree{
		folder + "_utilities.py":      "",
		folder + "provider.py":        strings.Replace(resource("Provider", "big-toy", "str"), "CustomResource", "ProviderResource", 1),
		folder + "pulumi-plugin.json": `{"name": "big-toy", "version": "` + pluginVersion + `"}`,
	}
}

func TestLayouts(t *testing.T) {
	const metadata = "Metadata-Version: 2.1\r\nName: Acme_Toy\r\nVersion: 2.0.0a1\r\n"
	for name, c := range map[string]struct {
		files   tree
		version string
	}{
		"wheel": {packageAt("acme_toy/", "2.0.0-alpha.1").with(tree{"acme_toy-2.0.0a1.dist-info/METADATA": metadata}), "2.0.0a1"},
		"sdist": {packageAt("acme_toy-2/acme_toy/", "").with(tree{"acme_toy-2/PKG-INFO": metadata, "acme_toy-2/setup.py": "'"}), "2.0.0a1"},
		"among other packages": {packageAt("acme_toy/", "").with(tree{
			"acme_toy-2.0.0a1.dist-info/METADATA": metadata, "a-1.dist-info/METADATA": "Name: a\nVersion: 1\n", "a/_utilities.py": "",
		}), "2.0.0a1"},
		"source tree":      {packageAt("sdk/acme_toy/", "2.0.0-alpha.1").with(packageAt("sdk/bin/acme_toy/", "1.0.0")), "2.0.0-alpha.1"},
		"placeholder":      {packageAt("acme_toy/", "${PLUGIN_VERSION}"), ""},
		"development tree": {packageAt("acme_toy/", "4.0.0-alpha.0+dev"), ""},
	} {
		api, err := c.files.read(t)
		if want := "acme-toy@" + c.version + " import=acme_toy product=big-toy kinds=1"; err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := identity(api); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestInstalledFolder(t *testing.T) {
	site := t.TempDir()
	for name, text := range packageAt("acme_toy/", "").with(tree{
		"acme_toy-2.1.0.dist-info/METADATA": "Name: acme-toy\nVersion: 2.1.0\n",
		"acme-9.dist-info/METADATA":         "Name: acme\nVersion: 9\n",
	}) {
		path := filepath.Join(site, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	set, err := files.Open(t.Context(), filepath.Join(site, "acme_toy"))
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	api, err := Read(t.Context(), input.New(set))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := identity(api), "acme-toy@2.1.0 import=acme_toy product=big-toy kinds=1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInputsThatAreNoSDK(t *testing.T) {
	for name, c := range map[string]struct {
		files tree
		want  error
	}{
		"the core SDK":    {tree{"pulumi/resource.py": "class CustomResource: ...", "pulumi-3.0.0.dist-info/METADATA": "Name: pulumi\n"}, input.ErrNoAPI},
		"its sdist":       {tree{"pulumi-3/pulumi/resource.py": "", "pulumi-3/PKG-INFO": "Name: pulumi\n"}, input.ErrNoAPI},
		"another project": {tree{"crds/a.yaml": "", "hack/_utilities.py": "import os"}, input.ErrOtherFormat},
	} {
		if _, err := c.files.read(t); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestBadInput(t *testing.T) {
	const oldResource = `
class Pot(pulumi.CustomResource):
    size: pulumi.Output[float]
    def __init__(__self__, resource_name, size=None, __props__=None):
        super(Pot, __self__).__init__('toy:index:Pot', resource_name, __props__)
`
	pot := resource("Pot", "toy:index:Pot", "str")
	edited := func(from, to string) tree { return wheel(tree{"pot.py": strings.Replace(pot, from, to, 1)}) }
	for want, sdk := range map[string]tree{
		"pulumi_toy/pot.py:6: unterminated string":                                   edited("-> str", "-> 'str"),
		"pulumi_toy/pot.py:12: '(' is never closed":                                  edited("__props__, opts)", ""),
		"pulumi_toy/pot.py:6: a type is missing":                                     edited("-> str", "-> "),
		"pulumi_toy/pot.py:6: a colon must follow a function's signature":            edited("-> str: ...", "-> str"),
		"pulumi_toy/pot.py:6: cannot read the type \"List[1 +]\": it is malformed":   edited("-> str", "-> List[1 +]"),
		"pulumi_toy/pot.py:8: Pot takes its inputs from the class PotArgs, which is": edited("class PotArgs", "class Other"),
		"pulumi_toy/pot.py:8: Pot never passes its token to Pulumi":                  edited("super(Pot, __self__).__init__", "print"),
		"the text is not valid UTF-8":                                                edited("getter", "getter(name='caf\xe9')"),
		"pulumi_toy/pot.py:6: over the nesting limit":                                edited("-> str", "-> "+strings.Repeat("List[", 100_000)),
		"pulumi_toy/_utilities.py:2: unexpected character '$'":                       wheel(tree{"_utilities.py": "\n$"}),
		"pulumi_toy/a.py:1: unexpected indentation":                                  wheel(tree{"a.py": " x"}),
		"pulumi_toy/_enums.py:2: the value of the enum member A is not a literal":    wheel(tree{"_enums.py": "class E(str, Enum):\n    A = f()"}),
		"get_tea returns the class GetTeaResult, which is not defined":               wheel(tree{"a.py": strings.Replace(getTeaFile, "class GetTeaResult", "class B", 1)}),
		"pulumi_toy/pulumi-plugin.json: ":                                            wheel(tree{"pulumi-plugin.json": "{"}),
		"pulumi_toy/__init__.py imports get_tea, which the SDK does not hold":        wheel(tree{"__init__.py": "from . import _utilities\nfrom .get_tea import *"}),
		"pulumi_toy/__init__.py imports shop, which the SDK does not hold":           wheel(tree{"__init__.py": "if a:\n    shop = _utilities.lazy_import('pulumi_toy.shop')"}),
		"pulumi_toy/__init__.py:1: the list of registered resources is not valid":    wheel(tree{"__init__.py": "_utilities.register(resource_modules='[')"}),
		"pulumi_toy/__init__.py registers toy:index:Pan, which the SDK does not define": wheel(tree{
			"pot.py":      pot,
			"__init__.py": `_utilities.register(resource_modules='[{"classes": {"toy:index:Pot": "Pot", "toy:index:Pan": "Pan"}}]')`,
		}),
		"pulumi_toy/_inputs.py exports LidArgs, which it does not define": wheel(tree{
			"pot.py": resource("Pot", "toy:index:Pot", "'LidArgs'"), "_inputs.py": "__all__ = [\n    'LidArgs',\n]\n",
		}),
		"pulumi-toy 1.2.3 is too old to read": wheel(tree{"pot.py": oldResource}),
		"pulumi_toy is too old to read":       {"pulumi_toy/utilities.py": "", "pulumi_toy/tables.py": "", "pulumi_toy/pot.py": oldResource},
		"holds several Pulumi SDKs (a, b)":    packageAt("a/", "").with(packageAt("b/", "")),
	} {
		if _, err := sdk.read(t); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, input.ErrNoAPI) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATypeThatWasNeverGeneratedIsNoted(t *testing.T) {
	api := mustRead(t, tree{"pot.py": resource("Pot", "toy:index:Pot", "pulumi.Input['LidArgs']")})
	if got := render(api); !strings.Contains(got, "value &index:LidArgs") || len(api.Notes) != 1 || !strings.Contains(api.Notes[0], "LidArgs") {
		t.Errorf("got the notes %q and:\n%s", api.Notes, got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(kettleFile, lidFile)
	f.Add(getTeaFile, "class E(str, Enum):\n    A = 'a'\n"+object("output", "A", "Union['E', int] | None"))
	f.Add(resource("Pot", "toy:index:Pot", "'_a.outputs.B'"), "from . import a\n_utilities.register('[]')\nSNAKE_TO_CAMEL_CASE_TABLE = {'a': 'b'}")
	f.Fuzz(func(t *testing.T, kinds, others string) {
		api, err := wheel(tree{"a.py": kinds, "_inputs.py": others, "outputs.py": others, "_tables.py": others, "__init__.py": others}).read(t)
		if err == nil {
			render(api) // It panics where a field has no type.
		} else if !strings.Contains(err.Error(), "toy") || strings.Contains(err.Error(), "runtime error") {
			t.Fatalf("the error names no file, or is a panic: %v", err)
		}
	})
}
