// Package list holds the few operations on slices that package slices lacks.
package list

import (
	"cmp"
	"slices"
)

// Missing returns the items of items that other lacks.
func Missing[T comparable](items, other []T) (lacking []T) {
	if slices.Equal(items, other) {
		return nil
	}
	present := make(map[T]bool, len(other))
	for _, item := range other {
		present[item] = true
	}
	for _, item := range items {
		if !present[item] {
			lacking = append(lacking, item)
		}
	}
	return lacking
}

// CommonEnds returns how many items two lists share at the start, and how many more at the end.
func CommonEnds[T comparable](a, b []T) (head, tail int) {
	for head < len(a) && head < len(b) && a[head] == b[head] {
		head++
	}
	for tail < len(a)-head && tail < len(b)-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// SortedSet sorts s in place, and returns it without its repeats.
func SortedSet[T cmp.Ordered](s []T) []T {
	slices.Sort(s)
	return slices.Clip(slices.Compact(s))
}
