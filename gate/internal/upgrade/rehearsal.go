package upgrade

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/render"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/kubeversion"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// rehearsal renders the upgrade of one release.
type rehearsal struct {
	*judge
	*trial
	old, new *side
	// breakdown is the error of the first run that went past a limit. Helm is not run again after it.
	breakdown atomic.Pointer[error]
}

// side is one of the two charts, with the values that it is rendered with.
type side struct {
	render func(*tree.Value) (*render.Output, error)
	values *tree.Value
	output *render.Output
	// noise takes a second render, which is made only once two outputs differ.
	noise func() render.Noise
}

func (j *judge) newRehearsal(ctx context.Context, t *trial, before, after *render.Chart) *rehearsal {
	target := render.Target{Name: t.Name, Namespace: t.Namespace, KubeVersion: j.opts.KubeVersion, APIVersions: j.apiVersions()}
	r := &rehearsal{judge: j, trial: t}
	newSide := func(chart *render.Chart, values *tree.Value) *side {
		s := &side{values: values}
		s.render = func(values *tree.Value) (*render.Output, error) {
			j.slots <- struct{}{}
			defer func() { <-j.slots }()
			if err := r.breakdown.Load(); err != nil {
				return nil, *err
			}
			output, err := chart.Render(ctx, target, values.JSON())
			if errors.Is(err, render.ErrLimit) {
				r.breakdown.CompareAndSwap(nil, &err)
			}
			return output, err
		}
		s.noise = sync.OnceValue(func() render.Noise {
			again, err := s.render(s.values)
			if err != nil {
				return nil
			}
			return render.NoiseBetween(s.output, again)
		})
		return s
	}
	r.old, r.new = newSide(before, t.oldValues), newSide(after, t.Values)
	return r
}

var builtInPreview = lazyregexp.New(`^([a-z]+|[a-z.]+\.k8s\.io)/v\d+(alpha|beta)`)

// apiVersions returns those that the cluster is taken to have: all that the charts look for, so that no object stays
// hidden, but for those that Kubernetes has long dropped and those that would make it OpenShift.
func (j *judge) apiVersions() []string {
	all := slices.Concat(j.before.Chart.APIVersions, j.after.Chart.APIVersions)
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(version string) bool {
		return builtInPreview().MatchString(version) || strings.Contains(version, "openshift.io") || strings.ContainsAny(version, "\",\n\x00")
	})
}

func (r *rehearsal) run() {
	if cluster := r.opts.KubeVersion; cluster != "" && !kubeversion.Accepts(r.after.Chart.KubeVersion, cluster) &&
		kubeversion.Accepts(r.before.Chart.KubeVersion, cluster) {
		// The comparison of the two ranges has said that helm refuses it.
		return
	}
	r.renderBoth()
	if err := r.breakdown.Load(); err != nil {
		r.gap = "Rendering was given up, so some values were only held against what the templates name: " + r.quote(*err) + "."
	}
}

func (r *rehearsal) renderBoth() {
	var errOld, errNew error
	var wg sync.WaitGroup
	wg.Go(func() { r.old.output, errOld = r.old.render(r.old.values) })
	r.new.output, errNew = r.new.render(r.new.values)
	wg.Wait()

	refused, isRefusal := errors.AsType[*render.Refusal](errNew)
	switch {
	case errOld != nil:
		r.gap = "The old chart does not render with these values, so they were only held against what the templates name: " + r.quote(errOld) + "."
		return
	case errNew != nil && !isRefusal:
		r.gap = "The new chart could not be rendered: " + r.quote(errNew) + "."
		return
	case errNew != nil && strings.Contains(refused.Message, "requires kubeVersion"):
		r.gap = "The new chart refuses the version of Kubernetes that helm assumes. Give the cluster's with `--kube-version`."
		return
	case errNew != nil:
		if r.explainFailure(refused); r.new.output != nil {
			r.probe()
		}
		return
	}
	r.rendered = true
	r.findConflicts()
	r.findDeleted()
	r.probe()
}

var ornament = lazyregexp.New(`[#=*-]{4,}`)

// quote words an error of helm's. Of a long one it keeps both ends, since the cause comes last.
func (t *trial) quote(err error) string {
	const head, tail = 150, 350
	text := []rune(strings.Join(strings.Fields(ornament().ReplaceAllString(t.secrets.censor(err.Error()), " ")), " "))
	if len(text) > head+tail {
		text = slices.Concat(text[:head], []rune(" … "), text[len(text)-tail:])
	}
	return english.CodeUpTo(string(text), len(text))
}

// lineOf returns where a value is written, or else where its release is.
func (t *trial) lineOf(g given) model.Location {
	if len(g.path) == 0 {
		return t.At
	}
	return cmp.Or(g.At, t.At)
}

// impactOf says how sure it is that a value breaks the release. It is not if we had to do without some of its values.
func (t *trial) impactOf(g given) diff.Impact {
	if g.Unknown || g.Conditional || len(t.Unread) > 0 && t.Values.Get(g.path...) == nil {
		return diff.Maybe
	}
	return diff.Used
}

func (t *trial) blame(g given) string {
	if len(g.path) == 0 || !g.path.inList() && t.Values.Get(g.path...) == nil {
		return "This release cannot be upgraded with the values that it has."
	}
	return "Sets " + g.path.code() + ". The release cannot be upgraded with it as it is."
}
