package files

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"

	"github.com/schemadiff/schemadiff/internal/limit"
)

func isTar(head []byte) bool {
	const magicOffset = 257
	return len(head) >= blockSize && hasPrefix(head[magicOffset:], "ustar\x00", "ustar  \x00")
}

// listGzip reads a compressed tar archive, or one compressed file.
func (s *Set) listGzip(ctx context.Context, packed *io.SectionReader) error {
	buffered := bufio.NewReaderSize(packed, 256<<10)
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return damaged(err)
	}
	consumed := func() int64 {
		offset, _ := packed.Seek(0, io.SeekCurrent) // Asking cannot fail.
		return offset - int64(buffered.Buffered())
	}
	stream := bufio.NewReader(&meter{ctx: ctx, from: unzipped, budget: s.budget, consumed: consumed})
	head, err := stream.Peek(blockSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return damaged(err)
	}
	if !isTar(head) {
		data, err := limit.FileSize.ReadAll(stream)
		if err != nil {
			return damaged(err)
		}
		s.setSingle(memory(data), int64(len(data)))
		return nil
	}
	if err := s.readTar(stream); err != nil {
		return err
	}
	// The checksum of everything that was read follows the end of the tar archive.
	if _, err := io.Copy(io.Discard, stream); err != nil && !errors.Is(err, gzip.ErrHeader) { // Padding is no fault.
		return damaged(err)
	}
	return nil
}

func (s *Set) listTar(ctx context.Context, archive io.Reader) error {
	return s.readTar(bufio.NewReaderSize(&meter{ctx: ctx, from: archive, budget: s.budget}, 256<<10))
}

// readTar reads the stream once, and keeps the files that some format may want.
func (s *Set) readTar(stream io.Reader) error {
	kept := &store{budget: s.budget}
	s.storage = closers{s.storage, kept}
	archive := tar.NewReader(io.MultiReader(stream, cutShort{}))
	var links []link
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return s.finish(links)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) { // entryPath words that one.
			return damaged(err)
		}
		if err := s.budget.addEntry(); err != nil {
			return err
		}
		if header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		p, err := entryPath(header.Name)
		if err != nil {
			return err
		}
		if skips(p) {
			continue
		}
		switch header.Typeflag {
		case tar.TypeReg, tar.TypeGNUSparse:
			f := &File{Path: p, Display: p, Size: header.Size}
			f.content, err = kept.add(archive, header.Size)
			s.Files = append(s.Files, f)
		case tar.TypeSymlink:
			var l link
			l, err = symbolicLink(p, header.Linkname)
			links = append(links, l)
		case tar.TypeLink:
			l := link{path: p}
			l.target, err = entryPath(header.Linkname)
			links = append(links, l)
		}
		if err != nil {
			return err
		}
	}
}

// cutShort follows a tar archive, which has its own end marker. Without it, archive/tar takes an archive that is cut
// between two entries for a whole one.
type cutShort struct{}

func (cutShort) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }

// meter counts a stream's bytes against the budget as they are produced, whatever its headers claim.
type meter struct {
	ctx    context.Context
	from   io.Reader
	budget *budget
	// consumed tells how much compressed input has been used. It is nil if there is no compression.
	consumed func() int64

	err              error
	produced, before int64 // the output of the current stretch, and the input before it
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.from.Read(p[:min(len(p), 1<<20)])
	if over := m.count(int64(n)); over != nil {
		n, m.err = 0, over
	}
	return n, m.err
}

func (m *meter) count(n int64) error {
	const stretch = 1 << 20
	if m.produced += n; m.produced >= stretch && m.consumed != nil {
		now := m.consumed()
		if err := m.budget.addCompressed(m.produced, now-m.before); err != nil {
			return err
		}
		m.produced, m.before = 0, now
	}
	return m.budget.addUnpacked(n)
}

// closers closes several things as one. A member may be nil.
type closers []io.Closer

func (cs closers) Close() (err error) {
	for _, c := range cs {
		if c != nil {
			err = errors.Join(err, c.Close())
		}
	}
	return err
}
