package files

import (
	"bytes"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// scratch holds the buffers of one worker. What is read into them is valid until its next call.
type scratch struct{ own, other []byte }

func (s *scratch) read(f *File) ([]byte, error) { return readInto(&s.own, f) }

func readInto(buf *[]byte, f *File) ([]byte, error) {
	if !f.isInMemory() && f.Size <= limit.FileSize.Max {
		*buf = sized(*buf, f.Size)
	}
	return f.Read(*buf)
}

// sameBytes reports whether two files of one size are the same. If either cannot be read, they are not.
func (s *scratch) sameBytes(a, b *File) bool {
	zippedA, _ := a.content.(*zipEntry)
	zippedB, _ := b.content.(*zipEntry)
	if zippedA != nil && zippedB != nil {
		if zippedA.header.CRC32 != zippedB.header.CRC32 {
			return false
		}
		if s.samePacked(zippedA, zippedB) {
			return true
		}
	}
	dataA, errA := readInto(&s.own, a)
	dataB, errB := readInto(&s.other, b)
	return errA == nil && errB == nil && bytes.Equal(dataA, dataB)
}

// samePacked reports whether two entries are the same as they lie in their archives, which saves inflating one.
func (s *scratch) samePacked(a, b *zipEntry) bool {
	size := int64(a.header.CompressedSize64)
	if a.header.Method != b.header.Method || a.header.Flags != b.header.Flags ||
		size != int64(b.header.CompressedSize64) || size > limit.FileSize.Max {
		return false
	}
	s.own, s.other = sized(s.own, size), sized(s.other, size)
	return a.readPacked(s.own) == nil && b.readPacked(s.other) == nil && bytes.Equal(s.own, s.other)
}

func (e *zipEntry) readPacked(buf []byte) error {
	offset, err := e.header.DataOffset()
	if err != nil {
		return err
	}
	_, err = region{from: e.archive, offset: offset}.read(buf, int64(len(buf)))
	return err
}
