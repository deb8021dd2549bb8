package pulumi

import (
	"regexp"
	"strings"
)

// The paths of Go SDKs. Each captures the product, and then the folders below the SDK's root package.
var (
	goCore = regexp.MustCompile(`^github\.com/pulumi/(pulumi)/sdk(?:/v\d+)?/go/pulumi(/.*)?$`)
	// example.com/pulumi-terraform-provider/sdks/go/random/v3/random, which `pulumi package add` writes
	goLocal = regexp.MustCompile(`/sdks/go/([^/]+)(?:/v\d+)?/[^/]+(/.*)?$`)
	// github.com/pulumi/pulumi-aws/sdk/v7/go/aws/s3
	goWhole = regexp.MustCompile(`/pulumi-([^/]+)/sdk(?:/v\d+)?(?:/go)?/[^/]+(/.*)?$`)
	// github.com/pulumi/pulumi-azure-native-sdk/storage/v3, in which the major version is no folder
	goSplit      = regexp.MustCompile(`/pulumi-([^/]+)-sdk(/.*)?$`)
	goMajorInner = regexp.MustCompile(`^(/[^/]+)??/v\d{1,3}(/|$)`)
)

// SplitGoImport separates an import path into the name of a package and the folders within it. The name of an SDK is as
// the other languages have it, such as "pulumi-aws". Any other path is a name as a whole.
func SplitGoImport(path string) (name string, steps []string) {
	for _, pattern := range [...]*regexp.Regexp{goCore, goLocal, goWhole, goSplit} {
		m := pattern.FindStringSubmatch(path)
		if m == nil {
			continue
		}
		name, below := "pulumi-"+m[1], m[2]
		switch pattern {
		case goCore:
			name = Core
		case goSplit:
			below = goMajorInner.ReplaceAllString(below, "$1/")
		}
		return name, folders(below)
	}
	return path, nil
}

func folders(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' })
}

// Below returns the folders of an import path below the root package of the target, if the target is an SDK that says
// where it is imported from. That finds an SDK whose path follows no convention.
func (t Target) Below(path string) (steps []string, ok bool) {
	for _, root := range t.Imports {
		if rest, ok := strings.CutPrefix(path+"/", root+"/"); ok && root != "" {
			return folders(rest), true
		}
	}
	return nil, false
}

// GoName spells the name of a field, a type or a function as Pulumi's Go SDKs do: x-api-key is XApiKey.
func GoName(name string) string {
	var spelled strings.Builder
	for word := range strings.SplitSeq(strings.TrimLeft(name, "$"), "-") {
		spelled.WriteString(strings.ToUpper(word[:min(len(word), 1)]) + word[min(len(word), 1):])
	}
	return spelled.String()
}
