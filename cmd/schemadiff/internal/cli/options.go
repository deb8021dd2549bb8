package cli

import (
	"encoding"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report"
)

// The thresholds that commands have by default. A policy file sets that of a gate, and never makes a changelog fail.
const (
	changelogGate = diff.FailOnNever
	breakingGate  = diff.FailOnBreaking
)

// options are the flags that every comparing command shares.
type options struct {
	format              report.Format
	output              string
	reports             []destination
	template, changelog string
	docs                report.Docs
	maxBytes            int
	embed               bool

	failOn                 diff.FailOn
	minStability           model.Stability
	include, exclude, uses []string
	usesExclude            []string
	minImpact, render      string
	kubeVersion            string
	strict                 bool
	config, accept         string

	offline, followRemoteRefs bool
}

func newOptions(cmd *cobra.Command, threshold diff.FailOn) *options {
	cmd.Flags().SortFlags = false
	return &options{format: report.Text, docs: report.DocsNotable, failOn: threshold}
}

// addOptions defines the flags of a command that writes reports.
func addOptions(cmd *cobra.Command, threshold diff.FailOn) *options {
	o := newOptions(cmd, threshold)
	o.addOutput(cmd)
	o.addGate(cmd)
	return o
}

func (o *options) addOutput(cmd *cobra.Command) {
	flags := cmd.Flags()
	addChoice(cmd, "format", "f", &o.format, "the report's `format`", formatNames(report.Formats())...)
	flags.StringVarP(&o.output, "output", "o", "", "write the report to `file`, atomically")
	flags.Var(reportsFlag{&o.reports}, "report", "also write `format=file` (repeatable)")
	flags.StringVar(&o.template, "template", "", "render the Go template in `file` in place of a format")
	addChoice(cmd, "docs", "", &o.docs, "the docstring `edits` to list", "notable", "all", "none")
	flags.IntVar(&o.maxBytes, "max-bytes", 0, "shorten Markdown to `n` bytes, keeping what matters most")
}

func (o *options) addGate(cmd *cobra.Command) {
	flags := cmd.Flags()
	addChoice(cmd, "fail-on", "", &o.failOn, "the `threshold` of the gate", "breaking", "warning", "any", "semver", "never")
	addChoice(cmd, "min-stability", "", &o.minStability, "the least stable `API` that can fail the gate", "alpha", "beta", "stable")
	// A subject may hold a comma, so these are not comma-separated lists.
	flags.StringArrayVar(&o.include, "include", nil, "keep only the changes that touch a subject matching `glob` (repeatable)")
	flags.StringArrayVar(&o.exclude, "exclude", nil, "leave out the subjects matching `glob` (repeatable)")
	flags.StringArrayVar(&o.uses, "uses", nil, "fail only on what the code at `path` touches (repeatable)")
	flags.StringArrayVar(&o.usesExclude, "uses-exclude", nil, "leave the files matching `glob` out of that code (repeatable)")
	addWord(cmd, "min-impact", &o.minImpact, "the least certain `impact` that can fail the gate", "maybe", "used")
	flags.BoolVar(&o.strict, "strict", false, "exit 2 if anything that moved was not examined")
	addWord(cmd, "render", &o.render, "`when` helm renders charts with your values", "auto", "always", "never")
	flags.StringVar(&o.kubeVersion, "kube-version", "", "the `version` of your cluster, for charts")
	flags.StringVar(&o.config, "config", "", "read the policy from `file` (default "+gate.PolicyFile+")")

	flags.BoolVar(&o.offline, "offline", false, "use only releases that are in the cache")
	flags.BoolVar(&o.followRemoteRefs, "follow-remote-refs", false, "fetch the references that are URLs")
}

func (o *options) addAccept(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.accept, "accept", "", "add the failing changes to the policy, with this `reason`")
}

// addChangelog defines the flags for release notes.
func (o *options) addChangelog(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.embed, "embed", false, "leave out Markdown's title, hints and version advice, for a release page")
	cmd.Flags().StringVar(&o.changelog, "changelog", "", "also put the release's section into this Keep a Changelog `file`")
}

// loadPolicy reads the policy file, and lets each flag that was given replace its key.
func (o *options) loadPolicy(cmd *cobra.Command) (gate.Policy, error) {
	p, err := o.readPolicy()
	if err != nil {
		return p, err
	}
	given := cmd.Flags().Changed
	override(&p.FailOn, o.failOn, given("fail-on") || p.FailOn == "" || o.failOn == changelogGate)
	override(&p.MinStability, o.minStability, given("min-stability"))
	override(&p.Docs, o.docs, given("docs"))
	override(&p.Include, o.include, given("include"))
	override(&p.Exclude, o.exclude, given("exclude"))
	override(&p.Uses, o.uses, given("uses"))
	override(&p.UsesExclude, o.usesExclude, given("uses-exclude"))
	override(&p.MinImpact, diff.Impact(o.minImpact), given("min-impact"))
	override(&p.Strict, o.strict, given("strict"))
	override(&p.Render, gate.Render(o.render), given("render"))
	override(&p.KubeVersion, o.kubeVersion, given("kube-version"))

	switch {
	case given("accept") && strings.TrimSpace(o.accept) == "":
		return p, usageErrorf("--accept needs a reason")
	case given("accept") && p.FailOn == diff.FailOnNever:
		return p, usageErrorf("--accept takes the changes that fail the gate, and there is no gate: add --fail-on")
	}
	return p, nil
}

func (o *options) readPolicy() (gate.Policy, error) {
	if o.config == "" {
		return gate.FindPolicy()
	}
	p, err := gate.LoadPolicy(o.config)
	if errors.Is(err, fs.ErrNotExist) && o.accept != "" {
		// --accept creates the file.
		return gate.Policy{Path: o.config}, nil
	}
	return p, err
}

func override[T any](setting *T, flag T, wins bool) {
	if wins {
		*setting = flag
	}
}

// addChoice defines a flag that takes one of a few words, with help and completion that list them.
func addChoice(cmd *cobra.Command, name, shorthand string, value encoding.TextUnmarshaler, usage string, words ...string) {
	cmd.Flags().VarP(choiceFlag{value}, name, shorthand, usage+": "+strings.Join(words, ", "))
	completeWords(cmd, name, words)
}

// addWord is [addChoice] for a word that package gate checks. The first is the default.
func addWord(cmd *cobra.Command, name string, value *string, usage string, words ...string) {
	cmd.Flags().StringVar(value, name, words[0], usage+": "+strings.Join(words, ", "))
	completeWords(cmd, name, words)
}

func completeWords(cmd *cobra.Command, name string, words []string) {
	// This fails only for a flag that is not defined.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

func formatNames(formats []report.Format) []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = string(f)
	}
	return names
}

// choiceFlag is a flag over a pointer to a value that parses itself.
type choiceFlag struct{ value encoding.TextUnmarshaler }

func (f choiceFlag) Type() string          { return "choice" }
func (f choiceFlag) String() string        { return fmt.Sprint(reflect.ValueOf(f.value).Elem()) }
func (f choiceFlag) Set(text string) error { return f.value.UnmarshalText([]byte(text)) }

// reportsFlag collects the values of --report.
type reportsFlag struct{ into *[]destination }

func (f reportsFlag) Type() string   { return "report" }
func (f reportsFlag) String() string { return "" }

func (f reportsFlag) Set(text string) error {
	format, path, _ := strings.Cut(text, "=")
	if path == "" {
		return errors.New("use FORMAT=FILE, as in sarif=schemadiff.sarif")
	}
	d := destination{path: path}
	if err := d.format.UnmarshalText([]byte(format)); err != nil {
		return err
	}
	*f.into = append(*f.into, d)
	return nil
}
