package diff

import "github.com/schemadiff/schemadiff/model"

// Impact is what a change means for a user's code.
type Impact string

// The impacts.
const (
	Used   Impact = "used"
	Maybe  Impact = "maybe"
	Unused Impact = "unused"
)

// Use is a place in a user's code that a change touches, or may.
type Use struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Impact is Used or Maybe.
	Impact Impact `json:"impact"`
	// Subject is the folded member that is touched, where it is not the change's own subject.
	Subject string `json:"subject,omitempty"`
	// Advice says what the code does there and what to do about it, in the user's own spelling. It has the form of
	// [Change.Message].
	Advice string `json:"advice,omitempty"`
	// Symbol is the subject as the user's program would write it, such as ec2.Eip.public_ip. It is empty for data.
	Symbol string `json:"symbol,omitempty"`
	// Omitted says that the code is touched because it leaves the field out.
	Omitted bool `json:"omitted,omitempty"`
	// Cause is set for a maybe that comes from losing sight of a value. Route is nil if there is nothing to say.
	Cause *Cause `json:"cause,omitempty"`
	Route *Route `json:"route,omitempty"`
	// Fix mends the use, if the two releases prove how. Several uses may share one.
	Fix *Fix `json:"-"`
	// NotEdited is the sentence at the end of Advice that says why a run of fix left the use, if it has one.
	NotEdited string `json:"-"`
}

// Fix is some edits that are made together, in order of their files.
type Fix struct{ Edits []Edit }

// Edit replaces a stretch of a user's file. Lines and columns count from 1, columns in UTF-16 code units as editors do,
// and the end is not part of the stretch.
type Edit struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int
	Text               string
}

// Cause is the place where sight of a value was lost, which makes a [Use] a maybe.
type Cause struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Why has the form of [Change.Message].
	Why string `json:"why"`
}

// Route says how a [Use] comes to matter.
type Route struct {
	// Via leads from the use to the resource that gets its value, through the calls between them. It is empty if the
	// value is written where the resource is made.
	Via []model.Location `json:"via,omitempty"`
	// Projects are the folders of the Pulumi projects that run it, if several were read.
	Projects []string `json:"projects,omitempty"`
}
