package fix

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// proposeForKind moves the uses of a removed or deprecated kind to its successor.
func (r *round) proposeForKind(old *model.Kind, findings []*finding) error {
	successor, obstacle := r.successorOf(findings[0])
	if obstacle != nil {
		decline(obstacle, findings...)
		return nil
	}
	differences, err := r.differences(old, successor)
	if err != nil {
		return err
	}
	var manifests []manifest
	var others []*finding
	var stuck *finding
	for _, f := range findings {
		switch m, ok := r.manifestAt(f, old); {
		case ok:
			manifests = append(manifests, m)
		case errors.Is(f.obstacle, errEncrypted), errors.Is(f.obstacle, edit.ErrOutside):
			stuck = f
		case f.obstacle != nil:
		case r.isInString(f, old):
			f.obstacle = layout.ErrLayout
		default:
			others = append(others, f)
		}
	}
	r.proposeAPIVersions(old, successor, manifests, differences, stuck)
	if len(others) == 0 {
		return nil
	}
	differences = slices.DeleteFunc(differences, func(d *finding) bool {
		return slices.ContainsFunc(manifests, func(m manifest) bool { return m.holds(d.use) })
	})
	if obstacle := checkAlias(old, successor); obstacle != nil {
		decline(obstacle, others...)
		return nil
	}
	table := r.renamesOf(old, successor)
	parts := r.renameIn(table)
	// Nothing says which resource of a program a difference belongs to. So it keeps all of them from being edited, unless
	// it lies in a file that stands alone.
	for _, d := range differences {
		affected := func(string) bool { return true }
		if r.standsAlone(d.use.File) {
			affected = func(name string) bool { return name == d.use.File }
		}
		others = slices.DeleteFunc(others, func(f *finding) bool {
			if affected(f.use.File) {
				f.obstacle = differs(successor, d)
			}
			return affected(f.use.File)
		})
		parts = slices.DeleteFunc(parts, func(p part) bool { return affected(p.file.name) })
	}
	if len(others) > 0 {
		decline(r.proposeRename(old, successor, others, parts), others...)
	}
	return nil
}

// standsAlone reports whether no other file can take a value from a file. Were it to, it would have to name the file or
// its folder in an import.
func (r *round) standsAlone(name string) bool {
	module := strings.TrimSuffix(path.Base(name), path.Ext(name))
	language := usage.LanguageOf(name)
	switch {
	case language == nil:
		return true
	case language.FolderFile == "":
		return false // The files of a folder share their names, as in Go.
	case module == language.FolderFile:
		module = path.Base(path.Dir(name))
	}
	return module != "." && !slices.ContainsFunc(r.mentioning(module), func(f *file) bool {
		return f.name != name && f.program != nil && f.program.Imports(module)
	})
}

// mayShareValues reports whether a value can get from one of two files to the other.
func (r *round) mayShareValues(a, b *file) bool {
	return a == b || !r.standsAlone(a.name) || !r.standsAlone(b.name)
}

// renamesOf returns the names of a kind, and of the classes of its arguments and results, with those of its successor.
func (r *round) renamesOf(old, successor *model.Kind) *renames {
	table := r.newRenames()
	table.addKind(old, successor)
	counterparts(old, successor, func(before, after *model.Type) {
		if before.Name != after.Name && before.Name != old.Name && !before.Name.IsZero() && !after.Name.IsZero() && !before.Shape.IsOpaque() {
			table.addType(before, after)
		}
	})
	return table
}

// proposeRename adds to the renames in programs all else that names a kind: a stated apiVersion, a token in YAML.
func (r *round) proposeRename(old, successor *model.Kind, findings []*finding, parts []part) error {
	if err := r.checkTokens(old, successor); err != nil {
		return err
	}
	for _, p := range parts {
		if edits := r.statedVersions(p.file, old, successor); len(edits) > 0 {
			parts = append(parts, part{file: p.file, edits: edits})
		}
	}
	for _, f := range findings {
		file, err := r.open(f.use.File)
		if err != nil {
			return err
		}
		if file.program == nil {
			e, err := renameToken(file, f.use.Line, old, successor)
			if err != nil {
				return err
			}
			parts = append(parts, part{file: file, edits: e})
		}
	}
	deprecated := map[*model.Field]bool{}
	counterparts(old, successor, func(before, after *model.Type) {
		for _, f := range before.Fields {
			if other := fieldNamed(after, f.Name); other != nil && f.Deprecated != nil {
				deprecated[other] = true
			}
		}
	})
	r.add(findings, parts...).deprecatedBefore = deprecated
	return nil
}

// renameIn returns a part for each program that a table may bear on.
func (r *round) renameIn(table *renames) (parts []part) {
	for _, f := range r.mentioning(table.words...) {
		if f.program != nil {
			parts = append(parts, part{file: f, renames: table})
		}
	}
	return parts
}

// statedVersions edits the apiVersion that a program gives to a Kubernetes resource, which its class implies anyway.
func (r *round) statedVersions(f *file, old, successor *model.Kind) (edits []edit.Edit) {
	for _, n := range f.Nodes {
		if use.Fold(n.Key) != "apiversion" || n.Text() != apiVersionOf(old) {
			continue
		}
		sinks, complete := f.program.Sinks(n, r.isExported)
		if !complete || len(sinks) != 1 || len(sinks[0].Keys) != 1 || !strings.Contains(sinks[0].Callee[len(sinks[0].Callee)-1], old.Name.Name) {
			continue
		}
		if e, err := f.replaceString(n, apiVersionOf(successor)); err == nil {
			edits = append(edits, e)
		}
	}
	return edits
}

// renameToken edits the type or function that a line of Pulumi YAML names, and keeps the token as short as it was.
func renameToken(f *file, line int, old, successor *model.Kind) ([]edit.Edit, error) {
	for _, n := range f.Nodes {
		if f.location(n).Line != line {
			continue
		}
		if token, ok := strings.CutPrefix(n.Key, "fn::"); ok && isTokenOf(token, old) {
			return []edit.Edit{{Start: n.KeyStart, End: n.KeyEnd, Text: strings.Replace(f.Text[n.KeyStart:n.KeyEnd], token, tokenLike(token, successor), 1)}}, nil
		}
		// A stack's export has types too, but there they stand in a list.
		isProgram := n.Key == "function" || n.Key == "type" && n.Parent.IsMember()
		if !isProgram || !isTokenOf(n.Text(), old) {
			continue
		}
		if n.Shared {
			return nil, layout.ErrShared
		}
		e, err := f.replaceString(n, tokenLike(n.Text(), successor))
		return []edit.Edit{e}, err
	}
	return nil, errNotFound
}

func isTokenOf(token string, k *model.Kind) bool {
	product, name := pulumi.ParseToken(token)
	return product != "" && use.Fold(name.String()) == use.Fold(k.Name.String())
}

// tokenLike returns the token of a kind, in the form of another: "aws:s3:Bucket" or "aws:s3/bucket:Bucket".
func tokenLike(token string, k *model.Kind) string {
	parts := strings.Split(token, ":")
	_, name := pulumi.ParseToken(token)
	switch {
	case len(parts) == 2 && k.Name.Group == "index":
		return parts[0] + ":" + k.Name.Name
	case len(parts) == 3 && parts[1] != name.Group && parts[1] != "":
		return parts[0] + ":" + k.Name.Group + "/" + lowerFirst(k.Name.Name) + ":" + k.Name.Name
	}
	return parts[0] + ":" + k.Name.String()
}
