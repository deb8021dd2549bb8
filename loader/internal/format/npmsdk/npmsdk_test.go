package npmsdk_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/loader/internal/format/npmsdk"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
)

var read = readertest.Reader(npmsdk.Read)

// sdk returns testdata/sdk.txtar after some replacements, given as pairs of old and new.
func sdk(t testing.TB, pairs ...string) readertest.Files {
	t.Helper()
	text, err := os.ReadFile("testdata/sdk.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folder := readertest.Files{}
	for _, f := range txtar.Parse([]byte(readertest.Replace(t, string(text), pairs...))).Files {
		folder[f.Name] = string(f.Data)
	}
	return folder
}

func TestIdentity(t *testing.T) {
	archived := readertest.Files{}
	for name, content := range sdk(t) {
		archived["package/"+name] = content
	}
	for _, folder := range []readertest.Files{sdk(t), archived} {
		api := read.Load(t, folder)
		if api.Name != "@pulumi/pottery" || strings.TrimPrefix(api.Version, "v") != "1.2.0" || api.Product != "pottery" || len(api.Kinds) != 3 {
			t.Errorf("got %s %s of %s with %d kinds", api.Name, api.Version, api.Product, len(api.Kinds))
		}
	}
}

func TestChanges(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{"celsius?:", "celsius:", "warning field-required studio:Kiln.celsius"},
		{"name?: string", "name: string", "breaking field-required studio:getClay.name"},
		{"celsius?: pulumi.Input<number>", "celsius?: pulumi.Input<string>", "breaking field-retyped studio:Kiln.celsius"},
		{"[key: string]: string", "[key: string]: boolean", "breaking field-retyped studio:getClay.tags"},
		{"namespace?: pulumi.Input<string>;", "", "breaking field-removed studio:KilnShelf.namespace"},
		{`readonly Steel: "steel";`, "", "breaking enum-value-removed studio:Material"},
		{"_a : 1000", "_a : 1200", "warning default-changed studio:Kiln.celsius"},
		{"The peak temperature.", "The peak temperature.\n     *\n     * @deprecated Use cones.", "warning deprecated studio:Kiln.celsius"},
		{"Fires pots.", "Fires tiles.", "docs doc-changed studio:Kiln"},
		{`additionalSecretOutputs: ["key"]`, "", "warning secret-changed studio:Kiln.key"},
	} {
		t.Run(tc.want, func(t *testing.T) {
			readertest.Expect(t, readertest.Compare(t, read.Folder, sdk(t), sdk(t, tc.old, tc.new)), tc.want)
		})
	}
}

func TestNewerSpellingsAreNoChange(t *testing.T) {
	readertest.Expect(t, readertest.Compare(t, read.Folder, sdk(t), sdk(t,
		"Kiln.__pulumiType = 'pottery:studio/kiln:Kiln';", "",
		"\nclass Kiln extends pulumi.CustomResource {", "\nclass Kiln extends pulumi.CustomResource {\n    static __pulumiType = 'pottery:studio/kiln:Kiln';",
		"pulumi.Input<number>", "pulumi.Input<number | undefined>",
		`require("@pulumi/pulumi")`, `__importStar(require("@pulumi/pulumi"))`,
		"(_a = (args ? args.celsius : undefined)) !== null && _a !== void 0 ? _a : 1000", "(args?.celsius) ?? 1000",
		" * Fires pots.", " * Fires pots.\n *\n * ## Example Usage\n *\n * ```typescript\n * new Kiln();\n * ```",
	)))
}

func TestBadInput(t *testing.T) {
	read.Refuses(t, sdk(t, "Fires pots.\n */", "Fires pots.", "temperature.\n     */", "temperature."), "kiln.d.ts:3")
	read.Refuses(t, sdk(t, `case "pottery:studio/kiln:Kiln"`, `case "pottery:studio/wheel:Wheel"`), "studio/index.js", "Wheel")
	read.Refuses(t, sdk(t, "-- studio/kiln.d.ts --", "-- studio/kiln.txt --"), "studio/kiln")
	read.Refuses(t, sdk(t, "-- utilities.js --", "-- utilities.ts --"), "package.json", "not beside it")
}

func TestOtherPackages(t *testing.T) {
	for name, want := range map[string]error{"@pulumi/core": input.ErrNoAPI, "glaze": input.ErrOtherFormat} {
		if _, err := read.Folder(t, readertest.Files{"package.json": `{"name": "` + name + `"}`}); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	names := []string{"studio/kiln.js", "studio/kiln.d.ts", "studio/getClay.js", "studio/getClay.d.ts", "studio/index.js", "types/input.d.ts", "types/enums/studio/index.d.ts"}
	folder := sdk(f)
	for i, name := range names {
		f.Add(uint(i), folder[name])
	}
	f.Fuzz(func(t *testing.T, which uint, text string) {
		name := names[which%uint(len(names))]
		defer func(original string) { folder[name] = original }(folder[name])
		folder[name] = text
		if _, err := read.Folder(t, folder); err == nil {
			readertest.Expect(t, readertest.Compare(t, read.Folder, folder, folder))
		}
	})
}
