package eval

import (
	"cmp"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// recognize notes an object that may be a Kubernetes manifest or install a chart, whatever it is passed to.
func (e *evaluator) recognize(o *object) *object {
	if !o.isCandidate && o.class == nil && (o.held("kind") != nil || o.held("chart") != nil) {
		o.isCandidate, e.candidates = true, append(e.candidates, o)
	}
	return o
}

// held returns the value of a key, which a struct in Go spells with a capital, or nil.
func (o *object) held(key string) value {
	x := o.slot(key)
	if x == nil && o.node.Is(syntax.Composite) {
		x = o.slot(pulumi.GoName(key))
	}
	if x != nil {
		return x.value
	}
	return nil
}

func (e *evaluator) exportDocuments(x *exporter, o *object) {
	if o.copied && !o.pinned {
		// It is only a part of the objects that it was copied into.
		return
	}
	if values := o.held("values"); values != nil && o.held("chart") != nil {
		chart, _ := stringOf(o.held("chart"))
		for alt := range alternatives(values) {
			if !isNull(alt.value) {
				out := x.value(alt.value, o.origin)
				e.set.Documents = append(e.set.Documents, use.Document{Role: use.PossibleValues, Kind: model.Name{Name: chart}, At: out.At, Value: out})
			}
		}
	}
	o = e.withOtherFields(o)
	kinds, versions := o.held("kind"), cmp.Or(o.held("apiVersion"), o.held("api_version"))
	if o.held("metadata") == nil && o.held("spec") == nil && o.others == nil {
		return
	}
	for kind := range alternatives(kinds) {
		for version := range alternatives(versions) {
			kindText, _ := stringOf(kind.value)
			versionText, _ := stringOf(version.value)
			if isNull(kind.value) || isNull(version.value) || kindText == "" && versionText == "" {
				continue
			}
			out := x.value(o, o.origin)
			e.set.Documents = append(e.set.Documents, use.Document{
				Role: use.Inputs, Kind: use.KubernetesKind(versionText, kindText), At: out.At, Value: out,
				Doubtful: kind.doubtful || version.doubtful || count(kinds) > 1 && count(versions) > 1,
			})
		}
	}
}
