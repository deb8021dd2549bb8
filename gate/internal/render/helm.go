// Package render runs the user's helm on a chart, and compares the objects that come out.
package render

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schemadiff/schemadiff/model"
)

// Installed reports whether helm is on the PATH.
func Installed() bool {
	_, err := exec.LookPath("helm")
	return err == nil
}

// timeout bounds one run of helm, and mostOutput what it may print. The largest real charts take a second, and print a
// few megabytes.
const (
	timeout    = time.Minute
	mostOutput = 128 << 20
)

// ErrLimit is in the error of a run that took too long or printed too much.
var ErrLimit = errors.New("helm was stopped")

// Chart is a chart in a folder of its own, ready to be rendered any number of times, from any number of goroutines.
type Chart struct {
	root string
	// The limits of one run. Tests lower them.
	timeout    time.Duration
	mostOutput int
}

// Unpack writes a chart to a new temporary folder, which [Chart.Remove] removes.
func Unpack(chart *model.Chart) (*Chart, error) {
	root, err := os.MkdirTemp("", "schemadiff-")
	if err != nil {
		return nil, err
	}
	c := &Chart{root, timeout, mostOutput}
	if c.root, err = filepath.Abs(root); err == nil {
		err = c.write(chart.Files)
	}
	if err != nil {
		os.RemoveAll(root)
		return nil, err
	}
	return c, nil
}

func (c *Chart) write(files map[string][]byte) error {
	folder, err := os.OpenRoot(c.root)
	if err != nil {
		return err
	}
	defer folder.Close()
	for name, content := range files {
		name = filepath.Join("chart", filepath.FromSlash(name))
		if err := folder.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := folder.WriteFile(name, content, 0o600); err != nil {
			return err
		}
	}
	return folder.Mkdir("empty", 0o700)
}

// Remove removes the chart's folder.
func (c *Chart) Remove() { os.RemoveAll(c.root) }

// Target is where a chart is rendered for. Helm has a default for whatever is empty.
type Target struct {
	Name, Namespace, KubeVersion string
	APIVersions                  []string
}

// Refusal is helm's own account of why a chart does not render. It may quote the values.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// Render renders the chart with values, given as JSON. They reach helm on its standard input, and never touch the disk.
func (c *Chart) Render(ctx context.Context, target Target, values []byte) (*Output, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.timeout, fmt.Errorf("%w after %v", ErrLimit, c.timeout))
	defer cancel()
	namespace := cmp.Or(target.Namespace, "default")
	// With the schema, helm would download whatever it refers to.
	args := []string{"template", "--skip-schema-validation", "--skip-tests", "--values=-", "--namespace=" + namespace}
	if target.KubeVersion != "" {
		args = append(args, "--kube-version="+target.KubeVersion)
	}
	for _, version := range target.APIVersions {
		args = append(args, "--api-versions="+version)
	}
	cmd := exec.CommandContext(ctx, "helm", append(args, "--", cmp.Or(target.Name, "release-name"), filepath.Join(c.root, "chart"))...)
	cmd.Dir = filepath.Join(c.root, "empty")
	cmd.Env = environment(cmd.Dir)
	cmd.WaitDelay = time.Second // A killed wrapper script's child may hold the pipes open.
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(values), &bounded{&stdout, c.mostOutput, cancel}, &bounded{&stderr, c.mostOutput, cancel}

	err := cmd.Run()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch message, refused := refusal(stderr.String()); {
	case stdout.Len() > c.mostOutput || stderr.Len() > c.mostOutput:
		return nil, fmt.Errorf("%w after it printed %d MiB", ErrLimit, c.mostOutput>>20)
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case exited && refused:
		return nil, &Refusal{strings.ReplaceAll(message, c.root+string(filepath.Separator), "")}
	case err != nil:
		return nil, fmt.Errorf("helm failed: %w", err)
	}
	return parse(stdout.Bytes(), namespace)
}

// environment leaves helm no cluster, no plugins, no repositories and none of the user's settings.
func environment(empty string) []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "HELM_") || strings.HasPrefix(variable, "KUBE")
	})
	for _, name := range []string{"HELM_PLUGINS", "HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME"} {
		env = append(env, name+"="+empty)
	}
	return append(env, "HELM_NO_PLUGINS=1", "NO_COLOR=1", "KUBECONFIG="+filepath.Join(empty, "none"))
}

// refusal finds the error among helm's warnings and hints.
func refusal(stderr string) (message string, ok bool) {
	_, message, ok = strings.Cut("\n"+stderr, "\nError: ")
	message, _, _ = strings.Cut(message, "\nUse --debug flag")
	return strings.TrimSpace(message), ok
}

// bounded is a buffer that stops helm once it has printed too much.
type bounded struct {
	buffer *bytes.Buffer
	most   int
	stop   func()
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.buffer.Len() > b.most {
		b.stop()
		return 0, io.ErrShortWrite
	}
	return b.buffer.Write(p)
}
