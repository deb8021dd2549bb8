package fix

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// loaderCall matches the resources of pulumi-kubernetes that make a resource of each manifest that they are given.
var loaderCall = lazyregexp.New(`\b(New)?Config(File|Group)\(|:Config(File|Group)\b|kustomize\S*Directory\b`)

// checkLoaders refuses to move a custom object that Pulumi may load. Its apiVersion is then part of a resource's type, and
// only Kubernetes' own kinds have aliases.
func (r *round) checkLoaders(k *model.Kind, m manifest) error {
	if k.Category != model.CustomResource {
		return nil
	}
	if r.loaders == nil {
		r.loaders = slices.DeleteFunc(append([]*file{}, r.mentioning("ConfigFile", "ConfigGroup", "Directory")...), func(f *file) bool {
			return !strings.Contains(f.Text, "kubernetes") || !loaderCall().MatchString(f.Text)
		})
	}
	for _, loader := range r.loaders {
		if r.mayLoad(loader, m.file) {
			return fmt.Errorf("%s may give it to Pulumi, which would then replace the object", english.Code(loader.name))
		}
	}
	return nil
}

// mayLoad reports whether a program may get at the manifests in a file. It may compute the path of any below its folder.
func (r *round) mayLoad(loader, f *file) bool {
	if f.program != nil {
		return r.mayShareValues(loader, f)
	}
	folder := path.Dir(loader.name)
	return folder == "." || strings.HasPrefix(f.name, folder+"/") ||
		strings.Contains(loader.Text, path.Base(f.name)) || strings.Contains(loader.Text, "/"+path.Base(path.Dir(f.name)))
}
