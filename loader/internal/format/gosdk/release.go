package gosdk

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// release is an SDK among the files of an input.
type release struct {
	set *files.Set
	// root is the folder of the SDK's top package, such as "go/aws", or "." for the top of the input.
	root string
}

// findRelease returns the shallowest SDK in the input.
func findRelease(set *files.Set) (*release, error) {
	var roots []string
	for _, f := range set.Files {
		root, ok := rootMarkedBy(f.Path)
		switch {
		case !ok, slices.Contains(roots, root), len(roots) > 0 && depth(root) > depth(roots[0]), !isPulumiCode(f):
		case len(roots) > 0 && depth(root) < depth(roots[0]):
			roots = []string{root}
		default:
			roots = append(roots, root)
		}
	}
	if len(roots) == 0 {
		return nil, input.ErrOtherFormat
	}
	// The modules of a split SDK lie side by side in a vendor folder or a source tree.
	r := &release{set: set, root: roots[0]}
	if other := r.otherSDK(); other != "" {
		return nil, fmt.Errorf("holds more than one Go SDK, %s and %s: name the folder of one", r.root, other)
	}
	return r, nil
}

// rootMarkedBy returns the root of an SDK that would hold a file of this path. A vendor folder has only the packages
// that a program imports, but those always import the utilities. The modules of a split SDK have no utilities of their
// own, and are known by the files that every package has.
func rootMarkedBy(file string) (root string, ok bool) {
	name, folder := path.Base(file), path.Dir(file)
	if name != "pulumiUtilities.go" && name != "pulumiTypes.go" && name != "init.go" || isIgnored(folder) {
		return "", false
	}
	if base := path.Base(folder); name == "pulumiUtilities.go" && (base == "internal" || base == "utilities") {
		return path.Dir(folder), true
	}
	return folder, true
}

// otherSDK returns the root of an SDK that lies outside this one, or "".
func (r *release) otherSDK() string {
	inside := r.set.Under(r.root)
	if len(inside) == len(r.set.Files) {
		return ""
	}
	for _, f := range r.set.Files {
		if root, ok := rootMarkedBy(f.Path); ok && !strings.HasPrefix(f.Path, r.root+"/") && isPulumiCode(f) {
			return root
		}
	}
	return ""
}

func depth(folder string) int {
	if folder == "." {
		return 0
	}
	return 1 + strings.Count(folder, "/")
}

// isIgnored reports whether a folder holds test data, which may well be a generated SDK.
func isIgnored(folder string) bool { return strings.Contains("/"+folder+"/", "/testdata/") }

// isPulumiCode reports whether Pulumi's generator wrote a file. It also answers yes for a file that cannot be read, so
// that the real cause is reported when the file is parsed.
func isPulumiCode(f *files.File) bool {
	data, err := f.Read(nil)
	return err != nil || isGenerated(data) && bytes.Contains(data, []byte(`"github.com/pulumi/pulumi/sdk/`))
}

// isGenerated looks for the warning with which Pulumi's generator has always started a file.
func isGenerated(source []byte) bool {
	return bytes.Contains(source[:min(len(source), 300)], []byte("WARNING: Do not edit by hand"))
}

// sources returns the Go files of the SDK. A package may ship a second copy of itself, written with generics, in x.
func (r *release) sources() []*files.File {
	hasGenericCopy := r.set.Lookup(path.Join(r.root, "x/provider.go")) != nil
	var sources []*files.File
	for _, f := range r.set.Under(r.root) {
		name := r.relative(f)
		switch {
		case !strings.HasSuffix(name, ".go"), strings.HasSuffix(name, "_test.go"), isIgnored(path.Dir(name)):
		case strings.HasPrefix(name, "vendor/"), hasGenericCopy && strings.HasPrefix(name, "x/"):
		default:
			sources = append(sources, f)
		}
	}
	return sources
}

// relative returns a file's path below the root.
func (r *release) relative(f *files.File) string { return strings.TrimPrefix(f.Path, r.root+"/") }

// describe returns the API with all but its contents.
func (r *release) describe(parsed []*file) (*model.API, error) {
	api := &model.API{Format: "pulumi-go", Version: publishedVersion(r.set)}
	modulePath, importPath, err := r.module()
	if err != nil {
		return nil, err
	}
	api.Import = cmp.Or(importPathOf(parsed), importPath)
	if modulePath == "" {
		modulePath, _, _ = strings.Cut(api.Import, "/go/")
	}
	// A new major version has a new path, and is still the same package.
	api.Name, _, _ = module.SplitPathVersion(modulePath)
	api.Product = productOf(parsed)

	plugin, err := r.plugin()
	if err != nil {
		return nil, err
	}
	// A generic plugin states its own version, and that of the package that it serves apart.
	if version := cmp.Or(plugin.Get("parameterization"), plugin).Get("version").Text(); !pulumi.IsPlaceholderVersion(version) {
		api.Version = cmp.Or(api.Version, version)
	}
	if strings.Contains("/"+r.set.Under(r.root)[0].Display, "/vendor/") {
		api.Notes = append(api.Notes, "A vendor folder holds only the packages of an SDK that the program imports.")
	}
	return api, nil
}

// module returns the path of the module that holds the SDK and the import path of its root, if the input has a go.mod.
func (r *release) module() (modulePath, importPath string, err error) {
	for folder, below := r.root, ""; ; folder, below = path.Dir(folder), path.Join(path.Base(folder), below) {
		if f := r.set.Lookup(path.Join(folder, "go.mod")); f != nil {
			data, err := f.Read(nil)
			if err == nil {
				data, err = textenc.Decode(data)
			}
			modulePath = modfile.ModulePath(data)
			return modulePath, path.Join(modulePath, below), err
		}
		if folder == "." || path.Base(folder) == "vendor" {
			return "", "", nil
		}
	}
}

// importPathOf returns the import path of the root as the code itself has it, by how it imports its own utilities.
func importPathOf(parsed []*file) string {
	i := slices.IndexFunc(parsed, func(f *file) bool {
		return f.name == "internal/pulumiUtilities.go" || f.name == "utilities/pulumiUtilities.go"
	})
	if i < 0 {
		return ""
	}
	for _, f := range parsed {
		if root, ok := strings.CutSuffix(f.imports[parsed[i].folder], "/"+parsed[i].folder); ok && f.generated {
			return root
		}
	}
	return ""
}

// productOf returns the package's name as its tokens have it.
func productOf(parsed []*file) string {
	for _, f := range parsed {
		for _, k := range f.kinds {
			if product, _, _, _ := pulumi.SplitToken(k.token); product != "" && product != "pulumi" {
				return product
			} else if k.Category == model.Provider {
				return k.token[strings.LastIndexByte(k.token, ':')+1:]
			}
		}
	}
	return ""
}

// plugin returns the document in pulumi-plugin.json, or nil.
func (r *release) plugin() (*document.Node, error) {
	f := r.set.Lookup(path.Join(r.root, "pulumi-plugin.json"))
	if f == nil {
		return nil, nil
	}
	data, err := f.Read(nil)
	if err != nil {
		return nil, err
	}
	docs, err := document.Parse(f.Display, data)
	if len(docs) == 0 {
		return nil, err
	}
	return docs[0], nil
}

// publishedVersion returns the version of a module in its zip or in the module cache, without the "v". Both keep it
// in a folder named "MODULE@v1.2.3". For any other input it returns "".
func publishedVersion(set *files.Set) string {
	if len(set.Files) == 0 {
		return ""
	}
	for _, name := range [...]string{set.Folder, set.Files[0].Path} {
		_, rest, _ := strings.Cut(name, "@")
		if version, _, _ := strings.Cut(rest, "/"); semver.IsValid(version) {
			return strings.TrimSuffix(version[len("v"):], "+incompatible")
		}
	}
	return ""
}
