//go:build cgo

package memory

import (
	"math"
	"os"

	"golang.org/x/sys/unix"
)

// A plain "go install" links the C library, which reserves 64 MiB of addresses for each thread. That costs nothing,
// except under "ulimit -v", where it takes half of what 2 GiB leave us. The library reads the setting that stops it only
// as a process starts, so the process starts again.
func init() {
	var limit unix.Rlimit
	if _, isSet := os.LookupEnv("MALLOC_ARENA_MAX"); isSet || unix.Getrlimit(unix.RLIMIT_AS, &limit) != nil || limit.Cur >= math.MaxInt64 {
		return
	}
	if self, err := os.Executable(); err == nil {
		_ = unix.Exec(self, os.Args, append(os.Environ(), "MALLOC_ARENA_MAX=1")) // If that fails, this process goes on.
	}
}
