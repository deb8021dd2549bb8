package files

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// maxLinkSize is the longest target that a symbolic link can have.
const maxLinkSize = 4096

// listZip reads only the archive's directory. The sizes stated there are counted against the limits at once, and
// reading holds each entry to its stated size.
func (s *Set) listZip(archive io.ReaderAt, size int64) error {
	guard := &directoryGuard{ReaderAt: archive, size: size, counted: size}
	directory, err := zip.NewReader(guard, size)
	guard.counted = 0 // Entries are read through the guard too.
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("truncated or corrupt archive: its zip directory is missing or damaged")
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // entryPath words that one.
		return damaged(err)
	}

	type member struct {
		File
		entry zipEntry
	}
	members := make([]member, len(directory.File))
	s.Files = make([]*File, 0, len(members))
	var links []link
	for i, header := range directory.File {
		p, err := entryPath(header.Name)
		if err != nil {
			return err
		}
		unpacked := int64(min(header.UncompressedSize64, math.MaxInt64))
		if header.CompressedSize64 > uint64(size) {
			return damaged(fmt.Errorf("%s is larger than the archive", p))
		}
		packed := int64(header.CompressedSize64)
		if err := cmp.Or(s.budget.addEntry(), s.budget.addUnpacked(unpacked), s.budget.addCompressed(unpacked, packed)); err != nil {
			return err
		}
		mode := header.Mode()
		if mode.IsDir() || strings.HasSuffix(header.Name, `\`) || skips(p) {
			continue
		}
		m := &members[i]
		m.entry = zipEntry{header: header, archive: archive}
		m.File = File{Path: p, Display: p, Size: unpacked, content: &m.entry}
		if mode&fs.ModeSymlink == 0 || unpacked > maxLinkSize {
			s.Files = append(s.Files, &m.File)
			continue
		}
		target, err := m.Read(nil)
		if err != nil {
			return err
		}
		l, err := symbolicLink(p, string(target))
		if err != nil {
			return err
		}
		links = append(links, l)
	}
	return s.finish(links)
}

// directoryGuard stops archive/zip from loading a directory that is past the limits, which it would do whole and
// whatever count the archive states. The directory ends the archive, so before a read at a new lowest offset the
// guard counts the headers from there on.
type directoryGuard struct {
	io.ReaderAt
	size    int64
	counted int64 // the offset from which headers have been counted
	headers int64
}

func (g *directoryGuard) ReadAt(p []byte, off int64) (int, error) {
	if 0 <= off && off < g.counted {
		if err := limit.FileSize.Check(g.size - off); err != nil {
			return 0, err
		}
		piece := make([]byte, min(g.counted-off, 64<<10))
		for at := off; at < g.counted; at += int64(len(piece)) {
			n, _ := g.ReaderAt.ReadAt(piece[:min(int64(len(piece)), g.counted-at)], at) // The real read reports a fault.
			g.headers += int64(bytes.Count(piece[:n], []byte("PK\x01\x02")))
		}
		g.counted = off
	}
	if err := limit.Entries.Check(g.headers); err != nil {
		return 0, err
	}
	return g.ReaderAt.ReadAt(p, off)
}

// zipEntry is the content of one file in a zip archive.
type zipEntry struct {
	header  *zip.File
	archive io.ReaderAt
}

func (e *zipEntry) read(buf []byte, size int64) ([]byte, error) {
	h := e.header
	if h.Flags&1 != 0 {
		return nil, errors.New("is encrypted")
	}
	offset, err := h.DataOffset()
	if err != nil {
		return nil, damaged(err)
	}
	packed := region{from: e.archive, offset: offset}
	switch h.Method {
	case zip.Store:
		buf, err = packed.read(buf, size)
	case zip.Deflate:
		buf = sized(buf, size)
		err = inflateWhole(buf, packed, int64(h.CompressedSize64))
	default:
		err = fmt.Errorf("zip compression method %d is not read; unpack the archive and pass the folder", h.Method)
	}
	if err != nil {
		return nil, err
	}
	if crc32.ChecksumIEEE(buf) != h.CRC32 {
		return nil, damaged(errors.New("checksum mismatch"))
	}
	return buf, nil
}

// inflater is a decompressor with its buffer, which are costly to make for each of thousands of small files.
type inflater struct {
	source *bufio.Reader
	output io.Reader
}

var inflaters = sync.Pool{New: func() any {
	source := bufio.NewReaderSize(nil, 64<<10)
	return &inflater{source: source, output: flate.NewReader(source)}
}}

// inflateWhole fills out from a deflate stream, which must hold exactly that much.
func inflateWhole(out []byte, from region, packedSize int64) error {
	if err := limit.FileSize.Check(packedSize); err != nil {
		return err
	}
	z := inflaters.Get().(*inflater)
	defer inflaters.Put(z)
	z.source.Reset(io.NewSectionReader(from, 0, packedSize))
	if err := z.output.(flate.Resetter).Reset(z.source, nil); err != nil {
		return err
	}
	if _, err := io.ReadFull(z.output, out); err != nil {
		return damaged(err)
	}
	var extra [1]byte
	switch _, err := io.ReadFull(z.output, extra[:]); {
	case err == nil:
		return damaged(errors.New("larger than the size that its header states"))
	case !errors.Is(err, io.EOF):
		return damaged(err)
	}
	return nil
}
