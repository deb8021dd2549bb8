package files

import (
	"context"
	"sync"

	"github.com/schemadiff/schemadiff/internal/reuse"
)

// Parser makes a T of each file, for [Gather].
type Parser[T any] struct {
	// Parse gets a file with its content, which is valid only during the call.
	Parse func(f *File, data []byte) (T, error)
	// Label names a file as both releases would, such as by its path without the top folder. Of two files with one label
	// and one content, Parse must make the same, but for their Display.
	Label func(f *File) string
	// Adopt returns what Parse would make of f, given what it made of the same file in the other release, or false if it
	// cannot. It must not change theirs. If Adopt is nil, every file is parsed.
	Adopt func(f *File, theirs T) (T, bool)
}

// Gather parses files in parallel, with the errors of [Each]. If another release is being gathered in the same
// [reuse.Between], a file that has the same bytes in both is parsed by whichever comes to it first, and adopted by the
// other. Nothing is adopted once Gather has returned, so the caller is free to change the results.
func Gather[T any](ctx context.Context, list []*File, parser Parser[T]) ([]T, error) {
	g := &gathering[T]{Parser: parser}
	if parser.Adopt != nil {
		g.offers = reuse.Offers(ctx)
	}
	defer g.withdraw()
	results := make([]T, len(list))
	err := inParallel(ctx, list, func(i int, s *scratch) (err error) {
		results[i], err = g.get(list[i], s)
		return err
	})
	return results, err
}

// gathering is one call of [Gather].
type gathering[T any] struct {
	Parser[T]
	offers *sync.Map // from offerKey[T] to *offer[T]; nil if nothing is shared

	// lending is held, for reading, by whoever uses this gathering's files or results.
	lending   sync.RWMutex
	withdrawn bool
}

// offerKey finds a file that may be the same. Only the bytes decide whether it is.
type offerKey[T any] struct {
	label string
	size  int64
}

// offer is a file that a gathering has begun to parse.
type offer[T any] struct {
	by   *gathering[T]
	file *File
	// done is released once parsed and result are set.
	done   sync.WaitGroup
	parsed bool
	result T
}

func (g *gathering[T]) get(f *File, s *scratch) (T, error) {
	if g.offers == nil {
		return g.parse(f, s)
	}
	own := &offer[T]{by: g, file: f}
	own.done.Add(1)
	defer own.done.Done()
	first, _ := g.offers.LoadOrStore(offerKey[T]{g.Label(f), f.Size}, own)
	if theirs := first.(*offer[T]); theirs.by != g {
		if result, ok := g.adopt(f, theirs, s); ok {
			return result, nil
		}
	}
	result, err := g.parse(f, s)
	own.result, own.parsed = result, err == nil
	return result, err
}

func (g *gathering[T]) parse(f *File, s *scratch) (none T, err error) {
	data, err := s.read(f)
	if err != nil {
		return none, err
	}
	return g.Parse(f, data)
}

// adopt takes up an offer. A file that failed is parsed again, so that each release has an error with its own names.
func (g *gathering[T]) adopt(f *File, theirs *offer[T], s *scratch) (none T, ok bool) {
	theirs.by.lending.RLock()
	defer theirs.by.lending.RUnlock()
	if theirs.by.withdrawn || !s.sameBytes(f, theirs.file) {
		return none, false
	}
	if theirs.done.Wait(); !theirs.parsed {
		return none, false
	}
	return g.Adopt(f, theirs.result)
}

// withdraw ends this gathering's offers, and waits for those who are taking one up.
func (g *gathering[T]) withdraw() {
	if g.offers == nil {
		return
	}
	for key, value := range g.offers.Range {
		if o, ok := value.(*offer[T]); ok && o.by == g {
			g.offers.Delete(key)
		}
	}
	g.lending.Lock()
	defer g.lending.Unlock()
	g.withdrawn = true
}
