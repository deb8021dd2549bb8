package gitrepo

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// batch is one git cat-file process, which starts at the first request.
type batch struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
	stderr   bytes.Buffer
	err      error // once set, the process has ended
}

// size requests an object and reads the first line of the reply.
func (b *batch) size(ctx context.Context, object string) (int64, error) {
	if b.err != nil {
		return 0, b.err
	}
	if b.replies == nil {
		if err := b.start(); err != nil {
			return 0, b.fail(ctx, err)
		}
	}
	if _, err := io.WriteString(b.requests, object+"\n"); err != nil {
		return 0, b.fail(ctx, err)
	}
	line, err := b.replies.ReadString('\n')
	if err != nil {
		return 0, b.fail(ctx, err)
	}
	size, err := strconv.ParseInt(strings.TrimSpace(line[strings.LastIndex(line, " ")+1:]), 10, 64)
	if err != nil {
		return 0, b.fail(ctx, errors.New("an object is missing from the repository"))
	}
	return size, nil
}

// read returns an object's content, in buf if it fits.
func (b *batch) read(ctx context.Context, object string, buf []byte) ([]byte, error) {
	size, err := b.size(ctx, object)
	if err != nil {
		return nil, err
	}
	if tooLarge := limit.FileSize.Check(size); tooLarge != nil {
		// The other files can still be read.
		if _, err := io.CopyN(io.Discard, b.replies, size+1); err != nil {
			return nil, b.fail(ctx, tooLarge)
		}
		return nil, tooLarge
	}
	buf = slices.Grow(buf[:0], int(size))[:size]
	if _, err = io.ReadFull(b.replies, buf); err == nil {
		_, err = b.replies.Discard(1) // A line feed ends each reply.
	}
	if err != nil {
		return nil, b.fail(ctx, fmt.Errorf("its reply was cut short: %w", err))
	}
	return buf, nil
}

func (b *batch) start() (err error) {
	b.cmd.Stderr = &b.stderr
	if b.requests, err = b.cmd.StdinPipe(); err != nil {
		return err
	}
	stdout, err := b.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	b.replies = bufio.NewReaderSize(stdout, 64<<10)
	return b.cmd.Start()
}

func (b *batch) fail(ctx context.Context, err error) error {
	b.stop()
	b.err = failure(ctx, err, b.stderr.String())
	return b.err
}

func (b *batch) stop() {
	if b.err == nil && b.cmd.Process != nil {
		b.requests.Close()
		_, _ = io.Copy(io.Discard, b.replies)
		_ = b.cmd.Wait() // Whatever went wrong has been reported by a request.
	}
	b.err = fs.ErrClosed
}
