// Package memory keeps the process within the memory that its container or ulimit allows.
//
// Go's collector knows of neither. Left alone, it lets the heap grow to twice what is in use, and the process is then
// killed, or ends in a dump of its goroutines.
package memory

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// allowance is one limit on the process.
type allowance struct {
	// source names who set it, as "the container" does, and stated is its size in bytes.
	source string
	stated uint64
	// usable is what it leaves for the Go runtime.
	usable uint64
}

// Watch tells the collector of the tightest limit, unless GOMEMLIMIT has. The channel gets an error if the process
// comes close to that limit all the same, and the caller should then end it at once.
func Watch(ctx context.Context) <-chan error {
	var tightest allowance
	for _, a := range allowances() {
		if tightest.stated == 0 || a.usable < tightest.usable {
			tightest = a
		}
	}
	if tightest.stated == 0 {
		return nil
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		// The rest is for what is allocated while a collection runs, and for programs such as git and helm.
		debug.SetMemoryLimit(int64(tightest.usable / 100 * 75))
	}
	exhausted := make(chan error, 1)
	go func() {
		ticker := time.NewTicker(10 * time.Millisecond)
		defer ticker.Stop()
		for inUse() < tightest.usable/100*92 {
			select {
			case <-ticker.C:
			case <-ctx.Done():
				return
			}
		}
		exhausted <- fmt.Errorf("these inputs need more memory than the %d MiB that %s allows: raise that limit",
			tightest.stated>>20, tightest.source)
	}()
	return exhausted
}

// inUse returns the bytes that the runtime holds and cannot use again.
func inUse() uint64 {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"},
	}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64()
}
