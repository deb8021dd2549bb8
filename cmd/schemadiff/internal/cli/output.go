package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/cmd/schemadiff/internal/changelog"
	"github.com/schemadiff/schemadiff/internal/atomicfile"
	"github.com/schemadiff/schemadiff/internal/userfile"
	"github.com/schemadiff/schemadiff/report"
)

// stdoutPath stands for standard output wherever a file is named.
const stdoutPath = "-"

// destination is one thing that a run writes.
type destination struct {
	path   string
	format report.Format
	// render, if set, takes the place of format.
	render renderer
}

type renderer func(io.Writer, *report.Document, report.Options) error

// output writes the reports of a run.
type output struct {
	// destinations starts with the main report.
	destinations []destination
	options      report.Options
	stdout       io.Writer
}

// openOutput works out what goes where. No destination may be another, or one of the inputs.
func (o *options) openOutput(cmd *cobra.Command, docs report.Docs, inputs []string) (*output, error) {
	if o.maxBytes < 0 {
		return nil, usageErrorf("--max-bytes cannot be negative")
	}
	main := destination{path: o.output, format: o.format}
	if main.path == "" {
		main.path = stdoutPath
	}
	out := &output{
		destinations: append([]destination{main}, o.reports...),
		options:      report.Options{Docs: docs, MaxBytes: o.maxBytes, Embedded: o.embed, ToolVersion: cmd.Root().Version},
		stdout:       cmd.OutOrStdout(),
	}
	if o.template != "" {
		if cmd.Flags().Changed("format") {
			return nil, usageErrorf("--template takes the place of --format: use --report for another format beside it")
		}
		template, err := readTemplate(o.template)
		if err != nil {
			return nil, err
		}
		out.destinations[0].render = template.Write
	}
	if o.changelog != "" {
		out.destinations = append(out.destinations, destination{path: o.changelog, render: updatedChangelog(o.changelog)})
	}
	for i, d := range out.destinations {
		if slices.ContainsFunc(out.destinations[:i], func(e destination) bool { return samePath(d.path, e.path) }) {
			return nil, usageErrorf("two reports would be written to %s", describePath(d.path))
		}
		if d.path != stdoutPath && slices.ContainsFunc(inputs, func(in string) bool { return samePath(d.path, in) }) {
			return nil, usageErrorf("a report would overwrite the input %s", d.path)
		}
	}
	return out, nil
}

func readTemplate(path string) (*report.Template, error) {
	data, err := userfile.ReadText(path)
	if err != nil {
		return nil, err
	}
	return report.ParseTemplate(path, string(data))
}

// updatedChangelog renders the changelog at path with the document's sections in it.
func updatedChangelog(path string) renderer {
	return func(w io.Writer, doc *report.Document, opts report.Options) error {
		file, err := userfile.Read(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if file, err = changelog.Update(file, doc, opts); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		_, err = w.Write(file)
		return err
	}
}

func describePath(path string) string {
	if path == stdoutPath {
		return "standard output"
	}
	return path
}

// samePath reports whether writing one path would replace the other. Devices such as /dev/null can be shared.
func samePath(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	absA, errA := filepath.Abs(a)
	absB, errB := filepath.Abs(b)
	return errA == nil && errB == nil && absA == absB
}

// write has every file's report complete on the disk before it replaces the first, so that one report that cannot be
// made leaves every file as it was. Standard output comes last, as its reader may keep us waiting.
func (out *output) write(ctx context.Context, doc *report.Document) error {
	var commits []func() error
	var toStdout func(io.Writer) error
	for _, d := range out.destinations {
		write := func(w io.Writer) error { return out.render(w, d, doc) }
		if d.path != stdoutPath && atomicfile.Replaceable(d.path) {
			staged, err := atomicfile.Stage(d.path, write)
			if err != nil {
				return err
			}
			defer staged.Discard()
			commits = append(commits, staged.Commit)
			continue
		}
		// What has gone down a pipe cannot be taken back, and a template may fail halfway.
		if d.render != nil {
			var whole bytes.Buffer
			if err := write(&whole); err != nil {
				return err
			}
			write = func(w io.Writer) error {
				_, err := whole.WriteTo(w)
				return err
			}
		}
		if d.path == stdoutPath {
			toStdout = write
		} else {
			commits = append(commits, func() error { return atomicfile.Write(d.path, write) })
		}
	}
	for _, commit := range commits {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := commit(); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(out.destinations, func(d destination) bool { return d.format == report.GitHub }) {
		if err := appendStepSummary(doc, out.options); err != nil {
			return fmt.Errorf("cannot write the step summary: %w", err)
		}
	}
	if toStdout == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return stdoutError(toStdout(out.stdout))
}

func (out *output) render(w io.Writer, d destination, doc *report.Document) error {
	opts := out.options
	if d.render != nil {
		return d.render(w, doc, opts)
	}
	if d.path == stdoutPath && d.format == report.Text {
		opts.Color, opts.Width = terminalStyle(out.stdout)
	}
	return report.Write(w, d.format, doc, opts)
}

func writeStdout(stdout io.Writer, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	_, err := stdout.Write(data)
	return stdoutError(err)
}

// stdoutError ignores a reader that has gone: it has what it wanted, and the exit code still gives the verdict.
func stdoutError(err error) error {
	if err == nil || isClosedPipe(err) {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write to standard output: %w", err)
}

// appendStepSummary adds the Markdown report to the summary of a GitHub Actions step, if we run in one.
func appendStepSummary(doc *report.Document, opts report.Options) error {
	// GitHub rejects a larger summary whole.
	const summaryLimit, leastUseful = 1 << 20, 4 << 10
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	var summary bytes.Buffer
	if info.Size() > 0 {
		summary.WriteByte('\n')
	}
	if opts.MaxBytes = summaryLimit - int(info.Size()) - summary.Len(); opts.MaxBytes < leastUseful {
		return nil
	}
	if err := report.Write(&summary, report.Markdown, doc, opts); err != nil {
		return err
	}
	if _, err := summary.WriteTo(f); err != nil {
		_ = os.Truncate(path, info.Size()) // Take back the part that was written, if that can be done.
		return err
	}
	return f.Close()
}
