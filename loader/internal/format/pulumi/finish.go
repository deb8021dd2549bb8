package pulumi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Finish completes a release whose kinds and types are all read and linked. It sets the family, the conventions and
// the facets that all the formats skew, sorts kinds, types and aliases, declares twins, and makes the status of
// Kubernetes kinds read-only.
func Finish(api *model.API) {
	api.Family = "pulumi"
	api.Skewed |= model.TypeNames | model.EnumNames | model.HandwrittenKinds | model.ConfigVariables |
		model.UnreachedTypes | model.DeprecationWording | model.Attributes
	api.Conventions.Generated = true
	api.Conventions.KindsAreTypes = slices.ContainsFunc(api.Kinds, func(k *model.Kind) bool {
		return k.Category == model.Resource && isKubernetesObject(k.Input)
	})

	slices.SortStableFunc(api.Kinds, func(a, b *model.Kind) int { return compareNames(a.Name, b.Name) })
	slices.SortStableFunc(api.Types, func(a, b *model.Type) int {
		return cmp.Or(compareNames(a.Name, b.Name), cmp.Compare(a.Side, b.Side))
	})
	for _, k := range api.Kinds {
		k.Aliases = slices.DeleteFunc(k.Aliases, func(alias model.Name) bool { return alias == k.Name })
		slices.SortFunc(k.Aliases, compareNames)
		k.Aliases = slices.Compact(k.Aliases)
	}

	copyReplacesFlags(api.Types)
	normalizePlain(api)
	dropIneffectiveValues(api)
	declareResponseTwins(api)
	if api.Conventions.KindsAreTypes {
		declareKubernetesTwins(api)
		markStatusReadOnly(api)
	}
}

func compareNames(a, b model.Name) int {
	if a.Group != b.Group {
		return strings.Compare(a.Group, b.Group)
	}
	return strings.Compare(a.Name, b.Name)
}

// findType returns the first copy of a named type, which is the input copy if there are two. The types are sorted.
func findType(api *model.API, name model.Name) *model.Type {
	i, ok := slices.BinarySearchFunc(api.Types, name, func(t *model.Type, n model.Name) int { return compareNames(t.Name, n) })
	if !ok {
		return nil
	}
	return api.Types[i]
}

func hasKind(api *model.API, name model.Name) bool {
	_, ok := slices.BinarySearchFunc(api.Kinds, name, func(k *model.Kind, n model.Name) int { return compareNames(k.Name, n) })
	return ok
}

func cutSuffix(name model.Name, suffix string) (model.Name, bool) {
	base, ok := strings.CutSuffix(name.Name, suffix)
	return model.Name{Group: name.Group, Name: base}, ok
}

// declareResponseTwins pairs an output XResponse with the input X, as azure-native and its kin declare them.
func declareResponseTwins(api *model.API) {
	for _, t := range api.Types {
		if name, ok := cutSuffix(t.Name, "Response"); ok && t.Side != model.Input {
			if base := findType(api, name); base != nil && base.Side != model.Output && base.Shape == t.Shape {
				t.TwinOf = name
			}
		}
	}
}

// declareKubernetesTwins pairs XPatch and XList with X, where X exists.
func declareKubernetesTwins(api *model.API) {
	twin := func(name model.Name, body *model.Type) model.Name {
		base, ok := cutSuffix(name, "Patch")
		if !ok && Field(body, "items") != nil {
			base, ok = cutSuffix(name, "List")
		}
		if ok && (hasKind(api, base) || findType(api, base) != nil) {
			return base
		}
		return model.Name{}
	}
	for _, k := range api.Kinds {
		if k.Category == model.Resource {
			k.TwinOf = twin(k.Name, k.Output)
		}
	}
	for _, t := range api.Types {
		t.TwinOf = cmp.Or(twin(t.Name, t), t.TwinOf)
	}
}

// markStatusReadOnly marks status as read-only. SDKs let a program set it wherever a kind is nested in another's inputs,
// and the server ignores it there.
func markStatusReadOnly(api *model.API) {
	hide := func(t *model.Type) {
		if status := Field(t, "status"); status != nil && isKubernetesObject(t) {
			status.Flags |= model.ReadOnly
		}
	}
	for _, k := range api.Kinds {
		hide(k.Input)
	}
	for _, t := range api.Types {
		if t.Side != model.Output {
			hide(t)
		}
	}
}

func isKubernetesObject(t *model.Type) bool {
	isConstant := func(f *model.Field) bool { return f != nil && f.Extras().Const != "" }
	return isConstant(Field(t, "apiVersion")) && isConstant(Field(t, "kind"))
}
