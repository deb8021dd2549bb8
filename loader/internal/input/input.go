// Package input is what every format's reader is given: a release's files, each parsed at most once however many
// formats look at it, and the errors by which a reader declines.
package input

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/files"
)

var (
	// ErrOtherFormat is a reader's answer to an input that is not in its format. The next reader is then tried.
	ErrOtherFormat = errors.New("not this format")
	// ErrNoAPI marks an input that was understood and holds no API model. See [NoAPI].
	ErrNoAPI = errors.New("no API model")
)

// NoAPI returns an error that is [ErrNoAPI] and has exactly this message.
func NoAPI(format string, args ...any) error { return noAPIError(fmt.Sprintf(format, args...)) }

type noAPIError string

func (e noAPIError) Error() string { return string(e) }
func (noAPIError) Unwrap() error   { return ErrNoAPI }

// Input is one release, ready to be read.
type Input struct {
	*files.Set
	// Remote fetches the target of a reference that is a URL. It is nil unless the user allowed that.
	Remote func(ctx context.Context, url string) ([]byte, error)

	// Partial says that the files are what another format left of an input. A reader then names its kinds so that they can
	// be told from that format's.
	Partial bool

	parsed     *sync.Map // from *files.File to parser
	referenced *sync.Map // a set of *files.File
	plainCRDs  *sync.Map // from *files.File to bool
}

type parser = func() ([]*document.Node, error)

// New returns the input that consists of these files.
func New(set *files.Set) *Input {
	return &Input{Set: set, parsed: new(sync.Map), referenced: new(sync.Map), plainCRDs: new(sync.Map)}
}

// Only returns the input that consists of some of these files, in order. References still reach the others.
func (in *Input) Only(list []*files.File) *Input {
	part := *in
	part.Set, part.Partial = in.Set.Only(list), true
	return &part
}

// Neighbor is [files.Set.Neighbor], and remembers which files were asked for.
func (in *Input) Neighbor(from *files.File, relative string) (*files.File, error) {
	f, err := in.Set.Neighbor(from, relative)
	if err == nil && f != from {
		in.referenced.Store(f, true)
	}
	return f, err
}

// Referenced reports whether a reader has followed a reference to a file.
func (in *Input) Referenced(f *files.File) bool {
	_, ok := in.referenced.Load(f)
	return ok
}

// Documents returns the JSON or YAML documents of a file. It parses the file once, and is safe for concurrent use.
func (in *Input) Documents(f *files.File) ([]*document.Node, error) {
	parse, _ := in.parsed.LoadOrStore(f, sync.OnceValues(func() ([]*document.Node, error) {
		data, err := f.Hold()
		if err != nil {
			return nil, err
		}
		return document.ParseInPlace(f.Display, data)
	}))
	return parse.(parser)()
}

// Parse is [Input.Documents] for the last reader of a file, which has its content at hand. The input does not keep the
// documents.
func (in *Input) Parse(f *files.File, data []byte) ([]*document.Node, error) {
	if parse, ok := in.parsed.Load(f); ok {
		return parse.(parser)()
	}
	return document.Parse(f.Display, data)
}
