package pysdk

import (
	"cmp"
	"path"
	"sync"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// distinctKinds returns each kind once. Where a stale file repeats a token, the file that its package imports counts.
func distinctKinds(modules []*module) []*kind {
	var (
		kinds []*kind
		at    = make(map[model.Name]int, len(modules))
	)
	imported := sync.OnceValue(func() map[string]bool {
		files := map[string]bool{}
		for _, m := range modules {
			for _, name := range m.imports {
				files[path.Join(m.folder, name+".py")] = true
			}
		}
		return files
	})
	for _, m := range modules {
		for _, k := range m.kinds {
			if i, repeated := at[k.Name]; !repeated {
				at[k.Name], kinds = len(kinds), append(kinds, k)
			} else if !k.Handwritten && imported()[path.Join(m.folder, m.file)] {
				kinds[i] = k
			}
		}
	}
	return kinds
}

// complete applies the facts that need a kind's types, or the table of wire names.
func (k *kind) complete(wireNames map[string]string) {
	if k.unwrapsResult && len(k.Output.Fields) == 1 {
		k.Output = k.Output.Fields[0].Type
	}
	outputs := map[string]*model.Field{}
	if k.unnamedInputs || len(k.secrets) > 0 {
		for _, f := range k.Output.Fields {
			outputs[f.Name], outputs[cmp.Or(f.Symbol, f.Name)] = f, f
		}
	}
	if k.unnamedInputs {
		for _, f := range k.Input.Fields {
			wireName := wireNames[f.Name]
			if output := outputs[f.Name]; output != nil {
				wireName = output.Name
			}
			if wireName != "" && wireName != f.Name {
				f.Name, f.Symbol = wireName, f.Name
			}
		}
	}
	for _, name := range k.secrets {
		if f := outputs[name]; f != nil {
			f.Flags |= model.Secret
		}
	}
	pulumi.MarkReplaces(&k.Kind, k.replaces)
}
