// Package pulumi holds what the loaders of Pulumi's formats share, so that one release gives one model whether it
// is read from its schema or from one of its SDKs: names, twins, the Kubernetes conventions and prose.
package pulumi

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/model"
)

// RootGroup is the group of a package's top-level module.
const RootGroup = "index"

const providerPrefix = "pulumi:providers:"

// ProviderName names a package's provider, whose token SDKs shorten to the name of the package.
func ProviderName() model.Name { return model.Name{Group: RootGroup, Name: "Provider"} }

// ProviderToken returns the full token of a package's provider.
func ProviderToken(pkg string) string { return providerPrefix + pkg }

// KindName returns the name of the resource, function or method with the given token, or false if it is no token.
//
//	aws:s3/bucket:Bucket                  s3:Bucket
//	kubernetes:apps/v1:Deployment         apps/v1:Deployment
//	pulumi:providers:aws/terraformConfig  index:Provider/terraformConfig
func KindName(token string) (model.Name, bool) {
	if rest, ok := strings.CutPrefix(token, providerPrefix); ok {
		name := ProviderName()
		if _, method, ok := strings.Cut(rest, "/"); ok {
			name.Name += "/" + method
		}
		return name, rest != ""
	}
	pkg, module, member, ok := SplitToken(token)
	if !ok || pkg == "" {
		return model.Name{}, false
	}
	// A bridged provider ends the module with the member's own name, which is a file and no module. An SDK does not
	// state its schema's moduleFormat, so every format goes by the token alone.
	owner, _, _ := strings.Cut(member, "/")
	if i := strings.LastIndexByte(module, '/'); i >= 0 && (strings.EqualFold(module[i+1:], owner) || module[:i] == RootGroup) {
		module = module[:i]
	}
	if module == "" {
		module = RootGroup
	}
	return model.Name{Group: module, Name: member}, true
}

// SplitToken separates the three parts of "package:module:Member". It reports false for any other text.
func SplitToken(token string) (pkg, module, member string, ok bool) {
	pkg, rest, _ := strings.Cut(token, ":")
	module, member, _ = strings.Cut(rest, ":")
	return pkg, module, member, member != "" && !strings.Contains(member, ":")
}

// TypeName returns the name of a type in a group. SDKs start every type with a capital, so all formats do.
func TypeName(group, name string) model.Name {
	if r, size := utf8.DecodeRuneInString(name); unicode.IsLower(r) {
		name = string(unicode.ToUpper(r)) + name[size:]
	}
	return model.Name{Group: group, Name: name}
}

// ForeignName returns the name under which a [model.Reference] knows a resource or type of another package, such as
// "aws/ec2:Vpc". The package may be given as a schema or as either SDK spells it ("azure-native",
// "pulumi_azure_native", "@pulumi/azure-native"), and so may the module, with slashes between its parts. The name must
// be without an SDK's Args suffix.
func ForeignName(pkg, module, name string) model.Name {
	pkg = strings.ReplaceAll(pkg[strings.LastIndexByte(pkg, '/')+1:], "_", "-")
	if prefix, rest, ok := strings.Cut(pkg, "-"); ok && strings.HasPrefix(prefix, "pulumi") {
		pkg = rest
	}
	// Only the schema knows a module's full name: an SDK's folder is networking/v1 for networking.k8s.io/v1.
	parts := strings.Split(strings.ToLower(folderGroup(module)), "/")
	for i, part := range parts {
		parts[i], _, _ = strings.Cut(part, ".")
	}
	return TypeName(pkg+"/"+strings.Join(parts, "/"), name)
}

// Groups gives the types of each module the group of the kinds beside them, as SDKs keep no token for a type.
// A module is a slash-separated folder below the package, and "" at its root. The zero value is ready to use.
type Groups struct {
	votes map[string]map[string]int
	best  map[string]string
}

// Add records that a module holds a kind. The result does not depend on the order of the calls.
func (g *Groups) Add(module string, kind model.Name) {
	if g.votes == nil {
		g.votes, g.best = map[string]map[string]int{}, map[string]string{}
	}
	votes := g.votes[module]
	if votes == nil {
		votes = map[string]int{}
		g.votes[module] = votes
	}
	votes[kind.Group]++
	best := g.best[module]
	if n := votes[kind.Group]; n > votes[best] || n == votes[best] && kind.Group < best {
		g.best[module] = kind.Group
	}
}

// Of returns the group that most of the module's kinds have. A module with no kinds is named after its folder.
// Of is safe for concurrent use once all kinds are added.
func (g *Groups) Of(module string) string {
	if group, ok := g.best[module]; ok {
		return group
	}
	return folderGroup(module)
}

// folderGroup undoes the underscore that Python adds to a keyword such as lambda.
func folderGroup(module string) string {
	if module == "" {
		return RootGroup
	}
	return strings.TrimSuffix(strings.ReplaceAll(module, "_/", "/"), "_")
}

// IsPlaceholderVersion recognizes what a repository holds in place of the version that its build fills in.
func IsPlaceholderVersion(version string) bool {
	_, err := model.SemVer.Parse(version)
	return err != nil || strings.HasPrefix(version, "0.0.0") || strings.HasSuffix(version, "+dev")
}
