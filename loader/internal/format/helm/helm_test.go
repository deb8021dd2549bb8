package helm

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/archivetest"
	"github.com/schemadiff/schemadiff/loader/internal/format/crd"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/readertest"
	"github.com/schemadiff/schemadiff/model"
)

var read = readertest.Reader(Read)

const kiln = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Kiln, plural: kilns}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`

// chartOf returns a chart with some files, given as pairs of path and content.
func chartOf(pairs ...string) readertest.Files {
	folder := readertest.Files{
		"Chart.yaml":             "name: studio\nversion: 1.10\n",
		"templates/service.yaml": "{{ if .Values.on }}\nkind: Service\nspec: {{ .Values.spec }}\n{{ end }}\n",
	}
	for i := 0; i < len(pairs); i += 2 {
		folder[pairs[i]] = pairs[i+1]
	}
	return folder
}

func pack(pairs ...string) string { return string(archivetest.TarGz(archivetest.Files(pairs...))) }

func TestFixtures(t *testing.T) {
	before := read.Fixture(t, "chart/v1")
	changes := readertest.ExpectBetween(t, before, read.Fixture(t, "chart/v2"),
		"breaking field-removed logLevel",
		"breaking field-required pottery.example.com/v1:Kiln.spec.shelves")
	if at := changes[1].Location; !strings.HasSuffix(at.File, "chart/v2/templates/kilns.yaml") || at.Line != 37 {
		t.Errorf("the required field is at %v", at)
	}
	if before.Name != "studio" || before.Version != "0.3.0" {
		t.Errorf("the chart is %s %s", before.Name, before.Version)
	}
	readertest.ExpectBetween(t, readertest.Reader(crd.Read).Fixture(t, "crd/v1"), before)
}

func TestCRDsAreFoundEverywhere(t *testing.T) {
	packed := pack("oven/Chart.yaml", "name: oven", "oven/crds/kiln.yaml", kiln)
	for name, folder := range map[string]readertest.Files{
		"a template":          chartOf("templates/crds/kiln.yaml", "{{ if .Values.on }}\n"+kiln+"{{ end }}\n"),
		"a named template":    chartOf("templates/_kiln.tpl", "{{ define \"kiln\" }}\n"+kiln+"{{ end }}\n"),
		"a file it pulls in":  chartOf("files/kiln.yaml", kiln, "templates/crds.yaml", `{{ .Files.Get "files/kiln.yaml" }}`, "ci/broken.yaml", "{"),
		"a subchart":          chartOf("charts/oven/Chart.yaml", "name: oven", "charts/oven/crds/a/kiln.yaml", kiln),
		"a packed subchart":   chartOf("charts/oven-1.0.0.tgz", packed),
		"a subchart's own":    chartOf("charts/mid/Chart.yaml", "name: mid", "charts/mid/charts/oven.tgz", packed),
		"an archive's folder": {"studio/Chart.yaml": "name: studio", "studio/crds/kiln.yaml": kiln, "studio/templates/a.yaml": "{{ .Values.on }} {{ .Values.spec }}"},
		"twice alike":         chartOf("crds/kiln.yaml", kiln, "charts/oven.tgz", packed, "templates/NOTES.txt", kiln+"  a: {{ .Values.a }}"),
	} {
		t.Run(name, func(t *testing.T) {
			readertest.ExpectBetween(t, read.Load(t, chartOf("crds/kiln.yaml", kiln)), read.Load(t, folder))
		})
	}
}

func TestValues(t *testing.T) {
	const (
		schema   = `{"type": "object", "properties": {"db": {"type": "object", "properties": {"port": {"type": "integer"}}}}}`
		required = `{"type": "object", "properties": {"db": {"type": "object", "required": ["port"], "properties": {"port": {"type": "integer"}}}}}`
	)
	without, with := read.Load(t, chartOf("crds/kiln.yaml", kiln)), read.Load(t, chartOf("crds/kiln.yaml", kiln, schemaFile, schema))
	readertest.ExpectBetween(t, without, with, "breaking field-retyped (root)")
	readertest.ExpectBetween(t, with, without, "compatible field-retyped (root)")

	before := read.Load(t, chartOf(schemaFile, schema))
	readertest.ExpectBetween(t, before, read.Load(t, chartOf(schemaFile, required)), "breaking field-required db.port")
	readertest.ExpectBetween(t, before, read.Load(t, chartOf(schemaFile, required, defaultsFile, "db: {port: 1}")))
}

func TestDefaultsUnderRecursiveUnions(t *testing.T) {
	const schema = `{"anyOf": [{"required": ["a"], "properties": {"a": {"$ref": "#"}}}, {"properties": {"a": {"$ref": "#"}, "b": {}}}]}`
	api := read.Load(t, chartOf(schemaFile, schema, defaultsFile, strings.Repeat("{a: ", 60)+"1"+strings.Repeat("}", 60)))
	if a := api.Kinds[0].Input.Members[0].Fields[0]; a.Is(model.Required) {
		t.Error("a field with a default is required")
	}
}

func TestValuesOfSubcharts(t *testing.T) {
	folder := chartOf(
		"Chart.yaml", "name: studio\ndependencies: [{name: oven, alias: db}, {name: common}]",
		schemaFile, `{"properties": {"db": {"properties": {"enabled": {"type": "boolean"}}}}}`,
		"charts/common/Chart.yaml", "name: common\ntype: library",
		"charts/oven/Chart.yaml", "name: oven",
		"charts/oven/"+schemaFile, `{"properties": {"port": {"type": "integer"}}}`)
	edited := maps.Clone(folder)
	edited["charts/oven/"+schemaFile] = `{"properties": {"port": {"type": "string"}}}`
	delete(edited, "charts/common/Chart.yaml")

	after := read.Load(t, edited)
	changes := readertest.ExpectBetween(t, read.Load(t, folder), after, "breaking field-retyped db.port")
	if got := changes[0].Location.File; !strings.HasSuffix(got, "charts/oven/"+schemaFile) {
		t.Errorf("the change is in %s", got)
	}
	if len(after.Unexamined) != 1 || !strings.Contains(after.Unexamined[0].What, "common") {
		t.Errorf("unexamined are %v", after.Unexamined)
	}
}

func TestAFolderOfChartsIsNoChart(t *testing.T) {
	if _, err := read.Folder(t, readertest.Files{"a/Chart.yaml": "name: a", "b/kiln.yaml": kiln}); !errors.Is(err, input.ErrOtherFormat) {
		t.Errorf("a folder that only holds a chart gives %v", err)
	}
}

func TestATemplatedSchemaIsUnexamined(t *testing.T) {
	plain := read.Load(t, chartOf("templates/kiln.yaml", kiln))
	templated := read.Load(t, chartOf("templates/kiln.yaml", strings.Replace(kiln, "object", "{{ .Values.spec }}", 1)))
	readertest.ExpectBetween(t, plain, templated)
	if u := templated.Unexamined; len(u) != 1 || !strings.HasSuffix(u[0].File, "templates/kiln.yaml") || !strings.Contains(u[0].Why, "helm template") {
		t.Errorf("unexamined are %v", u)
	}
}

func TestTheFullestVariantOfACRDCounts(t *testing.T) {
	full := strings.Replace(kiln, "type: object", "type: object, properties: {heat: {type: integer}}", 1)
	both := read.Load(t, chartOf("files/minimal/kiln.yaml", kiln, "files/whole/kiln.yaml", full))
	readertest.ExpectBetween(t, read.Load(t, chartOf("crds/kiln.yaml", full)), both)
}

func TestWhatHelmOverlooks(t *testing.T) {
	api := read.Load(t, chartOf(
		defaultsFile, "on: false\non: true\n",
		".helmignore", "\ufeff*.orig\r\ndrafts/\r\n",
		"templates/service.yaml.orig", "{{ if }}",
		"templates/drafts/a.yaml", "{{ if }}",
		"templates/.service.yaml.swp", "{{ if }}"))
	if got := api.Chart.Values.Key("on").Default; got != "true" {
		t.Errorf("of a key that is given twice, the default is %s", got)
	}
}

func TestComments(t *testing.T) {
	values := read.Load(t, chartOf(defaultsFile, `# A heading

# How many.
# At least one.
replicas: 1
labels: {}
  # team: a
## @param image.tag [string] The tag
image:
  # Left over
  # -- Where it is from.
  # @default -- none
  repository: a
  tag: b
`)).Chart.Values
	for s, want := range map[*model.Setting]string{
		values.Key("replicas"): "How many.\nAt least one.", values.Key("labels"): "", values.Key("image"): "",
		values.Key("image").Key("repository"): "Where it is from.", values.Key("image").Key("tag"): "The tag",
	} {
		if s.Doc != want {
			t.Errorf("%s is documented as %q, not %q", s.Name, s.Doc, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	read.Refuses(t, chartOf("Chart.yaml", "version: 1"), "Chart.yaml", "no name")
	read.Refuses(t, chartOf("crds/kiln.yaml", "kind: [\n"), "crds/kiln.yaml:")
	read.Refuses(t, chartOf(schemaFile, "{"), schemaFile+":1")
	read.Refuses(t, chartOf(schemaFile, "{}", defaultsFile, "a: ["), defaultsFile+":")
	read.Refuses(t, chartOf("charts/oven.tgz", "not an archive"), "charts/oven.tgz")
	read.Refuses(t, chartOf("charts/oven.tgz", pack("oven/a.txt", "")), "charts/oven.tgz", "no Chart.yaml")
	read.Refuses(t, chartOf("templates/a.yaml", "a: 1\n{{ if .Values.a }}\nb: {{ $b }}\n{{ end }}"), "templates/a.yaml:3", "does not parse", "$b")
	read.Refuses(t, chartOf("templates/_a.tpl", "{{ define \"a\" }}\n"), "templates/_a.tpl:2", "does not parse")
	read.Refuses(t, readertest.Files{"templates/a.yaml": "a: {{ .Values.a }}", defaultsFile: "a: 1"}, "no Chart.yaml")
	read.Refuses(t, chartOf("crds/a.yaml", kiln, "templates/b.yaml", kiln+"  scope: Cluster\n"), "crds/a.yaml", "templates/b.yaml", "defined twice", "helm template")
}
