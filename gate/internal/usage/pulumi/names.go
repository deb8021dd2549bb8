package pulumi

import (
	"slices"
	"strings"
	"unicode"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// Target says which package is being judged, by the names that it goes by.
type Target struct {
	// Products are the names of the package in Pulumi's tokens, and Imports the names under which its SDKs say that
	// they are imported.
	Products, Imports []string
	// Resource returns the name of the resource that a program reaches by some steps from the root of the package, and
	// whether there is one. It may be nil.
	Resource func(steps []string, dialect use.Dialect) (model.Name, bool)
}

// Has reports whether a program that imports this package name gets the target.
func (t Target) Has(imported string) bool {
	return imported != "" && slices.Contains(t.Imports, imported) || t.HasProduct(ProductOf(imported))
}

// HasProduct reports whether the target is this product.
func (t Target) HasProduct(product string) bool {
	return product != "" && slices.ContainsFunc(t.Products, func(p string) bool { return use.Fold(p) == use.Fold(product) })
}

// ProductOf returns the product that a Pulumi SDK is named after: "aws" for pulumi_aws and @pulumi/aws. It is empty
// for any other name.
func ProductOf(imported string) string {
	if IsCore(imported) {
		return ""
	}
	scope, name, scoped := strings.Cut(imported, "/")
	if !scoped {
		name = imported
	}
	for _, prefix := range []string{"pulumi_", "pulumi-", "pulumiverse_"} {
		if _, product, ok := strings.Cut(name, prefix); ok {
			return product
		}
	}
	if scoped && strings.Contains(scope, "pulumi") {
		return name
	}
	return ""
}

// ParseToken splits a Pulumi type token, in full or as Pulumi YAML shortens it. The product is empty if it is none.
func ParseToken(token string) (product string, name model.Name) {
	parts := strings.Split(token, ":")
	switch {
	case len(parts) == 2:
		return parts[0], model.Name{Group: "index", Name: parts[1]}
	case len(parts) != 3:
		return "", model.Name{}
	case parts[0] == "pulumi" && parts[1] == "providers":
		return parts[2], model.Name{Group: "index", Name: "Provider"}
	}
	group := parts[1]
	if i := strings.LastIndexByte(group, '/'); i >= 0 && use.Fold(group[i+1:]) == use.Fold(parts[2]) {
		group = group[:i]
	}
	if group == "" {
		group = "index"
	}
	return parts[0], model.Name{Group: group, Name: parts[2]}
}

// SnakeCase spells a name as Pulumi's Python SDKs do: clusterIPs is cluster_ips, and podCIDRRange pod_cidr_range.
func SnakeCase(name string) string {
	var out []rune
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) {
			next := runes[i+1:]
			plural := len(next) > 0 && next[0] == 's' && (len(next) == 1 || unicode.IsUpper(next[1]))
			if !unicode.IsUpper(runes[i-1]) || len(next) > 0 && unicode.IsLower(next[0]) && !plural {
				out = append(out, '_')
			}
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}

// Tokens returns the ways in which the type of a resource may be spelled, given the steps by which a program names its
// class: "aws:ec2:Eip" and "aws:ec2/eip:Eip". It returns none if they lead to no resource.
func (t Target) Tokens(steps []string, dialect use.Dialect) []string {
	if t.Resource == nil || len(t.Products) == 0 {
		return nil
	}
	name, ok := t.Resource(steps, dialect)
	product := t.Products[0]
	switch {
	case !ok || name.Name == "":
		return nil
	case name == model.Name{Group: "index", Name: "Provider"}:
		return []string{"pulumi:providers:" + product}
	}
	file := strings.ToLower(name.Name[:1]) + name.Name[1:]
	return []string{product + ":" + name.String(), product + ":" + name.Group + "/" + file + ":" + name.Name}
}

// MayStartWith reports whether a specifier that starts with some text may import the target.
func (t Target) MayStartWith(prefix string) bool {
	names := slices.Clone(t.Imports)
	for _, product := range t.Products {
		names = append(names, "pulumi_"+strings.ReplaceAll(product, "-", "_"), "@pulumi/"+product)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return name != "" && (strings.HasPrefix(name, prefix) || strings.HasPrefix(prefix, name+".") || strings.HasPrefix(prefix, name+"/"))
	})
}

// IsClassName reports whether a name in an SDK is that of a class, and not of a module or a function.
func IsClassName(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

// IsArgumentsClass reports whether a class of an SDK only holds inputs, to be given to a resource.
func IsArgumentsClass(name string) bool {
	return strings.HasSuffix(name, "Args") || strings.HasSuffix(name, "ArgsDict")
}

// TakesManifests reports whether Kubernetes objects or a chart's values can be uses of the target.
func (t Target) TakesManifests() bool { return len(t.Products) == 0 || t.HasProduct("kubernetes") }
