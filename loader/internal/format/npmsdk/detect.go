package npmsdk

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
)

// sdk is an npm package that is a generated SDK.
type sdk struct {
	manifest *document.Node
	// root is the folder of the compiled code, or "." for the top of the input.
	root string
}

// find returns the SDK at the top of the input, or one folder down as in an npm archive. It looks no deeper: a
// provider's repository has a package.json among its sources, and is read from its schema.
func find(in *input.Input) (sdk, error) {
	manifests := []*files.File{in.Lookup("package.json")}
	if manifests[0] == nil {
		manifests = slices.DeleteFunc(slices.Clone(in.Files), func(f *files.File) bool {
			_, rest, _ := strings.Cut(f.Path, "/")
			return rest != "package.json"
		})
	}
	var (
		found   sdk
		refusal = input.ErrOtherFormat
	)
	for _, f := range manifests {
		folder := path.Dir(f.Path)
		root, compiled := compiledRoot(in, folder)
		documents, err := in.Documents(f)
		if err != nil && compiled {
			return sdk{}, err
		}
		if len(documents) != 1 {
			continue
		}
		manifest, name := documents[0], documents[0].Get("name").Text()
		switch isSDK := manifest.Get("pulumi").Get("resource").Bool(); {
		case (isSDK || compiled) && found.manifest != nil:
			return sdk{}, fmt.Errorf("%s and %s are both Pulumi SDKs: pass one of them", found.root, root)
		case compiled:
			found = sdk{manifest, root}
		case isSDK:
			refusal = fmt.Errorf("%s describes a Pulumi SDK, but provider.js or utilities.js is not beside it: "+
				"pass the published package, or build it first", f.Display)
		case strings.HasPrefix(name, "@pulumi/") && refusal == input.ErrOtherFormat: //nolint:errorlint // It is never wrapped.
			refusal = input.NoAPI("the npm package %s is not a generated Pulumi SDK", name)
		}
	}
	if found.manifest == nil {
		return sdk{}, refusal
	}
	return found, nil
}

// compiledRoot finds the generated code of the package in a folder. An SDK that was built in place has it in bin.
func compiledRoot(in *input.Input, folder string) (string, bool) {
	for _, root := range [...]string{folder, path.Join(folder, "bin")} {
		if in.Lookup(path.Join(root, "utilities.js")) == nil {
			continue
		}
		if provider := in.Lookup(path.Join(root, "provider.js")); provider != nil && extendsProvider(provider) {
			return root, true
		}
	}
	return folder, false
}

// extendsProvider reports whether a script declares a Pulumi provider. It also answers yes for a file that cannot be
// read, so that the real cause is reported when the file is scanned.
func extendsProvider(f *files.File) bool {
	data, err := f.Read(nil)
	return err != nil || strings.Contains(string(data), "pulumi.ProviderResource")
}
