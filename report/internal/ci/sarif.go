package ci

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/report/internal/inertjson"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// GitHub keeps so many results of a run. With messages of this size they stay under its 10 MB even before gzip.
const (
	sarifResults = 5000
	sarifMessage = 1000
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version,omitempty"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	Results     []sarifResult     `json:"results"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID    string    `json:"id"`
	Short sarifText `json:"shortDescription"`
	Full  sarifText `json:"fullDescription"`
	Help  sarifText `json:"help"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Fixes        []sarifFix        `json:"fixes,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   struct {
			StartLine int `json:"startLine"`
		} `json:"region"`
	} `json:"physicalLocation"`
	Logical []sarifName `json:"logicalLocations,omitempty"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifName struct {
	Name string `json:"fullyQualifiedName"`
}

// SARIF writes a SARIF 2.1.0 log.
func SARIF(doc *view.Report, opts Options) ([]byte, error) {
	// Code scanning ignores a result's suppressions, and would keep an accepted change open as an alert.
	all := alerts(doc, opts)
	all = slices.DeleteFunc(all, func(a alert) bool { return a.accepted != nil })
	kept := all[:min(len(all), sarifResults)]

	var run sarifRun
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "schemadiff", opts.ToolVersion, []sarifRule{}
	run.Results = lists.Map(kept, func(a alert) sarifResult {
		index := slices.IndexFunc(driver.Rules, func(r sarifRule) bool { return r.ID == a.rule })
		if index < 0 {
			index, driver.Rules = len(driver.Rules), append(driver.Rules, describeRule(a.rule))
		}
		return newSARIFResult(a, index)
	})
	invocation := sarifInvocation{Successful: len(doc.Failed()) == 0 && (!doc.Strict || len(doc.Unexamined()) == 0)}
	remarks := runRemarks(doc)
	if more := len(all) - len(kept); more > 0 {
		remarks = append(remarks, phrase.Format("%s of the least severe left out. %s lists all.", phrase.Words(english.Count(more, "result")), phrase.Code("--format json")))
	}
	for _, p := range remarks {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{"note", sarifMessageText(p.String())})
	}
	run.Invocations = []sarifInvocation{invocation}
	return inertjson.Encode(sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func newSARIFResult(a alert, ruleIndex int) sarifResult {
	var at sarifLocation
	at.Physical.Artifact.URI, at.Physical.Region.StartLine = fileURI(cmp.Or(a.at.File, ".")), a.at.Line
	if a.subject != "" {
		at.Logical = []sarifName{{a.subject}}
	}
	return sarifResult{
		RuleID: a.rule, RuleIndex: ruleIndex, Level: [...]string{"error", "warning", "note"}[a.severity],
		Message: sarifMessageText(a.text), Locations: []sarifLocation{at},
		// GitHub's upload fills in primaryLocationLineHash, and warns of each result that already has another.
		Fingerprints: map[string]string{"schemadiff/v1": a.fingerprint},
		Fixes:        sarifFixes(a.fix),
	}
}

// sarifEscapes defuses the two things that SARIF reads into plain text: placeholders and links.
var sarifEscapes = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("{", "{{", "}", "}}", "](", "] (") })

func sarifMessageText(s string) sarifText {
	return sarifText{sarifEscapes().Replace(phrase.Clip(s, sarifMessage))}
}

func fileURI(file string) string {
	if filepath.IsAbs(filepath.FromSlash(file)) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}).String()
	}
	return strings.ReplaceAll((&url.URL{Path: file}).EscapedPath(), ":", "%3A")
}

func describeRule(id string) sarifRule {
	summary := "A dependency moved, and its releases could not be fetched or read."
	help := "Nothing is known about this package's changes. The message says what to do."
	if id == unexaminedRule {
		summary = "Something moved that may bear on an API, and it was not examined."
		help = "The verdict does not cover it. The message says why and, where that is known, how to examine it."
	}
	for _, rule := range diff.Rules() {
		if string(rule.ID) == id {
			summary = rule.Summary
			help = phrase.Sentences(lists.Map(outline.RuleCases(rule), func(n *outline.Node) phrase.Phrase { return n.Text })...).String()
		}
	}
	return sarifRule{ID: id, Short: sarifText{summary}, Full: sarifText{summary}, Help: sarifText{help}}
}

// runRemarks returns what a reader should know of a run besides its changes.
func runRemarks(doc *view.Report) (remarks []phrase.Phrase) {
	remarks = append(remarks, wording.Verdict(doc))
	remarks = append(remarks, lists.Map(doc.Notes, phrase.FromMessage)...)
	for _, v := range doc.Comparisons {
		remarks = append(remarks, lists.Map(v.Notes, phrase.FromMessage)...)
	}
	for _, p := range doc.NotChecked() {
		remarks = append(remarks, phrase.Format("%s was not checked: %s", phrase.Subject(p.Name), wording.Reason(p)))
	}
	return remarks
}
