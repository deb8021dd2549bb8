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

var builtins = map[string]syntax.Builtin{
	"pulumi.log.debug": syntax.Inspect, "pulumi.log.info": syntax.Inspect, "pulumi.log.warn": syntax.Inspect,
	"pulumi.log.error": syntax.Inspect,

	"pulumi.interpolate": syntax.Serialize, "pulumi.concat": syntax.Serialize, "pulumi.Output.concat": syntax.Serialize,
	"pulumi.Output.format": syntax.Serialize, "pulumi.jsonStringify": syntax.Serialize,
	"pulumi.Output.json_dumps": syntax.Serialize, "pulumi.export": syntax.Serialize,

	"pulumi.ResourceOptions": syntax.MakeOptions, "pulumi.ResourceOptions.merge": syntax.MakeOptions,
	"pulumi.InvokeOptions": syntax.MakeOptions, "pulumi.InvokeOutputOptions": syntax.MakeOptions,

	"pulumi.output": syntax.Identity, "pulumi.secret": syntax.Identity, "pulumi.unsecret": syntax.Identity,
	"pulumi.all": syntax.Identity, "pulumi.Output.create": syntax.Identity, "pulumi.Output.from_input": syntax.Identity,
	"pulumi.Output.secret": syntax.Identity, "pulumi.Output.unsecret": syntax.Identity,

	"pulumi.Output.all": syntax.Collect,
}
