package pysdk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/textenc"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

// release is an SDK among the files of an input, and what its packaging says about it.
type release struct {
	set *files.Set
	// root is the folder of the Python package, and pkg the name that imports it, if known.
	root, pkg     string
	name, version string
	scheme        model.Scheme
	// plugin is the name of the provider plugin.
	plugin string
}

func findRelease(in *input.Input) (*release, error) {
	if in.Single {
		return nil, input.ErrOtherFormat
	}
	r := &release{set: in.Set, root: ".", scheme: model.PEP440}
	roots := packageRoots(in.Set, "_utilities.py")
	obsolete := len(roots) == 0
	if obsolete {
		roots = slices.DeleteFunc(packageRoots(in.Set, "utilities.py"), func(root string) bool {
			return in.Lookup(path.Join(root, "tables.py")) == nil
		})
	}
	if len(roots) > 1 {
		return nil, fmt.Errorf("holds several Pulumi SDKs (%s): name the folder of one", strings.Join(roots, ", "))
	}
	if len(roots) == 0 {
		return nil, r.notAnSDK()
	}
	r.root, r.pkg = roots[0], path.Base(roots[0])
	if r.root == "." {
		r.pkg = in.Folder
	}
	if err := r.readPackaging(); err != nil {
		return nil, err
	}
	if obsolete {
		return nil, r.tooOld()
	}
	return r, nil
}

// packageRoots returns the shallowest folders that hold Pulumi's file of this name.
func packageRoots(set *files.Set, utilities string) []string {
	var roots []string
	shallowest := 0
	for _, f := range set.Files {
		if !strings.HasSuffix(f.Path, utilities) || path.Base(f.Path) != utilities {
			continue
		}
		depth := strings.Count(f.Path, "/")
		if len(roots) > 0 && depth > shallowest || !belongsToPulumi(set, f) {
			continue
		}
		if depth < shallowest {
			roots = nil
		}
		roots, shallowest = append(roots, path.Dir(f.Path)), depth
	}
	return roots
}

// belongsToPulumi reports whether a utilities file is that of a Pulumi SDK, and not a file of the same name in another
// project.
func belongsToPulumi(set *files.Set, utilities *files.File) bool {
	dir := path.Dir(utilities.Path)
	if set.Lookup(path.Join(dir, "pulumi-plugin.json")) != nil || strings.HasPrefix(path.Base(dir), "pulumi_") {
		return true
	}
	for _, f := range []*files.File{utilities, set.Lookup(path.Join(dir, "provider.py"))} {
		if f == nil {
			continue
		}
		// A file that cannot be read is claimed, so that reading it again reports why.
		if data, err := f.Read(nil); err != nil || bytes.Contains(data, []byte("pulumi")) {
			return true
		}
	}
	return false
}

// notAnSDK returns the error for an input without an SDK. A Python distribution is "no API model", since no other
// reader could want it. Anything else is left to the other readers.
func (r *release) notAnSDK() error {
	for _, f := range r.set.Files {
		if strings.Count(f.Path, "/") == 1 && (strings.HasSuffix(f.Path, ".dist-info/METADATA") || path.Base(f.Path) == "PKG-INFO") &&
			!strings.HasSuffix(f.Path, ".egg-info/PKG-INFO") {
			if err := r.readMetadata(f); err != nil {
				return err
			}
			return input.NoAPI("%s is not a Pulumi provider SDK: no package in it has a _utilities.py", r.title())
		}
	}
	return input.ErrOtherFormat
}

func (r *release) tooOld() error {
	return fmt.Errorf("%s is too old to read: SDKs generated before August 2020 do not state their types; "+
		"use a later release, or its Pulumi schema", r.title())
}

func (r *release) title() string {
	return strings.TrimSpace(cmp.Or(r.name, r.pkg, "this package") + " " + r.version)
}

// relative returns a file's path below the package.
func (r *release) relative(f *files.File) string {
	return strings.TrimPrefix(f.Path, r.root+"/")
}

// readPackaging takes the name and version from the distribution's metadata or, in a source tree, the plugin's.
func (r *release) readPackaging() error {
	if f := r.metadataFile(); f != nil {
		if err := r.readMetadata(f); err != nil {
			return err
		}
	}
	f := r.set.Lookup(path.Join(r.root, "pulumi-plugin.json"))
	if f == nil {
		return nil
	}
	data, err := readText(f)
	if err != nil {
		return err
	}
	type identity struct{ Name, Version string }
	var plugin struct {
		identity
		// Parameterization is the package that a generic plugin serves.
		Parameterization identity
	}
	if err := json.Unmarshal(data, &plugin); err != nil {
		return fmt.Errorf("%s: %w", f.Display, err)
	}
	id := cmp.Or(plugin.Parameterization, plugin.identity)
	r.plugin = id.Name
	if r.version == "" && !pulumi.IsPlaceholderVersion(id.Version) {
		r.version, r.scheme = id.Version, model.SemVer
	}
	return nil
}

// metadataFile finds the metadata of a wheel, an sdist or an installed package, which lies beside the package.
func (r *release) metadataFile() *files.File {
	parent := path.Dir(r.root)
	if f := r.set.Lookup(path.Join(parent, "PKG-INFO")); f != nil {
		return f
	}
	var candidates []*files.File
	if r.root == "." {
		candidates = append(r.set.Beside("*.dist-info/METADATA"), r.set.Beside("*.egg-info/PKG-INFO")...)
	} else {
		for _, f := range r.set.Under(parent) {
			if strings.HasSuffix(f.Path, ".dist-info/METADATA") && path.Dir(path.Dir(f.Path)) == parent {
				candidates = append(candidates, f)
			}
		}
		if len(candidates) == 1 {
			return candidates[0]
		}
	}
	candidates = slices.DeleteFunc(candidates, func(f *files.File) bool {
		stem := path.Base(path.Dir(f.Path))
		name, _, _ := strings.Cut(strings.TrimSuffix(stem, path.Ext(stem)), "-")
		return normalName(name) != normalName(r.pkg)
	})
	// If an older version left its metadata behind, we cannot tell which of the two is installed.
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

func (r *release) readMetadata(f *files.File) error {
	data, err := readText(f)
	if err != nil {
		return err
	}
	for line := range bytes.Lines(data) {
		key, value, _ := strings.Cut(strings.TrimRight(string(line), "\r\n"), ":")
		switch strings.ToLower(key) {
		case "":
			return nil // The description follows.
		case "name":
			r.name = normalName(strings.TrimSpace(value))
		case "version":
			r.version = strings.TrimSpace(value)
		}
	}
	return nil
}

func readText(f *files.File) ([]byte, error) {
	data, err := f.Read(nil)
	if err != nil {
		return nil, err
	}
	if data, err = textenc.Decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Display, err)
	}
	return data, nil
}

// normalName spells a distribution's name as package indexes do. Build tools differ in what they write.
func normalName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", "-"), ".", "-"))
}

// describe returns the API with all but its contents.
func (r *release) describe(modules []*module) *model.API {
	product, pkg := r.plugin, r.pkg
	for _, m := range modules {
		product = cmp.Or(m.product, product)
		if r.root == "." {
			// The folder may be a copy under any name.
			pkg = cmp.Or(m.registry.pkg, pkg)
		}
	}
	if pkg == "" && product != "" {
		pkg = "pulumi_" + strings.ReplaceAll(product, "-", "_")
	}
	return &model.API{
		Name: cmp.Or(r.name, normalName(pkg)), Product: product, Import: pkg, Version: r.version, Scheme: r.scheme,
		Format: "pulumi-python",
	}
}
