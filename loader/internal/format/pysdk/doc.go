package pysdk

import (
	"bytes"

	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
)

const paramMarker = ":param "

// docstring passes the string that is the next statement, if there is one in the block under a header at indent. The
// result is valid until the next string is read.
func (p *parser) docstring(indent int) []byte {
	if !p.within(indent) {
		return nil
	}
	text, ok := p.text()
	if ok {
		p.nextLine()
	}
	return text
}

// prose returns what a docstring says.
func (p *parser) prose(doc []byte) string {
	doc = bytes.TrimSpace(doc)
	if len(doc) == 0 {
		return ""
	}
	slot, found := p.docs.slot(doc)
	if !found {
		if reduced := pulumi.Prose(doc); len(reduced) != len(doc) {
			return p.keep(reduced)
		}
		slot.text = p.own("", doc)
	}
	return slot.text
}

// cutParams divides a docstring at its first line that starts with ":param ", and drops that marker.
func cutParams(doc []byte) (before, after []byte) {
	for from := 0; ; {
		i := bytes.Index(doc[from:], []byte(paramMarker))
		if i < 0 {
			return doc, nil
		}
		before, from = bytes.TrimRight(doc[:from+i], " \t"), from+i+len(paramMarker)
		if len(before) == 0 || before[len(before)-1] == '\n' {
			return before, doc[from:]
		}
	}
}

// paramDocs reads the entries ":param TYPE name: text" that follow the first marker.
func (p *parser) paramDocs(entries []byte) map[string]string {
	docs := map[string]string{}
	for len(entries) > 0 {
		var entry []byte
		entry, entries = cutParams(entries)
		// A Literal in the type may hold a colon.
		for i, depth := 0, 0; i < len(entry); i++ {
			switch c := entry[i]; {
			case c == '[':
				depth++
			case c == ']':
				depth--
			case c == ':' && depth == 0:
				name := entry[bytes.LastIndexByte(entry[:i], ' ')+1 : i]
				docs[p.keep(name)] = p.prose(entry[i+1:])
				i = len(entry)
			}
		}
	}
	return docs
}
