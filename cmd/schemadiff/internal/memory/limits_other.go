//go:build !linux

package memory

func allowances() []allowance { return nil }
