package npmsdk

import (
	"bytes"
	"hash/maphash"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

// recentDocs remembers what was read of a file's latest comments, most of which it repeats close by. A comment takes
// the place of any other with the same slot.
type recentDocs [64]struct {
	gap        []byte
	doc        string
	deprecated *model.Deprecation
}

var docSeed = maphash.MakeSeed()

// doc reads the comments before token i. A deprecation ends the comment or, on a function, is a second one.
func (p *parser) doc(i int) (string, *model.Deprecation) {
	gap := p.Gap(i)
	known := &p.docs[maphash.Bytes(docSeed, gap)%uint64(len(p.docs))]
	if !bytes.Equal(known.gap, gap) {
		known.gap = gap
		known.doc, known.deprecated = p.readDoc(i)
	}
	return known.doc, known.deprecated
}

func (p *parser) readDoc(i int) (string, *model.Deprecation) {
	text, deprecatedAt := p.buffer[:0], -1
	for comment := range p.DocComments(i) {
		for line := range bytes.Lines(comment) {
			line = bytes.TrimLeft(line, " \t")
			if len(line) > 0 && line[0] == '*' {
				line = bytes.TrimPrefix(line[1:], []byte(" "))
			}
			if rest, ok := bytes.CutPrefix(line, []byte("@deprecated")); ok {
				line, deprecatedAt = rest, len(text)
			}
			text = append(text, line...)
		}
	}
	p.buffer = text
	if deprecatedAt < 0 {
		return prose(text), nil
	}
	return prose(text[:deprecatedAt]), &model.Deprecation{Message: prose(text[deprecatedAt:])}
}

func prose(text []byte) string {
	text = pulumi.Prose(text)
	if escaped := []byte("&#47;"); bytes.Contains(text, escaped) {
		text = bytes.ReplaceAll(text, []byte("*&#47;"), []byte("*/"))
	}
	return string(text)
}
