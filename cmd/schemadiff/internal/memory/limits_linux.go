package memory

import (
	"fmt"
	"math"
	"os"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// allowances returns the limits that are set. One that cannot be read counts as not set.
func allowances() (all []allowance) {
	if size, err := memlimit.FromCgroup(); err == nil && size > 0 {
		all = append(all, allowance{"the container", size, size})
	}
	// The runtime has reserved over a gigabyte of addresses before it holds anything, and "ulimit -v" counts those.
	var addresses, data, other uint64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &addresses, &other, &other, &other, &other, &data)
	}
	for _, r := range [...]struct {
		source   string
		resource int
		pages    uint64
	}{{"ulimit -v", unix.RLIMIT_AS, addresses}, {"ulimit -d", unix.RLIMIT_DATA, data}} {
		var limit unix.Rlimit
		taken := r.pages * uint64(os.Getpagesize())
		if unix.Getrlimit(r.resource, &limit) == nil && limit.Cur < math.MaxInt64 && limit.Cur > taken {
			all = append(all, allowance{r.source, limit.Cur, limit.Cur - taken + inUse()})
		}
	}
	return all
}
