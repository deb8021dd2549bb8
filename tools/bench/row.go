package main

import (
	"fmt"
	"strings"
	"time"
)

// row sets a job of ours against another.
type row struct {
	// name says what ours does, and against what theirs is.
	name, against string
	ours, theirs  job
	target        target
}

// target is the most that our side may cost. A zero field sets no bound.
type target struct {
	timeRatio, memoryRatio, reportRatio float64
	extraTime                           time.Duration
	memory                              int64
}

const megabyte = 1_000_000

const tableHead = "| Job | Against | Time | Their time | Ratio | Peak memory | Their memory | Target | Met |\n" +
	"|---|---|--:|--:|--:|--:|--:|---|---|\n"

func (r row) format(ours, theirs cost) string {
	ratio := float64(ours.wall) / float64(theirs.wall)
	var bounds []string
	verdict := "yes"
	bound := func(set, met bool, text string) {
		if !set {
			return
		}
		if bounds = append(bounds, text); !met {
			verdict = "**no**"
		}
	}
	t := r.target
	bound(t.timeRatio > 0, ratio <= t.timeRatio, fmt.Sprintf("%.3g× the time", t.timeRatio))
	bound(t.extraTime > 0, ours.wall-theirs.wall <= t.extraTime, formatTime(t.extraTime)+" more")
	bound(t.memoryRatio > 0, float64(ours.memory) <= t.memoryRatio*float64(theirs.memory), fmt.Sprintf("%.3g× the memory", t.memoryRatio))
	bound(t.reportRatio > 0, float64(ours.output) <= t.reportRatio*float64(theirs.output), fmt.Sprintf("%.3g× the report", t.reportRatio))
	bound(t.memory > 0, ours.memory <= t.memory, formatMemory(t.memory))
	if ours.memory == 0 && (t.memory > 0 || t.memoryRatio > 0) && verdict == "yes" {
		verdict = "time only"
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %.3f | %s | %s | %s | %s |", r.name, r.against, formatTime(ours.wall),
		formatTime(theirs.wall), ratio, formatMemory(ours.memory), formatMemory(theirs.memory), strings.Join(bounds, ", "), verdict)
}

func formatTime(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func formatMemory(bytes int64) string {
	if bytes == 0 {
		return "n/a"
	}
	return fmt.Sprintf("%d MB", (bytes+megabyte/2)/megabyte)
}
