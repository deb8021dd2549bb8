package main

import (
	"strings"
	"testing"
	"time"
)

func TestEveryBoundCanBeMissed(t *testing.T) {
	ours, theirs := cost{wall: 300 * time.Millisecond, memory: 80 * megabyte}, cost{wall: 200 * time.Millisecond, memory: 20 * megabyte}
	for bounds, want := range map[target]string{
		{timeRatio: 2, memory: 100 * megabyte}: "| 300 ms | 200 ms | 1.500 | 80 MB | 20 MB | 2× the time, 100 MB | yes |",
		{timeRatio: 1, memory: 100 * megabyte}: "| **no** |",
		{memory: 50 * megabyte}:                "| **no** |",
		{memoryRatio: 2}:                       "| **no** |",
		{extraTime: 50 * time.Millisecond}:     "| **no** |",
	} {
		if got := (row{target: bounds}).format(ours, theirs); !strings.HasSuffix(got, want) {
			t.Errorf("%+v: got %q, want it to end in %q", bounds, got, want)
		}
	}
}

func TestAFailedRunIsNotTimed(t *testing.T) {
	if _, err := (job{{argv: []string{"go", "no-such-command"}}}).run(t.Context()); err == nil {
		t.Error("got no error")
	}
}
