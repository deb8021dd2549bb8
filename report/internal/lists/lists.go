// Package lists holds the few operations on slices that package slices lacks and reports need.
package lists

import "slices"

// Map returns f of each item.
func Map[T, U any](items []T, f func(T) U) []U {
	out := make([]U, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// GroupBy gathers the items with equal keys, in order of first appearance.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	if len(items) == 1 {
		return [][]T{items}
	}
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := index[k]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[k] = i
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// Distinct drops every item that equals an earlier one. It reuses the slice.
func Distinct[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		again := seen[item]
		seen[item] = true
		return again
	})
}
