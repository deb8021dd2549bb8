package pysdk

import "github.com/schemadiff/schemadiff/model"

// traits records which ways of writing things were seen in an SDK. An SDK does not say which version of the generator
// wrote it, so we go by these to tell what it can show.
type traits uint16

const (
	getters traits = 1 << iota
	// attributeOutputs are outputs declared without getters, as before August 2020.
	attributeOutputs
	// signatureInputs are resources with no Args class, as before April 2021.
	signatureInputs
	// listSpelling is List in place of Sequence, as before September 2020, when integers were floats too.
	listSpelling
	integers
	unions
	outputUnions
	functionArguments
	// outputForms are the _output twins of functions.
	outputForms
	argumentDefaults
	generatedUtilities
	// getterDeprecations says that getters carry deprecations, or could. constructorDeprecations says that one stood in
	// a constructor alone.
	getterDeprecations
	constructorDeprecations
)

func (t traits) has(some traits) bool { return t&some != 0 }

// declareFacets says what the SDK cannot show, and what it shows in its own way.
func declareFacets(api *model.API, seen traits) {
	api.Blind |= model.ConfigVariables | model.ReplacementHints | model.NestedSecrets | model.ArgumentDeprecation |
		model.EnumDeprecation
	api.Skewed |= model.OutputUnions | model.OutputConstants | model.ProviderOutputs | model.ArgumentDefaults |
		model.ArgumentRequiredness
	for facet, blind := range map[model.Facets]bool{
		model.KindDeprecation:      api.Conventions.KindsAreTypes,
		model.Integers:             seen.has(listSpelling) && !seen.has(integers),
		model.OutputUnions:         !seen.has(outputUnions),
		model.ArgumentDefaults:     !seen.has(argumentDefaults),
		model.ArgumentRequiredness: seen.has(functionArguments) && !seen.has(outputForms),
		model.OutputDeprecation:    seen.has(generatedUtilities|constructorDeprecations) && !seen.has(getterDeprecations),
	} {
		if blind {
			api.Blind |= facet
		}
	}
}
