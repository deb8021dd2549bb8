package registry

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/source/download"
)

// Workspace is a new folder for a client to run in. The current folder will not do: it is often someone's pull
// request, and clients load code and configuration from there.
type Workspace struct {
	// Dir is the client's current folder.
	Dir string
	// Temp is the client's temporary folder, so that a client that is killed leaves nothing behind.
	Temp string
}

func newWorkspace() (*Workspace, error) {
	root, err := os.MkdirTemp("", "schemadiff-")
	if err != nil {
		return nil, err
	}
	if absolute, err := filepath.Abs(root); err == nil {
		root = absolute
	}
	w := &Workspace{Dir: filepath.Join(root, "work"), Temp: filepath.Join(root, "temp")}
	if err := errors.Join(os.Mkdir(w.Dir, 0o700), os.Mkdir(w.Temp, 0o700)); err != nil {
		w.remove()
		return nil, err
	}
	return w, nil
}

func (w *Workspace) remove() { os.RemoveAll(filepath.Dir(w.Dir)) }

// Write puts a file in the workspace.
func (w *Workspace) Write(name, content string) error {
	return os.WriteFile(filepath.Join(w.Dir, name), []byte(content), 0o600)
}

// Downloaded returns the content of the one file in the workspace with this extension.
func (w *Workspace) Downloaded(extension string) ([]byte, error) {
	entries, err := os.ReadDir(w.Dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) != extension })
	if len(entries) != 1 {
		return nil, fmt.Errorf("the client reported success, but left %d %s files instead of one", len(entries), extension)
	}
	info, err := entries[0].Info()
	if err != nil {
		return nil, err
	}
	if err := limit.Download.Check(info.Size()); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(w.Dir, info.Name()))
}

// Client is a package manager on the user's PATH.
type Client struct {
	Program string
	// Unset names variables that the client must not see, and Set holds those to add, as "NAME=value".
	Unset, Set []string
	// AnswersOnStderr makes standard error a part of the output.
	AnswersOnStderr bool
	// Explain picks the lines that give the cause from the output of a failed run. If it is nil or picks none, the
	// end of standard error is shown.
	Explain func(line string) (cause string, ok bool)
}

// Installed reports whether the program is on the PATH. One that is found only through the current folder is not.
func (c Client) Installed() bool {
	_, err := exec.LookPath(c.Program)
	return err == nil
}

// Failure is a client's own account of why it failed, without credentials.
type Failure struct {
	program string
	cause   string
}

func (f *Failure) Error() string { return f.program + " failed: " + f.cause }

// Says reports whether err is a [Failure] whose cause holds the phrase.
// Case does not matter: Helm 3 writes "Could not locate", and Helm 4 "could not locate".
func Says(err error, phrase string) bool {
	failure, ok := errors.AsType[*Failure](err)
	return ok && strings.Contains(strings.ToLower(failure.cause), strings.ToLower(phrase))
}

// Run runs a client, with no shell and no standard input, and returns its standard output, even if it fails.
func (w *Workspace) Run(ctx context.Context, c Client, args ...string) (string, error) {
	if !c.Installed() {
		return "", fmt.Errorf("%s is not on the PATH; install it, or download the package and pass its path", c.Program)
	}
	ctx, cancel := download.WithDeadline(ctx)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.Program, args...)
	cmd.Dir = w.Dir
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.ContainsFunc(c.Unset, func(unset string) bool { return strings.EqualFold(name, unset) })
	})
	cmd.Env = slices.Concat(cmd.Env, []string{"NO_COLOR=1", "TMPDIR=" + w.Temp, "TMP=" + w.Temp, "TEMP=" + w.Temp}, c.Set)
	isolate(cmd)
	cmd.WaitDelay = time.Second // A killed wrapper script's child may hold the pipes open.
	var stdout, stderr bytes.Buffer
	answer := &stdout
	if c.AnswersOnStderr {
		answer = &stderr
	}
	cmd.Stdout, cmd.Stderr = answer, &stderr
	err := cmd.Run()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return answer.String(), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s: %w", c.Program, context.Cause(ctx))
	}
	cause := c.explain(stdout.String(), stderr.String())
	if cause == "" {
		cause = err.Error()
	}
	return stdout.String(), &Failure{program: c.Program, cause: cause}
}

func (c Client) explain(stdout, stderr string) string {
	const maxLines, maxLength = 5, 400
	var causes []string
	if c.Explain != nil {
		for line := range strings.Lines(stdout + "\n" + stderr) {
			if cause, ok := c.Explain(strings.TrimSpace(line)); ok && !slices.Contains(causes, cause) {
				causes = append(causes, cause)
			}
		}
		causes = causes[:min(len(causes), maxLines)]
	}
	if len(causes) == 0 {
		causes = strings.Split(strings.TrimSpace(stderr), "\n")
		causes = causes[max(0, len(causes)-maxLines):]
	}
	for i, cause := range causes {
		// Scrub first: a credential that is cut in half no longer looks like one.
		if causes[i] = download.Scrub(cause); len(causes[i]) > maxLength {
			causes[i] = strings.ToValidUTF8(causes[i][:maxLength], "") + "…"
		}
	}
	return strings.Join(strings.Fields(strings.Join(causes, " ")), " ")
}
