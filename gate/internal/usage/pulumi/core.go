// Package pulumi holds the conventions of Pulumi, which are the same in every language: how packages, kinds and fields
// are named, what the functions of the core SDK do, and what options and transformations are.
package pulumi

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// Core is the first step in the dotted name of everything in the core SDK, however a program imports it.
const Core = "pulumi"

// IsCore reports whether a program that imports this package name gets the core SDK.
func IsCore(imported string) bool { return imported == "pulumi" || imported == "@pulumi/pulumi" }

// Builtin returns what a function of the core SDK does, given its dotted name.
func Builtin(name string) syntax.Builtin {
	if strings.HasPrefix(name, "pulumi.runtime.register") && strings.Contains(strings.ToLower(name), "transform") {
		return syntax.RegisterTransform
	}
	return builtins[name]
}

var builtins = syntax.Table(map[syntax.Builtin]string{
	syntax.Inspect: "pulumi.log.debug pulumi.log.info pulumi.log.warn pulumi.log.error pulumi.debug pulumi.info pulumi.warn pulumi.error " +
		"pulumi.ComponentResource.register_outputs pulumi.ComponentResource.registerOutputs pulumi.Output.isInstance " +
		"pulumi.ResourceError pulumi.RunError pulumi.InputPropertyError pulumi.InputPropertiesError",
	syntax.ToString: "pulumi.interpolate",
	syntax.Reword: "pulumi.concat pulumi.Output.concat pulumi.Output.format " +
		"pulumi.get_stack pulumi.getStack pulumi.get_project pulumi.getProject",
	syntax.Serialize: "pulumi.jsonStringify pulumi.Output.json_dumps pulumi.export",
	syntax.Identity: "pulumi.output pulumi.secret pulumi.unsecret pulumi.all pulumi.Output.create pulumi.Output.from_input " +
		"pulumi.Output.secret pulumi.Output.unsecret",
	syntax.Collect: "pulumi.Output.all",
	syntax.MakeOptions: "pulumi.ResourceOptions pulumi.ResourceOptions.merge pulumi.InvokeOptions pulumi.InvokeOutputOptions " +
		"pulumi.ComponentResourceOptions pulumi.mergeOptions",
	syntax.Component:       "pulumi.ComponentResource pulumi.ComponentResource.__init__ pulumi.resource.ComponentResource",
	syntax.TransformResult: "pulumi.ResourceTransformationResult pulumi.ResourceTransformResult",
	syntax.Config:          "pulumi.Config pulumi.config.Config",
})

// Method returns what a method of an output or of a set of options does.
func Method(name string) syntax.Builtin {
	switch name {
	case "apply":
		return syntax.Apply
	case "registerOutputs", "register_outputs":
		return syntax.Inspect
	case "merge":
		return syntax.MakeOptions
	}
	return 0
}

// IsComponentMember reports whether the base class of a component has a member of this name.
func IsComponentMember(name string) bool {
	return name == "urn" || name == "registerOutputs" || name == "getProvider" || name == "getData"
}

// TypeForm returns what a generic type of the core SDK says of a value, given its last name.
func TypeForm(name string) syntax.TypeForm {
	if name == "Input" || name == "Output" || name == "OutputInstance" || name == "InputType" {
		return syntax.WrapperType
	}
	return 0
}
