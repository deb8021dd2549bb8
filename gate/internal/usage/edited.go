package usage

import (
	"context"
	"maps"
	"slices"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// reading is the files that some code is made from, kept so that an edit to a few need not read the rest again.
type reading struct {
	paths      []string
	sources    []source
	contents   []content
	exclusions exclusions
	aliases    syntax.Aliases
	// unexamined are the imports that could not be followed.
	unexamined []model.Unexamined
	// edited holds the bytes that take the place of those on disk, by the names that reports show.
	edited map[string][]byte
}

func (r reading) code(ctx context.Context) (*Code, error) {
	code, err := newCode(r.sources, r.contents, r.aliases)
	if err != nil {
		return nil, err
	}
	code.reading = r
	code.deployed, err = gather(ctx, r)
	return code, err
}

// Edited returns the code as it would be if some of its files, named as reports show them, held other bytes.
func (c *Code) Edited(ctx context.Context, files map[string][]byte) (*Code, error) {
	r := c.reading
	r.contents, r.edited = slices.Clone(r.contents), map[string][]byte{}
	maps.Copy(r.edited, c.reading.edited)
	maps.Copy(r.edited, files)
	for i, s := range r.sources {
		if raw, ok := files[s.name]; ok {
			var err error
			if r.contents[i], err = s.parse(raw); err != nil {
				return nil, err
			}
		}
	}
	code, err := r.code(ctx)
	if err != nil {
		return nil, err
	}
	return code.WithMoved(c.deployed.Moved()), nil
}

// Files returns the names of the files that hold a program, a manifest or values, within the user's paths.
func (c *Code) Files() (names []string) {
	for i, s := range c.reading.sources {
		if content := c.reading.contents[i]; !s.borrowed && (content.counts || content.data != nil) {
			names = append(names, s.name)
		}
	}
	return names
}

// Programs returns the source files that were read, also those that lie outside the user's paths and are only imported.
func (c *Code) Programs() (programs []*syntax.File) {
	for _, content := range c.reading.contents {
		if content.program != nil && content.data == nil {
			programs = append(programs, content.program)
		}
	}
	return programs
}

// Uses returns what the programs do with the package that the code is [Code.For].
func (c *Code) Uses() use.Set { return c.uses() }
