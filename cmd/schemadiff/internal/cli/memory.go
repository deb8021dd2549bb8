package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// postponeFirstCollection lets the heap grow to 192 MiB before the collector first runs. Even two releases of the
// AWS provider stay below that, which saves a tenth of the time, as the "collection" suite of tools/bench shows. From
// then on the collector runs as usual, so a larger comparison needs no more memory than it otherwise would.
//
// A history does without it: what it has read of earlier releases is garbage, and would pile up.
func postponeFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const percent = 4800 // The first collection comes at 4 MiB for each 100.
	usual := debug.SetGCPercent(percent)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
