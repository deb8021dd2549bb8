package gate

import (
	"cmp"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// PolicyFile is the name under which a project's policy is found.
const PolicyFile = policy.FileName

// Policy says which changes count for a project. Its fields are the keys of a policy file that a flag can replace. A
// policy from [LoadPolicy] also carries the rest of its file: levels, accepted changes and the packages of a bump.
type Policy struct {
	// Path is the policy's file, to which [Options.Accept] adds. The default is [PolicyFile].
	Path string

	// FailOn is the threshold of the gate. The default is [diff.FailOnBreaking].
	FailOn diff.FailOn
	// MinStability is the least stable API whose changes can fail the gate.
	MinStability model.Stability
	// Include keeps only the changes that touch a subject matching one of its globs. Exclude leaves subjects out.
	Include, Exclude []string
	// Uses are the files and folders of the project's own code. With any, only what that code touches fails the gate.
	Uses []string
	// UsesExclude are globs for the files that are left out of Uses.
	UsesExclude []string
	// MinImpact is the least certain impact that can fail the gate: [diff.Used], or [diff.Maybe], the default.
	MinImpact diff.Impact
	// Strict makes the outcome [Incomplete] if anything that moved was not examined.
	Strict bool
	// Render says whether helm renders charts with the project's values. The default is [RenderAuto].
	Render Render
	// KubeVersion is the version of the project's cluster, such as "1.32". It may be empty.
	KubeVersion string
	// Docs is for [report.Options]. It has no bearing on the verdict.
	Docs report.Docs

	file policy.Policy
}

// Render says whether helm renders charts.
type Render string

// The choices of rendering.
const (
	// RenderAuto renders if helm is on the PATH.
	RenderAuto Render = "auto"
	// RenderAlways makes it an error if helm is not.
	RenderAlways Render = "always"
	RenderNever  Render = "never"
)

// FindPolicy reads the policy of the working folder: the nearest file up to the root of the repository. Where there is
// none, it returns the default policy, with the path at which one belongs.
func FindPolicy() (Policy, error) { return loadPolicy(policy.Find(), false) }

// LoadPolicy reads a policy file. If there is none at path, the error matches [io/fs.ErrNotExist].
func LoadPolicy(path string) (Policy, error) { return loadPolicy(path, true) }

func loadPolicy(path string, required bool) (Policy, error) {
	p, err := policy.Load(path, required)
	if err != nil {
		return Policy{}, err
	}
	return Policy{
		Path:         p.Path,
		FailOn:       p.FailOn,
		MinStability: p.MinStability,
		Include:      p.Include,
		Exclude:      p.Exclude,
		Uses:         p.Uses,
		UsesExclude:  p.UsesExclude,
		MinImpact:    diff.Impact(p.MinImpact),
		Strict:       p.Strict,
		Render:       Render(p.Render),
		KubeVersion:  string(p.KubeVersion),
		Docs:         report.Docs(p.Docs),
		file:         *p,
	}, nil
}

// effective returns the file's policy with the exported fields, and their defaults, in place of its keys.
func (p Policy) effective() (*policy.Policy, error) {
	if p.MinStability > model.Stable {
		return nil, usageError("the minimum stability must be alpha, beta or stable")
	}
	e := p.file
	e.Path = cmp.Or(p.Path, PolicyFile)
	e.MinStability, e.Strict = p.MinStability, p.Strict
	e.Include, e.Exclude, e.Uses, e.UsesExclude = p.Include, p.Exclude, p.Uses, p.UsesExclude
	err := cmp.Or(
		e.FailOn.UnmarshalText([]byte(cmp.Or(p.FailOn, diff.FailOnBreaking))),
		e.MinImpact.UnmarshalText([]byte(cmp.Or(p.MinImpact, diff.Maybe))),
		e.Render.UnmarshalText([]byte(cmp.Or(p.Render, RenderAuto))),
	)
	if e.KubeVersion = ""; err == nil && p.KubeVersion != "" {
		err = e.KubeVersion.UnmarshalText([]byte(p.KubeVersion))
	}
	if err != nil {
		return nil, usageError(err.Error())
	}
	return &e, nil
}

// FindRule returns the rule that a policy or a user names. The error for an unknown ID suggests the nearest.
func FindRule(id string) (diff.Rule, error) { return policy.FindRule(id) }
