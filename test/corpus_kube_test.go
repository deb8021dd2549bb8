//go:build realdata

package realdata_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
)

func kubernetesV2(minor int) string {
	return fmt.Sprintf("kubernetes/1.%d/swagger.json.unprocessed", minor)
}
func kubernetesV3(minor int) string { return fmt.Sprintf("kubernetes-v3/1.%d", minor) }

// FACTS.md counts the defaults of v3 with the zero values that its generator writes, which are no change.
func TestCorpusKubernetes(t *testing.T) {
	checkCorpusFacts(t, []corpusFacts{
		{
			old: kubernetesV2(29), new: kubernetesV2(30), breaking: 4,
			subjects: map[diff.RuleID]int{diff.KindAdded: 12, diff.FieldAdded: 11, diff.FieldRequired: 5, diff.ConstraintTightened: 0},
			has: []string{
				"compatible kind-added storagemigration.k8s.io/v1alpha1:StorageVersionMigration",
				"compatible field-added apiextensions.k8s.io/v1:CustomResourceDefinitionVersion.selectableFields",
				"breaking field-required core/v1:HostAlias.ip",
				"breaking field-required networking.k8s.io/v1alpha1:IPAddressSpec.parentRef",
				"compatible field-required internal.apiserver.k8s.io/v1alpha1:StorageVersionCondition.message",
				"docs doc-changed core/v1:PodSpec.hostAliases",
			},
		},
		{
			old: kubernetesV2(30), new: kubernetesV2(31), breaking: 10,
			subjects: map[diff.RuleID]int{diff.KindAdded: 18, diff.KindRemoved: 18, diff.FieldAdded: 13, diff.FieldRemoved: 1, diff.FieldRequired: 8},
			has: []string{
				"compatible kind-added resource.k8s.io/v1alpha3:DeviceClass",
				"breaking kind-removed resource.k8s.io/v1alpha2:ResourceClaim",
				"breaking field-removed core/v1:PodResourceClaim.source",
				"compatible field-required core/v1:PodIP.ip",
				"compatible field-required admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyList.items",
			},
		},
		{
			old: kubernetesV2(31), new: kubernetesV2(32), breaking: 11,
			subjects: map[diff.RuleID]int{diff.KindAdded: 14, diff.KindRemoved: 13, diff.FieldAdded: 5, diff.FieldRemoved: 4},
			has: []string{
				"breaking kind-removed authentication.k8s.io/v1alpha1:SelfSubjectReview",
				"breaking kind-removed flowcontrol.apiserver.k8s.io/v1beta3:FlowSchemaList",
				"breaking field-removed resource.k8s.io/v1alpha3:ResourceClaimStatus.deallocationRequested",
				"compatible field-added meta/v1:DeleteOptions.ignoreStoreReadErrorWithClusterBreakingPotential",
				"warning deprecated core/v1:Volume.awsElasticBlockStore",
			},
		},
		{
			old: kubernetesV3(29), new: kubernetesV3(30), breaking: 1,
			subjects: map[diff.RuleID]int{diff.KindAdded: 6, diff.FieldAdded: 5, diff.FieldRequired: 1, diff.DefaultChanged: 0},
			has:      []string{"breaking field-required core/v1:HostAlias.ip"},
		},
		{
			old: kubernetesV3(30), new: kubernetesV3(31), breaking: 8,
			subjects: map[diff.RuleID]int{diff.KindAdded: 10, diff.KindRemoved: 14, diff.FieldAdded: 5, diff.FieldRemoved: 1, diff.DefaultChanged: 9},
			has:      []string{"warning default-changed core/v1:RBDVolumeSource.pool"},
		},
		{
			old: kubernetesV3(31), new: kubernetesV3(32), breaking: 5,
			subjects: map[diff.RuleID]int{diff.KindAdded: 8, diff.KindRemoved: 2, diff.FieldAdded: 5, diff.FieldRemoved: 4, diff.DefaultChanged: 0},
			has:      []string{"docs doc-changed autoscaling/v2:MetricSpec.containerResource"},
		},
	})
}

func TestKubernetesReportIsShort(t *testing.T) {
	r := compareReleases(t, kubernetesV2(31), kubernetesV2(32))
	changes := map[diff.RuleID]int{}
	var gated []string
	for _, c := range r.Changes {
		changes[c.Rule]++
		if c.FeatureGate != nil && c.FeatureGate.Name == "HPAContainerMetrics" && c.FeatureGate.Note == diff.GateDropped {
			gated = append(gated, c.Subject)
		}
	}
	if changes[diff.KindRemoved] != 7 || changes[diff.KindAdded] != 7 || changes[diff.FieldRemoved] != 4 || len(r.Changes) >= 200 {
		t.Errorf("got %d changes: %v", len(r.Changes), changes)
	}
	want := []string{"autoscaling/v2:MetricSpec.containerResource", "autoscaling/v2:MetricSpec.type", "autoscaling/v2:MetricStatus.type"}
	if !slices.Equal(gated, want) {
		t.Errorf("the HPAContainerMetrics note goes from %q", gated)
	}
}

// The corpus has v3 for three groups only, so the kinds of the others come and go.
func TestKubernetesV2AgainstV3(t *testing.T) {
	inBoth := func(subject string) bool {
		return strings.HasPrefix(subject, "apps/v1:") || strings.HasPrefix(subject, "autoscaling/v2:") || strings.HasPrefix(subject, "resource.k8s.io/")
	}
	for minor := 29; minor <= 32; minor++ {
		v2, v3 := kubernetesV2(minor), kubernetesV3(minor)
		for _, c := range slices.Concat(compareReleases(t, v2, v3).Changes, compareReleases(t, v3, v2).Changes) {
			if ofKind := c.Rule == diff.KindAdded || c.Rule == diff.KindRemoved; c.Level != diff.Docs && (!ofKind || inBoth(c.Subject)) {
				t.Errorf("1.%d: %s %s: %s", minor, c.Rule, c.Subject, c.Message)
			}
		}
	}
}

// FACTS.md lists versions whether they are served or not. Here one that arrives unserved is no change, and one that is
// no longer served is removed.
func TestCorpusGatewayAPI(t *testing.T) {
	const group = "gateway.networking.k8s.io/"
	standard := corpusFacts{
		old: "gateway-api/v1.1.0/standard", new: "gateway-api/v1.2.0/standard", breaking: 2, group: group,
		subjects: map[diff.RuleID]int{diff.KindRemoved: 2, diff.FieldAdded: 4, diff.DefaultChanged: 2, diff.ConstraintTightened: 3},
		has: []string{
			"breaking constraint-tightened …v1:GRPCRoute.spec.rules",
			"breaking constraint-tightened …v1:HTTPRoute.spec.rules",
			"breaking constraint-tightened …v1beta1:HTTPRoute.spec.rules",
			"warning kind-removed …v1alpha2:ReferenceGrant",
			// The pattern loses an S from a class that also has A-Z.
			"compatible constraint-changed …v1:Gateway.spec.listeners[].protocol",
			"compatible constraint-loosened …v1:HTTPRoute.spec.rules[].matches",
			"compatible field-added …v1:HTTPRoute.spec.rules[].timeouts",
			"compatible default-changed …v1:GatewayClass.status",
		},
	}
	bundle := standard
	bundle.old, bundle.new = "gateway-api-bundle/v1.1.0/gateway-standard-install-v1.1.0.yaml", "gateway-api-bundle/v1.2.1/gateway-standard-install.yaml"
	checkCorpusFacts(t, []corpusFacts{
		standard, bundle,
		{
			old: "gateway-api/v1.0.0/standard", new: "gateway-api/v1.1.0/standard", breaking: 1, group: group,
			subjects: map[diff.RuleID]int{diff.KindAdded: 1, diff.KindRemoved: 1, diff.FieldAdded: 4, diff.AttributeChanged: 3},
			has: []string{
				"breaking kind-removed …v1alpha2:ReferenceGrant",
				"warning attribute-changed …v1:HTTPRoute",
				"compatible field-added …v1beta1:HTTPRoute.status.parents[].parentRef.port",
			},
		},
		{
			old: "gateway-api/v1.0.0/experimental", new: "gateway-api/v1.1.0/experimental", breaking: 3, group: group,
			subjects: map[diff.RuleID]int{diff.KindAdded: 3, diff.KindRemoved: 1, diff.FieldAdded: 7, diff.Deprecated: 1},
			has: []string{
				"breaking kind-removed …v1alpha2:BackendTLSPolicy",
				"breaking attribute-changed …v1alpha2:GRPCRoute",
				"breaking attribute-changed …v1alpha3:BackendTLSPolicy", // The version that was stored is dropped.
				"warning deprecated …v1alpha2:GRPCRoute",
			},
		},
		{
			// Four more CEL rules are new, and limit only fields that are new too.
			old: "gateway-api/v1.1.0/experimental", new: "gateway-api/v1.2.0/experimental", breaking: 11, group: group,
			subjects: map[diff.RuleID]int{diff.KindRemoved: 2, diff.FieldAdded: 24, diff.FieldRetyped: 2, diff.DefaultChanged: 2},
			has: []string{
				"breaking kind-removed …v1alpha2:GRPCRoute",
				"breaking field-retyped …v1:GatewayClass.status.supportedFeatures",
				"breaking constraint-tightened …v1:Gateway.spec.infrastructure.labels{}",
			},
		},
	})
	expectSameRelease(t, bundle.old, standard.old)
}

func TestCorpusCertManager(t *testing.T) {
	const group = "cert-manager.io/v1:"
	checkCorpusFacts(t, []corpusFacts{
		{
			old: "cert-manager-helm/v1.14.0", new: "cert-manager-helm/v1.15.0", group: group,
			subjects: map[diff.RuleID]int{diff.FieldAdded: 10, diff.DefaultChanged: 3},
			has:      []string{"compatible field-added …Certificate.spec.keystores.jks.alias"},
		},
		{
			old: "cert-manager-helm/v1.15.0", new: "cert-manager-helm/v1.19.0", breaking: 1, group: group,
			// Eight defaults change in the schema, and two in prose.
			subjects: map[diff.RuleID]int{diff.FieldAdded: 28, diff.FieldOptional: 5, diff.DefaultChanged: 10},
			has: []string{
				"breaking constraint-tightened …Issuer.spec.acme.solvers[].http01.ingress.podTemplate.spec.imagePullSecrets",
				"warning default-changed …Certificate.spec.issuerRef.group",
				"warning default-changed …Certificate.spec.privateKey.rotationPolicy",
				"compatible field-optional …Certificate.spec.keystores.jks.passwordSecretRef",
			},
		},
		{
			old: "cert-manager/v1.19.0", new: "cert-manager/v1.20.0", group: group,
			subjects: map[diff.RuleID]int{diff.FieldAdded: 3, diff.DefaultChanged: 8},
			has:      []string{"compatible field-added …Issuer.spec.acme.solvers[].dns01.azureDNS.zoneType"},
		},
	})
	expectSameRelease(t, "cert-manager-helm/v1.19.0", "cert-manager/v1.19.0")
}

// Each figure is the descriptions that differ less those that differ in white space only, of fields alone.
func TestOnlyWordsChangeADescription(t *testing.T) {
	for _, pair := range []struct {
		old, new string
		want     int
	}{
		{kubernetesV2(29), kubernetesV2(30), 33},
		{kubernetesV2(30), kubernetesV2(31), 24},
		{kubernetesV2(31), kubernetesV2(32), 74},
		{"gateway-api/v1.0.0/standard", "gateway-api/v1.1.0/standard", 348 - 332},
		{"gateway-api/v1.1.0/standard", "gateway-api/v1.2.0/standard", 321 - 300},
		{"gateway-api/v1.1.0/experimental", "gateway-api/v1.2.0/experimental", 461 - 424},
		{"cert-manager-helm/v1.14.0", "cert-manager-helm/v1.15.0", 693 - 651},
	} {
		fields := map[string]bool{}
		for _, c := range compareReleases(t, pair.old, pair.new).Changes {
			for _, f := range c.Findings {
				if len(c.Words) > 0 && f.Path != "" && !strings.HasSuffix(f.Path, "[]") && !strings.HasSuffix(f.Path, "{}") {
					fields[f.Subject] = true
				}
			}
		}
		if len(fields) != pair.want {
			t.Errorf("%s: the descriptions of %d fields change, want %d", pair.new, len(fields), pair.want)
		}
	}
}
