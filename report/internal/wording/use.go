package wording

import (
	"strconv"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
)

// UseLine gives a place in the user's code, and what to do there.
func UseLine(use diff.Use) phrase.Phrase {
	p := phrase.Subject(Position(model.Location{File: use.File, Line: use.Line}))
	if use.Impact == diff.Maybe {
		p = p.Append(" (maybe)")
	}
	return phrase.Join(": ", p, phrase.FromMessage(use.Advice))
}

// UseAdvice says what to do at a use, for a format that shows the place itself.
func UseAdvice(use diff.Use) phrase.Phrase {
	if use.Impact == diff.Maybe {
		return phrase.Sentences(phrase.Words("This line may be affected."), phrase.FromMessage(use.Advice))
	}
	return phrase.FromMessage(use.Advice)
}

// Position gives "file:line", or the file alone if the line is not known.
func Position(at model.Location) string {
	if at.Line == 0 {
		return at.File
	}
	return at.File + ":" + strconv.Itoa(at.Line)
}
