package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// command is one process.
type command struct {
	argv []string
	dir  string
	// env is added to the environment.
	env []string
	// exit is the status that it must end with. A run that fails early would otherwise look fast.
	exit int
}

// job is commands that run one after another.
type job []command

// cost is the time of a job, and the largest resident size of its processes in bytes, which is 0 if unknown.
type cost struct {
	wall   time.Duration
	memory int64
	// output is the size of what it printed.
	output byteCount
}

// byteCount is a writer that only counts.
type byteCount int64

func (n *byteCount) Write(p []byte) (int, error) {
	*n += byteCount(len(p))
	return len(p), nil
}

func (j job) run(ctx context.Context) (cost, error) {
	var total cost
	for _, c := range j {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, c.argv[0], c.argv[1:]...)
		cmd.Dir, cmd.Env, cmd.Stderr = c.dir, append(os.Environ(), c.env...), &stderr
		cmd.Stdout = &total.output
		start := time.Now()
		err := cmd.Run()
		total.wall += time.Since(start)
		if cmd.ProcessState == nil {
			return cost{}, err
		}
		if code := cmd.ProcessState.ExitCode(); code != c.exit {
			return cost{}, fmt.Errorf("%s: exit status %d, not %d\n%s", cmd, code, c.exit, bytes.TrimSpace(stderr.Bytes()))
		}
		total.memory = max(total.memory, peakMemory(cmd.ProcessState))
	}
	return total, nil
}

// measure runs the two sides in turn, and returns the median cost of each.
func (r row) measure(ctx context.Context, runs int) (ours, theirs cost, err error) {
	forgetOwnPeak()
	var costs [2][]cost
	for range runs + 1 {
		for side, j := range [...]job{r.ours, r.theirs} {
			c, err := j.run(ctx)
			if err != nil {
				return cost{}, cost{}, err
			}
			costs[side] = append(costs[side], c)
		}
	}
	return median(costs[0][1:]), median(costs[1][1:]), nil
}

func median(costs []cost) cost {
	var (
		walls    []time.Duration
		memories []int64
	)
	for _, c := range costs {
		walls, memories = append(walls, c.wall), append(memories, c.memory)
	}
	slices.Sort(walls)
	slices.Sort(memories)
	return cost{walls[len(costs)/2], memories[len(costs)/2], costs[0].output}
}
