//go:build !windows

package cli

import (
	"errors"
	"os"
	"syscall"
)

func enableEscapes(*os.File) bool { return true }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
