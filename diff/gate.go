package diff

import (
	"fmt"
	"slices"

	"github.com/schemadiff/schemadiff/model"
)

// FailOn says what fails a gate.
type FailOn string

// The thresholds of a gate.
const (
	FailOnBreaking FailOn = "breaking"
	// FailOnWarning fails on warnings and on breaking changes.
	FailOnWarning FailOn = "warning"
	// FailOnAny fails on any change, docstrings included.
	FailOnAny FailOn = "any"
	// FailOnSemver fails on the changes that call for a greater step than the version number takes.
	FailOnSemver FailOn = "semver"
	FailOnNever  FailOn = "never"
)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (f *FailOn) UnmarshalText(text []byte) error {
	if err := FailOn(text).check(); err != nil {
		return err
	}
	*f = FailOn(text)
	return nil
}

func (f FailOn) check() error {
	if !slices.Contains([]FailOn{FailOnBreaking, FailOnWarning, FailOnAny, FailOnSemver, FailOnNever}, f) {
		return fmt.Errorf("unknown threshold %q: use breaking, warning, any, semver or never", f)
	}
	return nil
}

// Gate selects the changes that fail a run. It detects nothing itself.
type Gate struct {
	FailOn FailOn `json:"failOn"`
	// MinStability is the least stable API whose changes can fail the gate.
	MinStability model.Stability `json:"minStability"`
	// MinImpact is [Used] if the changes that only may touch a user's code cannot fail the gate. Otherwise they can.
	MinImpact Impact `json:"minImpact,omitempty"`
}

// Verdict is what a gate made of a result.
type Verdict struct {
	Gate
	Passed bool `json:"passed"`
	// Failing lists the IDs of the changes that fail the gate.
	Failing []string `json:"failing,omitempty"`
	// AlphaOnly says that the gate failed, and only on alpha APIs.
	AlphaOnly bool `json:"alphaOnly,omitempty"`
}

// Judge sets r.Gate. Changes that are accepted or unused never fail. It is an error if g.FailOn is empty or
// unknown, or is [FailOnSemver] where the two versions give no step to hold the changes against.
func (r *Result) Judge(g Gate) error {
	if err := g.FailOn.check(); err != nil {
		return err
	}
	if g.FailOn == FailOnSemver && r.Versioning.OK == nil {
		return fmt.Errorf("cannot judge the version number: %s", r.whyNoStep())
	}
	v := &Verdict{Gate: g, AlphaOnly: true}
	for i := range r.Changes {
		c := &r.Changes[i]
		if c.Accepted != nil || c.Impact == Unused || c.Impact == Maybe && g.MinImpact == Used {
			continue
		}
		if stability, fails := r.failsAt(g, c); fails {
			v.Failing = append(v.Failing, c.ID)
			v.AlphaOnly = v.AlphaOnly && stability == model.Alpha
		}
	}
	v.Passed = len(v.Failing) == 0
	v.AlphaOnly = v.AlphaOnly && !v.Passed
	r.Gate = v
	return nil
}

// failsAt returns the greatest stability among the members of c that fail the gate.
func (r *Result) failsAt(g Gate, c *Change) (most model.Stability, fails bool) {
	for level, stability := range c.severities() {
		if stability >= g.MinStability && r.exceeds(g.FailOn, level, stability) {
			most, fails = max(most, stability), true
		}
	}
	return most, fails
}

func (r *Result) exceeds(threshold FailOn, level Level, stability model.Stability) bool {
	switch threshold {
	case FailOnBreaking:
		return level >= Breaking
	case FailOnWarning:
		return level >= Warning
	case FailOnAny:
		return true
	case FailOnSemver:
		return r.stepFor(level, stability).rank() > r.Versioning.Declared.rank()
	default:
		return false
	}
}

func (r *Result) whyNoStep() string {
	switch r.Versioning.Declared {
	case Prerelease:
		return fmt.Sprintf("%s and %s are steps within one version", r.Old.Version, r.New.Version)
	case Downgrade:
		return fmt.Sprintf("%s is older than %s", r.New.Version, r.Old.Version)
	default:
		return "the releases state no versions that can be ordered"
	}
}
