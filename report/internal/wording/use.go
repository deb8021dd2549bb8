package wording

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/view"
)

// UseLine gives a place in the user's code, and what to do there.
func UseLine(use diff.Use) phrase.Phrase {
	p := phrase.Subject(Position(model.Location{File: use.File, Line: use.Line}))
	if use.Impact == diff.Maybe {
		p = p.Append(" (maybe)")
	}
	return phrase.Join(": ", p, phrase.Sentences(phrase.FromMessage(use.Advice), background(use)))
}

// UseAdvice says what to do at a use, for a format that shows the place itself.
func UseAdvice(use diff.Use) phrase.Phrase {
	if use.Impact == diff.Maybe {
		return phrase.Sentences(phrase.Words("This line may be affected."), phrase.FromMessage(use.Advice), background(use))
	}
	return phrase.Sentences(phrase.FromMessage(use.Advice), background(use))
}

// background says where sight of a use's value was lost, or else how the value gets to its resource.
func background(use diff.Use) phrase.Phrase {
	if c := use.Cause; c != nil && c.File == use.File && c.Line == use.Line {
		return phrase.FromMessage(c.Why)
	} else if c != nil {
		return phrase.Format("See %s: %s", place(c.File, c.Line), phrase.FromMessage(c.Why))
	}
	if use.Route == nil || len(use.Route.Via) == 0 {
		return nil
	}
	// A place in the same file as the one before needs only its line.
	var steps []phrase.Phrase
	file := use.File
	for _, at := range use.Route.Via {
		if at.File == file {
			steps = append(steps, phrase.Words("line "+strconv.Itoa(at.Line)))
		} else {
			steps, file = append(steps, place(at.File, at.Line)), at.File
		}
	}
	if len(steps) == 1 {
		return phrase.Format("It reaches the resource at %s.", steps[0])
	}
	return phrase.Format("It goes through %s to the resource at %s.", phrase.List(steps[:len(steps)-1]), steps[len(steps)-1])
}

func place(file string, line int) phrase.Phrase {
	return phrase.Subject(Position(model.Location{File: file, Line: line}))
}

// SomePlaces names the first of several uses, and counts the rest.
func SomePlaces(uses []diff.Use) phrase.Phrase {
	return phrase.Format("At %s.", phrase.ListSome(uses, 1, func(u diff.Use) phrase.Phrase { return place(u.File, u.Line) }, "place"))
}

// NotEdited gives the first reason why fix left any of some uses. It is empty in the report of another command.
func NotEdited(uses []diff.Use) phrase.Phrase {
	for _, u := range uses {
		if u.NotEdited != "" {
			return phrase.FromMessage(u.NotEdited)
		}
	}
	return nil
}

// Hides introduces the changes that one line leaves in doubt.
func Hides(c diff.Cause, changes int) phrase.Phrase {
	return phrase.Format("%s hides %s. %s", place(c.File, c.Line), phrase.Words(english.Count(changes, "change")), phrase.FromMessage(c.Why))
}

// HiddenAt says where a change would show, if that is not the line that hides it.
func HiddenAt(use diff.Use) phrase.Phrase {
	if use.Cause.File == use.File && use.Cause.Line == use.Line {
		return nil
	}
	return phrase.Format("It would show at %s.", place(use.File, use.Line))
}

// Projects names the Pulumi projects that the breaking or failing changes touch, and those that they may.
func Projects(entries []*view.Entry) phrase.Phrase {
	impacts := map[string]diff.Impact{}
	for _, e := range entries {
		for _, use := range e.Uses {
			if use.Route == nil || e.Accepted != nil || !e.Fails && e.Category != view.Breaking {
				continue
			}
			for _, project := range use.Route.Projects {
				if impacts[project] != diff.Used {
					impacts[project] = use.Impact
				}
			}
		}
	}
	sentence := func(pattern string, impact diff.Impact) phrase.Phrase {
		const shown = 20
		projects := slices.DeleteFunc(slices.Sorted(maps.Keys(impacts)), func(p string) bool { return impacts[p] != impact })
		if len(projects) == 0 {
			return nil
		}
		return phrase.Format(pattern, phrase.ListSome(projects, shown, phrase.Name, "project"))
	}
	return phrase.Sentences(sentence("Projects affected: %s.", diff.Used), sentence("Projects that may be affected: %s.", diff.Maybe))
}

// StatementInCode is [Statement] with the names that the user's program would write.
func StatementInCode(e *view.Entry) phrase.Phrase {
	i := slices.IndexFunc(e.Uses, func(u diff.Use) bool { return u.Symbol != "" && u.Subject == "" })
	if i < 0 || e.IsSweep() {
		return Statement(e)
	}
	symbol := e.Uses[i].Symbol
	var wireName phrase.Phrase
	if field := e.Path[strings.LastIndexByte(e.Path, '.')+1:]; !strings.HasSuffix(symbol, field) {
		wireName = phrase.Name(field)
	}
	subject := phrase.WithRemark(phrase.Subject(symbol), phrase.Join(", ", wireName, Twins(e)))
	statement := slices.Clone(phrase.Sentences(WithSuccessor(e, WhatHappened(e).About(subject, 1)), Promotion(e), OtherPlaces(e)))
	for i := range statement {
		statement[i].Text = tokenInProse().ReplaceAllStringFunc(statement[i].Text, withoutFile)
	}
	return statement
}

// tokenInProse matches how Pulumi's generators cite a kind in a notice: aws.s3/bucketacl.BucketAcl.
var tokenInProse = lazyregexp.New(`(\w+)/(\w+)\.(\w+)`)

func withoutFile(token string) string {
	if m := tokenInProse().FindStringSubmatch(token); strings.EqualFold(m[2], m[3]) {
		return m[1] + "." + m[3]
	}
	return token
}

// Position gives "file:line", or the file alone if the line is not known.
func Position(at model.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}
