package policy

import (
	"fmt"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Docs is the choice of docstring edits that a report lists.
type Docs string

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Docs) UnmarshalText(text []byte) error {
	switch *d = Docs(text); *d {
	case "notable", "all", "none":
		return nil
	}
	return fmt.Errorf("unknown choice of docstring edits %q: use notable, all or none", text)
}

// MinImpact is the least certain impact that can fail the gate.
type MinImpact diff.Impact

// UnmarshalText implements [encoding.TextUnmarshaler].
func (m *MinImpact) UnmarshalText(text []byte) error {
	switch *m = MinImpact(text); diff.Impact(*m) {
	case diff.Used, diff.Maybe:
		return nil
	}
	return fmt.Errorf("unknown impact %q: use used or maybe", text)
}

// Render says whether helm renders charts with the user's values.
type Render string

// The choices of rendering.
const (
	RenderAuto   Render = "auto"
	RenderAlways Render = "always"
	RenderNever  Render = "never"
)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (r *Render) UnmarshalText(text []byte) error {
	switch *r = Render(text); *r {
	case RenderAuto, RenderAlways, RenderNever:
		return nil
	}
	return fmt.Errorf("unknown choice of rendering %q: use auto, always or never", text)
}

// KubeVersion is the version of the user's cluster, such as "1.30" or "v1.30.2-gke.1".
type KubeVersion string

var kubeVersionForm = lazyregexp.New(`^v?\d{1,9}\.\d{1,9}(\.\d{1,9}([-+][0-9A-Za-z.+-]+)?)?$`)

// UnmarshalText implements [encoding.TextUnmarshaler].
func (v *KubeVersion) UnmarshalText(text []byte) error {
	if *v = KubeVersion(text); !kubeVersionForm().Match(text) {
		return fmt.Errorf("%q is not a version of Kubernetes: write it as 1.32 or 1.32.4", text)
	}
	return nil
}
