// Package collector lets the heap grow to 192 MiB before the garbage collector first runs. Even two releases of the AWS
// provider stay below that, which saves a tenth of the time, as the "collection" suite of tools/bench shows. From then
// on the collector runs as usual, so a larger comparison needs no more memory than it otherwise would. Once doubling
// would take the heap past 1100 MiB, as with a million lines of a user's code, it grows less between collections, down to a sixth.
//
// Importing the package is enough. It has to act that early, since the tables and patterns that other packages build
// as they start would already set off two collections. It imports next to nothing, and so starts before most of them.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	usualPercent  = 100
	frugalPercent = 16
	largeHeap     = 1100 << 20
)

// isPostponed is false if the user has tuned the collector.
var isPostponed = postpone()

func postpone() bool {
	if os.Getenv("GOGC") != "" {
		return false
	}
	const percent = 4800 // The first collection comes at 4 MiB for each 100.
	debug.SetGCPercent(percent)
	go paceAfterFirstCollection()
	return true
}

// paceAfterFirstCollection looks for that collection by the clock. A cleanup would come late while every core is busy, and
// until it did, the heap could grow to 49 times what is in use.
func paceAfterFirstCollection() {
	cycles := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}}
	for {
		time.Sleep(20 * time.Millisecond)
		if metrics.Read(cycles); cycles[0].Value.Uint64() > 0 {
			pace()
			return
		}
	}
}

// pace sets how far the heap may grow. It runs again after each collection, as the cleanup of an object that nothing
// refers to.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	room := int(100*largeHeap/max(live[0].Value.Uint64(), 1<<20)) - 100
	debug.SetGCPercent(min(max(room, frugalPercent), usualPercent))
	runtime.AddCleanup(new([32]byte), func(struct{}) { pace() }, struct{}{})
}

// Resume has the collector run as usual from now on, for work whose garbage would otherwise pile up.
func Resume() {
	if isPostponed {
		debug.SetGCPercent(usualPercent)
	}
}
