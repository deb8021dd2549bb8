// Package userfile reads the files that a user names beside the releases: a policy, a template, a changelog, code.
package userfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

// Read returns the content of a file, within [limit.FileSize]. Its error is "path: cause".
func Read(path string) (data []byte, err error) {
	f, err := os.Open(path)
	if err == nil {
		defer f.Close()
		data, err = limit.FileSize.ReadAll(f)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return data, nil
}

// ReadText is [Read] for a file whose text is wanted, in UTF-8.
func ReadText(path string) ([]byte, error) {
	data, err := Read(path)
	if err != nil {
		return nil, err
	}
	text, err := textenc.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}
