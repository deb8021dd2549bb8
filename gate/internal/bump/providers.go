package bump

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/lockfile"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// providerPackage matches the name of a Pulumi provider's package in any ecosystem, and gives its owner and the provider:
// pulumi_aws, @pulumi/aws, Pulumi.Aws, com.pulumi:aws, pulumi-resource-aws and github.com/pulumi/pulumi-aws.
var providerPackage = lazyregexp.New(`(?i)^(?:@|com\.|github\.com/[\w-]+/)?(pulumi|pulumiverse)[-_./:](?:resource-)?([a-z][\w.-]*)$`)

// tools matches what Pulumi publishes under such names and is no provider: its own SDK, its programs, their images.
var tools = lazyregexp.New(`(?i)^(pulumi|automation|fsharp|policy|esc|sdk|cli|version|language|converter|analyzer|gradle|` +
	`python|nodejs|go|dotnet|java|yaml|base|kubernetes[-_]operator)($|[-_.])`)

// providerOf reads a package's name as a provider's.
func providerOf(name string) (owner, provider string, ok bool) {
	m := providerPackage().FindStringSubmatch(name)
	if m == nil || tools().MatchString(m[2]) {
		return "", "", false
	}
	return strings.ToLower(m[1]), m[2], true
}

func namesProvider(name string) bool {
	_, _, ok := providerOf(name)
	return ok
}

// mentionsPulumi reports whether a name has "pulumi" anywhere in it, as most providers of third parties do, and is not that
// of one of Pulumi's tools: @acme/pulumi-cloud, acme-pulumi or Acme.PulumiPackage.Cloud.
func mentionsPulumi(name string) bool {
	lower := strings.ToLower(name)
	return strings.Contains(lower, "pulumi") && lower != "pulumi" && (namesProvider(name) || !providerPackage().MatchString(name))
}

// isTool reports whether a package is surely one of Pulumi's own that is no provider, such as @pulumi/pulumi.
func isTool(pkg lockfile.Package) bool {
	return slices.Contains([]string{"@pulumi/pulumi", "@pulumi/policy", "@pulumi/esc-sdk", "pulumi-policy", "pulumi-esc-sdk"}, pkg.Name)
}

// productOf returns a word that is the same for a package in all its spellings: "azurenative" for pulumi-azure-native and
// for Pulumi.AzureNative.
func productOf(name string) string {
	if _, provider, ok := providerOf(name); ok {
		name = provider
	}
	name = name[strings.LastIndexByte(name, '/')+1:]
	return strings.TrimSuffix(strings.ReplaceAll(lockfile.NormalizePython(name), "-", ""), "sdk")
}

// inOtherFormats returns the locators of a provider's release whose own package cannot be read, such as a .NET assembly.
// Every format of a release is generated from one schema, and bears one version. PyPI comes last: anyone can take a name
// there.
func inOtherFormats(pkg lockfile.Package) ([]string, error) {
	owner, provider, ok := providerOf(pkg.Name)
	if pkg.Ecosystem == lockfile.Pulumi {
		owner, provider = "pulumi", pkg.Name
	} else if !ok {
		return nil, NotExamined("Its package cannot be read, and its name is not that of a Pulumi provider. Compare its schemas with `schemadiff check`.")
	}
	version := strings.TrimPrefix(pkg.Spec, "v")
	var schemas, archives, wheels []string
	for _, name := range spellings(provider) {
		schemas = append(schemas, schemaLocator(owner, name, version))
		archives = append(archives, "npm:@"+owner+"/"+name+"@"+version)
		wheels = append(wheels, "pypi:"+owner+"-"+name+"@"+version)
	}
	return slices.Concat(schemas, archives, wheels), nil
}

func schemaLocator(owner, provider, version string) string {
	if owner != "pulumi" {
		provider = owner + "/" + provider
	}
	return "pulumi:" + provider + "@" + version
}

var hump = lazyregexp.New(`([a-z0-9])\.?([A-Z])`)

// spellings returns the names that a provider may have, given its name in .NET. Capitals do not tell: AzureNative is
// azure-native, GitLab is gitlab, and AwsApiGateway is aws-apigateway.
func spellings(provider string) []string {
	words := strings.Split(strings.ToLower(hump().ReplaceAllString(provider, "$1 $2")), " ")
	if len(words) == 1 {
		return words
	}
	return slices.Compact([]string{strings.Join(words, "-"), words[0] + "-" + strings.Join(words[1:], ""), strings.Join(words, "")})
}
