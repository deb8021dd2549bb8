package match

import (
	"cmp"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// ignores are the comments that accept uses, by the line that they are for.
type ignores map[model.Location]*use.Ignore

// covering returns the comment that accepts a site, or nil. It may stand there, or where sight was lost.
func (all ignores) covering(s site) *use.Ignore {
	if len(all) == 0 {
		return nil
	}
	return cmp.Or(all[s.at], all[s.causeAt()])
}

func (s site) causeAt() model.Location {
	if s.cause == nil {
		return model.Location{}
	}
	return s.cause.At
}

// entryFile returns the file whose top level leads to a site.
func (s site) entryFile() string {
	at, caller := s.at, s.within
	if s.sink != nil {
		at, caller = s.sink.At, s.sink.Caller
	}
	for ; caller != nil; caller = caller.Parent {
		at = caller.At
	}
	return at.File
}
