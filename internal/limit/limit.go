// Package limit holds the bounds on untrusted input, and the error that names the one that was passed.
// docs/limits.md gives the largest real input beside each.
package limit

import (
	"fmt"
	"io"
)

// Limit is a named bound.
type Limit struct {
	Name string
	Max  int64
	unit string
}

// The limits.
var (
	// Download bounds one fetched file, and standard input.
	Download = Limit{"download size", 512 << 20, "bytes"}
	// Unpacked bounds all the files of one release together.
	Unpacked = Limit{"unpacked size", 4 << 30, "bytes"}
	// Expansion bounds how many times larger than an archive its content may be. Sizes alone cannot refuse a bomb
	// before it has filled the memory.
	Expansion = Limit{"compression ratio", 200, "to 1"}
	// FileSize bounds one file that is read whole.
	FileSize = Limit{"file size", 256 << 20, "bytes"}
	// Entries bounds the files in one archive or folder.
	Entries = Limit{"archive entries", 500_000, "entries"}
	// Values bounds the values in one JSON or YAML file, each of which takes some 70 bytes of memory.
	Values = Limit{"document size", 5_000_000, "values"}
	// Nesting bounds the depth of a document, a type or an expression.
	Nesting = Limit{"nesting", 500, "levels"}
	// AliasExpansion bounds the nodes that the aliases of one YAML file stand for.
	AliasExpansion = Limit{"YAML alias expansion", 1_000_000, "nodes"}
	// SchemaMerging bounds the work of combining the allOf, anyOf and oneOf of one release, which can grow
	// exponentially.
	SchemaMerging = Limit{"schema merging", 5_000_000, "steps"}
	// RemoteFiles bounds the files that are fetched for one release's remote references.
	RemoteFiles = Limit{"remote references", 1000, "files"}
	// ReferenceChain bounds the references that lead from one to the next without reaching a schema.
	ReferenceChain = Limit{"reference chain", 100, "references"}
)

// Check returns an [*Error] if n is past the limit.
func (l Limit) Check(n int64) error {
	if n > l.Max {
		return &Error{Limit: l}
	}
	return nil
}

// ReadAll reads r to its end, or returns an [*Error] as soon as it has more bytes than the limit allows.
func (l Limit) ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, l.Max+1))
	if err == nil {
		err = l.Check(int64(len(data)))
	}
	if err != nil {
		return nil, err
	}
	return data, nil
}

// Error says that an input is past a limit.
type Error struct{ Limit Limit }

func (e *Error) Error() string {
	l := e.Limit
	if l.unit == "bytes" {
		return fmt.Sprintf("over the %s limit of %d MiB", l.Name, l.Max>>20)
	}
	return fmt.Sprintf("over the %s limit of %d %s", l.Name, l.Max, l.unit)
}
