//go:build realdata

package realdata_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/realdata"
	"github.com/schemadiff/schemadiff/loader"
	"github.com/schemadiff/schemadiff/model"
)

// specFacts are the lines of the corpus's FACTS.md, as changes.
//
// FACTS.md does not follow references and we do, so a reference to a renamed schema of the same shape is retyped there
// and no change here, and a schema that no operation uses is left out.
type specFacts struct {
	name, before, after string
	oldKinds, newKinds  int
	// counts are by rule, or by rule and "parameter". They count every member of a fold.
	counts map[string]int
	// changes are "level rule subject". The breaking ones that are not counted are all here.
	changes []string
	// same are subjects without a change outside docs.
	same []string
}

var httpCorpus = []specFacts{{
	name: "docker-engine", before: "v27.5.1/swagger.yaml", after: "v28.0.0/swagger.yaml", oldKinds: 107, newKinds: 107,
	counts: map[string]int{"field-added parameter": 7, "enum-value-added": 3, "kind-added": 0, "kind-removed": 0, "field-removed": 0, "field-required": 0},
	changes: []string{
		"compatible field-added GET /images/{name}/get query.platform", "compatible field-added GET /images/{name}/history query.platform",
		"compatible field-added GET /images/{name}/json query.manifests", "compatible field-added POST /images/load query.platform",
		"compatible field-added POST /build/prune query.min-free-space", "compatible field-added POST /build/prune query.reserved-space",
		"compatible field-added POST /build/prune query.max-used-space", "compatible field-added ContainerSummary.ImageManifestDescriptor",
		"compatible field-added EndpointSettings.GwPriority", "compatible field-added ImageInspect.Manifests",
		"compatible field-added ImageSummary.Descriptor", "compatible field-added Network.EnableIPv4",
		"compatible field-added OCIDescriptor.artifactType", "compatible field-added OCIDescriptor.data", "compatible field-added OCIDescriptor.urls",
		"warning enum-value-added HostConfig.LogConfig.Type", "warning enum-value-added Mount.Type", "warning enum-value-added MountPoint.Type",
		"warning deprecated POST /build/prune query.keep-storage", "warning attribute-changed GET /info",
		"docs doc-changed ContainerSummary.Mounts", "docs doc-changed HostConfig.LogConfig.Type",
		// Each of these gains x-nullable in a response.
		"breaking field-retyped ContainerInspectResponse.Created", "breaking field-retyped ContainerInspectResponse.LogPath",
		"breaking field-retyped ContainerInspectResponse.SizeRootFs", "breaking field-retyped ContainerInspectResponse.SizeRw",
		"breaking field-retyped ContainerSummary.SizeRootFs", "breaking field-retyped ContainerSummary.SizeRw",
		"breaking field-retyped HostConfig.Runtime", "breaking field-retyped HostConfig.Sysctls", "breaking field-retyped OCIPlatform",
	},
	same: []string{"ImageInspect.GraphDriver", "IDResponse", "POST /commit 201"},
}, {
	name: "qdrant", before: "v1.12.0/openapi.json", after: "v1.15.0/openapi.json", oldKinds: 71, newKinds: 71,
	counts: map[string]int{
		"field-added parameter": 1, "field-removed": 2, "field-required": 1, "field-optional": 9, "default-changed": 1,
		"deprecated": 10 + 3, "kind-added": 0, "kind-removed": 0,
	},
	changes: []string{
		"compatible field-added GET /telemetry query.details_level", "compatible field-added AppBuildTelemetry.hnsw_global_config",
		"compatible field-added BinaryQuantizationConfig.encoding", "compatible field-added CollectionTelemetry.shard_clean_tasks",
		"compatible field-added FieldCondition.is_null", "compatible field-added LocalShardTelemetry.payloads_size_bytes",
		"compatible field-added ReplicaSetTelemetry.key", "compatible field-added SegmentInfo.vectors_size_bytes",
		"compatible field-added TelemetryData.memory", "compatible field-added AppFeaturesTelemetry.gpu",
		"breaking field-removed AppFeaturesTelemetry.web_feature", "breaking field-removed ReshardingInfo.comment",
		"breaking field-required Document.model", "breaking field-optional CollectionConfig.wal_config",
		"breaking field-optional CollectionTelemetry.transfers", "breaking field-optional OptimizerTelemetry.log",
		"compatible field-retyped OptimizersConfigDiff.max_optimization_threads", "compatible field-retyped ScoredPoint.vector",
		"compatible default-changed CollectionParams.on_disk_payload",
		"warning deprecated GET /locks", "warning deprecated POST /collections/{collection_name}/points/search",
		"warning deprecated CreateCollection.init_from", "warning deprecated OptimizersConfig.memmap_threshold",
		"warning deprecated OptimizersConfigDiff.memmap_threshold", "docs doc-changed IntegerIndexParams.is_principal",
		// FACTS.md leaves out bounds, null and the inside of unions.
		"breaking constraint-tightened Document.model", "breaking constraint-tightened OptimizersConfigDiff.max_segment_size",
		"breaking field-retyped OperationDurationStatistics.fail_count", "breaking field-retyped PayloadStorageType",
	},
	same: []string{"CollectionTelemetry.config"},
}, {
	name: "airflow", before: "3.0.0/v2.yaml", after: "3.1.0/v2.yaml", oldKinds: 99, newKinds: 110,
	counts: map[string]int{
		"kind-added": 11, "kind-removed": 0, "field-added parameter": 78, "field-removed parameter": 1,
		"field-required": 1, "field-optional": 1, "deprecated": 2,
		// The action of each of three bulk requests, for three sorts of entity, goes from an enum to a constant.
		"enum-value-removed": 9,
	},
	changes: []string{
		"compatible kind-added GET /api/v2/auth/refresh", "compatible kind-added POST /api/v2/dags/{dag_id}/favorite",
		"compatible field-added GET /api/v2/assets/events query.timestamp_gt", "breaking field-removed PATCH /api/v2/dags query.last_dag_run_state",
		"compatible field-added AssetResponse.consuming_tasks", "compatible field-added DAGRunsBatchBody.end_date_gt",
		"compatible field-added TaskInstanceResponse.dag_display_name", "breaking field-removed AssetResponse.consuming_dags",
		"breaking enum-value-removed BulkCreateAction_ConnectionBody_.action", "compatible field-retyped BulkDeleteAction_ConnectionBody_.entities",
		"compatible field-required AppBuilderMenuItemResponse.href", "breaking field-optional DAGRunResponse.conf",
		"warning deprecated DAGDetailsResponse.concurrency", "warning deprecated PluginResponse.appbuilder_menu_items",
		"docs doc-changed BulkDeleteAction_PoolBody_.entities",
		// FACTS.md leaves out responses, and the types of parameters.
		"breaking field-removed GET /api/v2/dags/{dag_id}/dagRuns/{dag_run_id}/taskInstances/{task_id}/logs/{try_number} 200",
		"breaking field-retyped PUT /api/v2/parseDagFile/{file_token} 201", "compatible field-retyped GET /api/v2/dags query.order_by",
	},
}, {
	name: "traefik-chart", before: "v32.0.0/values.schema.json", after: "v36.0.0/values.schema.json", oldKinds: 1, newKinds: 1,
	counts: map[string]int{"field-added": 30, "field-removed": 6, "field-retyped": 3, "field-required": 0, "enum-value-added": 1, "doc-changed": 0},
	changes: []string{
		"compatible field-added certificatesResolvers", "compatible field-added providers.kubernetesIngress.publishedService.pathOverride",
		"breaking field-added hub.namespaces", "breaking field-removed certResolvers", "breaking field-removed globalArguments",
		"breaking field-removed logs.access.minduration", "breaking field-removed logs.access.retryattempts",
		"breaking field-removed logs.access.statuscodes", "breaking field-removed ports.web.redirectTo",
		"compatible field-retyped env", "compatible field-retyped ports.web.targetPort", "compatible field-retyped ports.websecure.targetPort",
		"compatible enum-value-added logs.general.level", "breaking constraint-tightened logs.access.filters",
	},
}}

func (f specFacts) read(t *testing.T, file string) []byte {
	data, err := os.ReadFile(realdata.Shared(t, "corpus/"+f.name+"/"+file))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func loadSpec(t *testing.T, data []byte) *model.API {
	t.Helper()
	api, err := loader.Load(t.Context(), "-", loader.Options{Stdin: bytes.NewReader(data)})
	if err != nil {
		t.Fatal(err)
	}
	return api
}

// specChanges returns the members of every change, each as its level, rule and subject.
func specChanges(t *testing.T, before, after *model.API) (members [][3]string) {
	t.Helper()
	result, err := diff.Compare(before, after, diff.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range result.Changes {
		for _, subject := range append([]string{c.Subject}, c.Also...) {
			members = append(members, [3]string{c.Level.String(), string(c.Rule), subject})
		}
	}
	return members
}

func TestHTTPCorpus(t *testing.T) {
	for _, facts := range httpCorpus {
		t.Run(facts.name, func(t *testing.T) {
			before, after := loadSpec(t, facts.read(t, facts.before)), loadSpec(t, facts.read(t, facts.after))
			if len(before.Kinds) != facts.oldKinds || len(after.Kinds) != facts.newKinds {
				t.Errorf("got %d and %d kinds, want %d and %d", len(before.Kinds), len(after.Kinds), facts.oldKinds, facts.newKinds)
			}
			counts, found := map[string]int{}, map[string]bool{}
			for _, m := range specChanges(t, before, after) {
				level, rule, subject, line := m[0], m[1], m[2], strings.Join(m[:], " ")
				found[line] = true
				if counts[rule]++; strings.Contains(subject, " query.") {
					counts[rule+" parameter"]++
				}
				_, counted := facts.counts[rule]
				if level == "breaking" && !counted && !slices.Contains(facts.changes, line) || level != "docs" && slices.Contains(facts.same, subject) {
					t.Errorf("unexpected: %s", line)
				}
			}
			for _, line := range facts.changes {
				if !found[line] {
					t.Errorf("missing: %s", line)
				}
			}
			for what, want := range facts.counts {
				if counts[what] != want {
					t.Errorf("%s: got %d, want %d", what, counts[what], want)
				}
			}
		})
	}
}

type jsonObject = map[string]any

func decodeSpec(t *testing.T, data []byte) (spec jsonObject) {
	docs, err := document.Parse("spec", data)
	if err != nil {
		t.Fatal(err)
	}
	dec := json.NewDecoder(strings.NewReader(docs[0].JSON()))
	dec.UseNumber()
	if err := dec.Decode(&spec); err != nil {
		t.Fatal(err)
	}
	return spec
}

func loadDecoded(t *testing.T, spec jsonObject) *model.API {
	data, err := json.Marshal(spec)
	if err != nil {
		t.Fatal(err)
	}
	return loadSpec(t, data)
}

// A release is the same as itself, also once it is rewritten as JSON on one line with its keys sorted.
func TestHTTPCorpusAgainstItself(t *testing.T) {
	for _, facts := range httpCorpus {
		for _, file := range []string{facts.before, facts.after} {
			data := facts.read(t, file)
			api := loadSpec(t, data)
			if changes := append(specChanges(t, api, loadSpec(t, data)), specChanges(t, api, loadDecoded(t, decodeSpec(t, data)))...); len(changes) > 0 {
				t.Errorf("%s/%s: %q", facts.name, file, changes)
			}
		}
	}
}

// specProperty is a property, and the properties object that holds it.
type specProperty struct {
	siblings jsonObject
	name     string
}

// usedProperties lists the properties that a value leads to, through local references too.
func usedProperties(spec jsonObject, value any, followed map[string]bool) (all []specProperty) {
	if items, ok := value.([]any); ok {
		for _, item := range items {
			all = append(all, usedProperties(spec, item, followed)...)
		}
	}
	object, _ := value.(jsonObject)
	if ref, ok := object["$ref"].(string); ok && !followed[ref] {
		followed[ref] = true
		target := spec
		for _, step := range strings.Split(ref, "/")[1:] {
			target, _ = target[step].(jsonObject)
		}
		all = usedProperties(spec, target, followed)
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		switch properties, _ := object[key].(jsonObject); key {
		case "components", "definitions", "example", "examples":
		case "properties":
			for _, name := range slices.Sorted(maps.Keys(properties)) {
				all = append(append(all, specProperty{properties, name}), usedProperties(spec, properties[name], followed)...)
			}
		default:
			all = append(all, usedProperties(spec, object[key], followed)...)
		}
	}
	return all
}

func TestHTTPCorpusRandomEdits(t *testing.T) {
	const edits = 24
	for _, facts := range httpCorpus {
		t.Run(facts.name, func(t *testing.T) {
			spec := decodeSpec(t, facts.read(t, facts.after))
			before, properties := loadDecoded(t, spec), usedProperties(spec, spec, map[string]bool{})
			random := rand.New(rand.NewPCG(1, 2))
			for i := range edits {
				p := properties[random.IntN(len(properties))]
				original := p.siblings[p.name]
				switch i % 3 {
				case 0:
					delete(p.siblings, p.name)
				case 1:
					p.siblings[p.name] = jsonObject{"type": "array", "items": jsonObject{"enum": []any{true}}}
				case 2:
					p.siblings[p.name] = jsonObject{"allOf": []any{original}, "novelKeyword": 1}
				}
				changes := specChanges(t, before, loadDecoded(t, spec))
				if !slices.ContainsFunc(changes, func(m [3]string) bool { return m[0] != "docs" && strings.Contains(m[2], p.name) }) {
					t.Errorf("edit %d, of %s from %v to %v, gives %q", i, p.name, original, p.siblings[p.name], changes)
				}
				p.siblings[p.name] = original
			}
		})
	}
}

// rewritten returns a copy of a value in which edit has replaced each object, innermost first.
func rewritten(value any, edit func(jsonObject) jsonObject) any {
	switch value := value.(type) {
	case jsonObject:
		object := make(jsonObject, len(value))
		for key, member := range value {
			object[key] = rewritten(member, edit)
		}
		return edit(object)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = rewritten(item, edit)
		}
		return items
	}
	return value
}

func TestHTTPCorpusRefactored(t *testing.T) {
	for _, facts := range httpCorpus {
		spec := decodeSpec(t, facts.read(t, facts.after))
		components, _ := spec["components"].(jsonObject)
		schemas, _ := components["schemas"].(jsonObject)
		if components == nil {
			schemas, _ = spec["definitions"].(jsonObject)
		}
		before := loadDecoded(t, spec)
		for name, edit := range map[string]func(jsonObject) jsonObject{
			"references inlined": func(o jsonObject) jsonObject {
				ref, _ := o["$ref"].(string)
				if target, ok := schemas[path.Base(ref)]; ok {
					delete(o, "$ref")
					o["allOf"] = []any{target}
				}
				return o
			},
			"objects regrouped": func(o jsonObject) jsonObject {
				if properties, ok := o["properties"].(jsonObject); ok && o["type"] == "object" && o["allOf"] == nil && o["additionalProperties"] == nil {
					delete(o, "properties")
					o["allOf"] = []any{jsonObject{"properties": properties}, jsonObject{"type": "object"}}
				}
				return o
			},
			"lists reversed": func(o jsonObject) jsonObject {
				for _, key := range []string{"anyOf", "oneOf", "enum", "required", "parameters"} {
					list, _ := o[key].([]any)
					slices.Reverse(list)
				}
				return o
			},
			"null as a type": func(o jsonObject) jsonObject {
				if name, ok := o["type"].(string); ok && o["nullable"] == true && o["enum"] == nil {
					delete(o, "nullable")
					o["type"] = []any{name, "null"}
				}
				return o
			},
		} {
			if changes := specChanges(t, before, loadDecoded(t, rewritten(spec, edit).(jsonObject))); len(changes) > 0 {
				t.Errorf("%s with %s: %d changes: %q", facts.name, name, len(changes), changes[:min(len(changes), 12)])
			}
		}
	}
}
