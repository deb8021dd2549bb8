// Package lazyregexp compiles a regular expression when it is first used. Packages that only some commands need have
// dozens, which would otherwise slow the start of every command.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns the function that gives the compiled expression, as [regexp.MustCompile] does.
func New(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
