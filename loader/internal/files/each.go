package files

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Each reads the files in parallel and calls fn with each one's index and content. The content is valid only during
// the call and must not be modified. If several files fail, Each returns the error of the first in the list, so the
// outcome does not depend on scheduling. A panic in fn becomes that file's error.
func Each(ctx context.Context, files []*File, fn func(i int, data []byte) error) error {
	return inParallel(ctx, files, func(i int, s *scratch) error {
		data, err := s.read(files[i])
		if err != nil {
			return err
		}
		return fn(i, data)
	})
}

// inParallel is [Each] for a function that reads the file itself, if it has to.
func inParallel(ctx context.Context, files []*File, fn func(i int, s *scratch) error) error {
	// Largest first keeps every core busy to the end, and lets each worker allocate its buffer once.
	order := make([]int, len(files))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(files[b].Size, files[a].Size) })

	var (
		next    atomic.Int64
		failure firstError
		workers sync.WaitGroup
	)
	for range min(runtime.GOMAXPROCS(0), len(files)) {
		workers.Go(func() {
			var s scratch
			for n := next.Add(1) - 1; n < int64(len(order)) && ctx.Err() == nil; n = next.Add(1) - 1 {
				i := order[n]
				if failure.precedes(i) {
					continue
				}
				if err := visit(files[i], &s, i, fn); err != nil {
					failure.record(i, err)
				}
			}
		})
	}
	workers.Wait()
	return cmp.Or(ctx.Err(), failure.err)
}

func visit(f *File, s *scratch, i int, fn func(int, *scratch) error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%s: internal error: %v", f.Display, r)
		}
	}()
	return fn(i, s)
}

// firstError keeps the error with the lowest index.
type firstError struct {
	mu    sync.Mutex
	index int
	err   error
}

func (e *firstError) precedes(index int) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.err != nil && e.index < index
}

func (e *firstError) record(index int, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.err == nil || index < e.index {
		e.index, e.err = index, err
	}
}
