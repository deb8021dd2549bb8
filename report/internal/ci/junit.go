package ci

import (
	"encoding/xml"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/plaintext"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/outline"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// With so many cases of this size, a report stays under GitLab's 30 MB even where every character needs an escape.
const (
	junitCases = 5000
	junitText  = 1000
	junitName  = 200
)

type junitSuites struct {
	XMLName  xml.Name      `xml:"testsuites"`
	Name     string        `xml:"name,attr"`
	Tests    int           `xml:"tests,attr"`
	Failures int           `xml:"failures,attr"`
	Errors   int           `xml:"errors,attr"`
	Suites   []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     int         `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    int           `xml:"time,attr"`
	Skipped *junitOutcome `xml:"skipped"`
	Error   *junitOutcome `xml:"error"`
	Failure *junitOutcome `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Type string `xml:"type,attr,omitempty"`
	Body string `xml:",chardata"`
}

// JUnit makes a suite of each comparison and a case of each listed change. A case fails where the gate does.
func JUnit(doc *view.Report) ([]byte, error) {
	root := junitSuites{Name: "schemadiff"}
	// GitLab drops a case whose names it has seen.
	seen := map[string]int{}
	suite := func(title phrase.Phrase) *junitSuite {
		name := phrase.Clip(title.String(), junitName)
		if seen[name]++; seen[name] > 1 {
			name += " (" + strconv.Itoa(seen[name]) + ")"
		}
		root.Suites = append(root.Suites, &junitSuite{Name: name})
		return root.Suites[len(root.Suites)-1]
	}
	if doc.Bump != nil {
		suite(phrase.Words(wording.BumpTitle)).add(junitCase{Name: "verdict", Output: wording.Verdict(doc).String()})
	}
	for _, p := range doc.Failed() {
		suite(phrase.Words(p.Name)).add(junitCase{Name: "verdict", Error: &junitOutcome{uncheckedRule, phrase.Clip(wording.Reason(p).String(), junitText)}})
	}
	for _, p := range doc.NotChecked() {
		suite(phrase.Words(p.Name)).add(junitCase{Name: "verdict", Skipped: &junitOutcome{Body: phrase.Clip(wording.Reason(p).String(), junitText)}})
	}
	if unexamined := doc.Unexamined(); len(unexamined) > 0 {
		suite(phrase.Words("Not examined")).addUnexamined(unexamined, doc.Strict)
	}
	for i, v := range doc.Comparisons {
		suite(wording.TitleOf(doc, i, v)).addChanges(v, junitCases/len(doc.Comparisons))
	}
	for _, s := range root.Suites {
		root.Tests, root.Failures, root.Errors = root.Tests+s.Tests, root.Failures+s.Failures, root.Errors+s.Errors
	}
	out, err := xml.MarshalIndent(root, "", "  ")
	return plaintext.DefuseInline(append(append([]byte(xml.Header), out...), '\n'), "&#91;"), err
}

func (s *junitSuite) addChanges(v *view.Comparison, limit int) {
	var failing, passing []*view.Entry
	changes := v.Itemized()
	for _, e := range changes {
		if e.Fails {
			failing = append(failing, e)
		} else {
			passing = append(passing, e)
		}
	}
	shown := append(failing, passing...)[:min(len(changes), limit)]
	verdict := junitCase{Name: "verdict", Output: wording.ComparisonVerdict(v).String()}
	if more := len(changes) - len(shown); more > 0 {
		verdict.Output += " " + english.Count(more, "change") + " left out for length; `--format json` lists all."
	}
	if len(failing) > len(shown) {
		verdict.Failure = &junitOutcome{Body: verdict.Output}
	}
	s.add(verdict)
	for _, e := range shown {
		c := junitCase{Name: phrase.Clip(phrase.Sentences(phrase.Words(string(e.Rule)), phrase.Subject(e.Subject)).String(), junitName) + " (" + plaintext.Visible(e.ID) + ")"}
		text := phrase.Sentences(wording.Label(e.Category), wording.Statement(e), wording.Acceptance(e)).String()
		for _, use := range e.Uses[:min(len(e.Uses), outline.UsesShown)] {
			text += "\n" + wording.UseLine(use).String()
		}
		switch text = phrase.Clip(text, junitText); {
		case e.Fails:
			c.Failure = &junitOutcome{e.Level.String(), text}
		case e.Accepted != nil:
			c.Skipped = &junitOutcome{Body: text}
		default:
			c.Output = text
		}
		s.add(c)
	}
}

// addUnexamined adds a case for each of the first things that were not examined. The verdict counts them all.
func (s *junitSuite) addUnexamined(all []model.Unexamined, strict bool) {
	const most = 100
	for i, u := range all[:min(len(all), most)] {
		c := junitCase{Name: phrase.Clip(phrase.Subject(u.What).String(), junitName) + " (" + strconv.Itoa(i+1) + ")"}
		outcome := &junitOutcome{Body: phrase.Clip(wording.Unexamined(u).String(), junitText)}
		if strict {
			c.Error, outcome.Type = outcome, unexaminedRule
		} else {
			c.Skipped = outcome
		}
		s.add(c)
	}
}

func (s *junitSuite) add(c junitCase) {
	c.Class = s.Name
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}
