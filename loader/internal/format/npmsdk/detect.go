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
	// root is the folder of the code, or "." for the top of the input.
	root string
	// isSource says that the code is TypeScript, as the generator writes it.
	isSource bool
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
		code, hasCode := codeIn(in, folder)
		documents, err := in.Documents(f)
		if err != nil && hasCode {
			return sdk{}, err
		}
		if len(documents) != 1 {
			continue
		}
		manifest, name := documents[0], documents[0].Get("name").Text()
		switch isSDK := manifest.Get("pulumi").Get("resource").Bool(); {
		case (isSDK || hasCode) && found.manifest != nil:
			return sdk{}, fmt.Errorf("%s and %s are both Pulumi SDKs: pass one of them", found.root, code.root)
		case hasCode:
			found = code
			found.manifest = manifest
		case isSDK:
			refusal = fmt.Errorf("%s describes a Pulumi SDK, but its provider or its utilities are not beside it, as .js or .ts", f.Display)
		case strings.HasPrefix(name, "@pulumi/") && refusal == input.ErrOtherFormat: //nolint:errorlint // It is never wrapped.
			refusal = input.NoAPI("the npm package %s is not a generated Pulumi SDK", name)
		}
	}
	if found.manifest == nil {
		return sdk{}, refusal
	}
	return found, nil
}

// codeIn finds the generated code of the package in a folder. An SDK that was built in place has it in bin too, where it
// may be out of date.
func codeIn(in *input.Input, folder string) (sdk, bool) {
	for _, code := range [...]sdk{{root: folder}, {root: folder, isSource: true}, {root: path.Join(folder, "bin")}} {
		extension := ".js"
		if code.isSource {
			extension = ".ts"
		}
		if in.Lookup(path.Join(code.root, "utilities"+extension)) == nil {
			continue
		}
		if provider := in.Lookup(path.Join(code.root, "provider"+extension)); provider != nil && extendsProvider(provider) {
			return code, true
		}
	}
	return sdk{root: folder}, false
}

// extendsProvider reports whether a script declares a Pulumi provider. It also answers yes for a file that cannot be
// read, so that the real cause is reported when the file is scanned.
func extendsProvider(f *files.File) bool {
	data, err := f.Read(nil)
	return err != nil || strings.Contains(string(data), "pulumi.ProviderResource")
}
