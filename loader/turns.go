package loader

import (
	"context"
	"runtime"
	"runtime/debug"

	"github.com/schemadiff/schemadiff/loader/internal/files"
)

// largeTurn is held by the one large release that is being read.
var largeTurn = make(chan struct{}, 1)

// takeTurn waits until no other large release is being read, if this one is large beside the memory limit of the
// process. The tree of a document takes several times the memory of the model that is made of it, so two releases may
// fit one after the other where they would not at once. Without a limit, nothing waits.
func takeTurn(ctx context.Context, set *files.Set) (done func(), err error) {
	// YAML takes some 15 bytes of memory for each of its own. Two such trees are to fit into half of the limit.
	const share = 60
	var largest int64
	for _, f := range set.Files {
		largest = max(largest, f.Size)
	}
	if largest < debug.SetMemoryLimit(-1)/share {
		return func() {}, nil
	}
	select {
	case largeTurn <- struct{}{}:
		return func() {
			runtime.GC() // The next one can then use the room that this one's tree took.
			<-largeTurn
		}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
