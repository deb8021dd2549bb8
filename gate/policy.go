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
	// Docs is for [report.Options]. It has no bearing on the verdict.
	Docs report.Docs

	file policy.Policy
}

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
		Docs:         report.Docs(p.Docs),
		file:         *p,
	}, nil
}

// effective returns the file's policy with the exported fields, and their defaults, in place of its keys.
func (p Policy) effective() *policy.Policy {
	e := p.file
	e.Path = cmp.Or(p.Path, PolicyFile)
	e.FailOn = cmp.Or(p.FailOn, diff.FailOnBreaking)
	e.MinStability = p.MinStability
	e.Include, e.Exclude, e.Uses = p.Include, p.Exclude, p.Uses
	return &e
}

// FindRule returns the rule that a policy or a user names. The error for an unknown ID suggests the nearest.
func FindRule(id string) (diff.Rule, error) { return policy.FindRule(id) }
