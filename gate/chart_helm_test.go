//go:build realdata

package gate_test

import (
	"os/exec"
	"testing"

	"github.com/schemadiff/schemadiff/gate"
)

func TestChartsWithHelm(t *testing.T) {
	if _, err := exec.LookPath("helm"); err != nil {
		t.Fatal(err)
	}
	runCharts(t, "rendered", gate.Policy{Uses: []string{"values.yaml"}})
}
