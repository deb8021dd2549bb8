// Package collector lets the heap grow to 192 MiB before the garbage collector first runs. Even two releases of the AWS
// provider stay below that, which saves a tenth of the time, as the "collection" suite of tools/bench shows. From then
// on the collector runs as usual, so a larger comparison needs no more memory than it otherwise would.
//
// Importing the package is enough. It has to act that early, since the tables and patterns that other packages build
// as they start would already set off two collections. It imports next to nothing, and so starts before most of them.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
)

const usualPercent = 100

// isPostponed is false if the user has tuned the collector.
var isPostponed = postpone()

func postpone() bool {
	if os.Getenv("GOGC") != "" {
		return false
	}
	const percent = 4800 // The first collection comes at 4 MiB for each 100.
	debug.SetGCPercent(percent)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
	return true
}

// Resume has the collector run as usual from now on, for work whose garbage would otherwise pile up.
func Resume() {
	if isPostponed {
		debug.SetGCPercent(usualPercent)
	}
}
