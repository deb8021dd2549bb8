package loader

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/kube"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

var (
	// otherLanguages are the extensions of the files that describe an API in a language that is not read.
	otherLanguages = []string{".proto", ".graphql", ".graphqls", ".gql", ".avsc", ".avdl", ".thrift", ".xsd", ".wsdl", ".raml", ".smithy", ".tsp", ".cue"}
	archives       = []string{".tgz", ".gz", ".tar", ".zip", ".whl"}
	// apiKeys are the keys at the top of a document that describes an API, or a part of one.
	apiKeys = []string{"openapi", "swagger", "asyncapi", "openrpc", "paths", "properties", "definitions", "$defs", "discriminator"}
	// apiWords give away a schema within another document, or in one that does not parse.
	apiWords = lazyregexp.New(`openAPIV3Schema|inputProperties|json-schema\.org/draft|(?m:^[\s{]*"?(openapi|swagger|asyncapi|properties)"?\s*:)`)
)

// whyUnplaced says why a file that no format took could hold an API. It is empty for all other files, such as examples
// and prose.
func whyUnplaced(in *input.Input, file *files.File) string {
	const alone = " Compare it on its own."
	name := strings.ToLower(path.Base(file.Path))
	switch extension := path.Ext(name); {
	case slices.Contains(otherLanguages, extension):
		return "It describes an API in a format that is not read."
	case slices.Contains(archives, extension):
		return "It is an archive within the input." + alone
	case isChart(file):
		return "The values and templates of a chart within the input are not read. Compare that chart's folder on its own."
	case !kube.IsDataFile(file) && !strings.Contains(name, ".json") && !strings.Contains(name, ".yaml") && !strings.Contains(name, ".yml"):
		return ""
	}
	docs, err := in.Documents(file)
	if err != nil {
		if holds(file, apiWords()) {
			return "It looks like an API, and does not parse." + alone
		}
		return ""
	}
	for _, doc := range docs {
		if describesAPI(doc) || doc.Get("apiVersion") == nil && strings.Contains(name, "schema") {
			return "It looks like an API, and belongs to none of those that were read." + alone
		}
	}
	return ""
}

func describesAPI(doc *document.Node) bool {
	switch {
	case slices.ContainsFunc(apiKeys, func(key string) bool { return doc.Get(key) != nil }):
		return true
	case doc.Get("type").Text() == "record": // Avro
		return true
	}
	// Crossplane's definitions, Gatekeeper's templates, a Pulumi schema: each has a schema somewhere inside.
	text := doc.JSON()
	return strings.Contains(text, `"openAPIV3Schema":`) || strings.Contains(text, `"inputProperties":`)
}

// holds reports whether the text of a file matches. One that cannot be read might.
func holds(file *files.File, pattern *regexp.Regexp) bool {
	data, err := file.Read(nil)
	if err != nil {
		return true
	}
	text, err := textenc.Decode(data)
	return err == nil && pattern.Match(text)
}

func isChart(file *files.File) bool { return path.Base(file.Path) == "Chart.yaml" }

// digest stands for a file's content or, for a Chart.yaml, that of its whole chart. It is empty if a file cannot be read,
// which then counts as changed.
func digest(in *input.Input, file *files.File) string {
	list := []*files.File{file}
	if isChart(file) {
		list = in.Under(path.Dir(file.Path))
	}
	var digests strings.Builder
	for _, f := range list {
		data, err := f.Read(nil)
		if err != nil {
			return ""
		}
		digests.WriteString(kube.Digest(data))
	}
	return digests.String()
}
