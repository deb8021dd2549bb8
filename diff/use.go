package diff

import "github.com/schemadiff/schemadiff/model"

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
