package lockfile

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// element is an XML element with its line. An attribute is a child like any other, since MSBuild takes the two alike.
// Its methods accept nil.
type element struct {
	name     string
	line     int
	content  []byte
	children []*element
}

// get returns the first child of a name, in any case.
func (e *element) get(name string) *element {
	if e == nil {
		return nil
	}
	if i := slices.IndexFunc(e.children, func(c *element) bool { return strings.EqualFold(c.name, name) }); i >= 0 {
		return e.children[i]
	}
	return nil
}

func (e *element) text() string {
	if e == nil {
		return ""
	}
	return string(bytes.TrimSpace(e.content))
}

// find returns the elements of a name at any depth, in the order of the file.
func (e *element) find(name string) []*element {
	var found []*element
	for _, c := range e.children {
		if strings.EqualFold(c.name, name) {
			found = append(found, c)
		} else {
			found = append(found, c.find(name)...)
		}
	}
	return found
}

// parseXML returns the root of a project file.
func parseXML(name string, data []byte) (*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	// The text is UTF-8 by now, whatever its first line declares.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Entity = xml.HTMLEntity
	top := &element{}
	for open := []*element{top}; ; {
		line, _ := decoder.InputPos()
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, errorAt(name, syntax.Line, "not valid XML: "+syntax.Msg)
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, line: line}
			tag := data[start:decoder.InputOffset()]
			for _, a := range token.Attr {
				above, _, _ := bytes.Cut(tag, []byte(a.Name.Local+"="))
				e.children = append(e.children, &element{name: a.Name.Local, line: line + bytes.Count(above, []byte("\n")), content: []byte(a.Value)})
			}
			parent.children, open = append(parent.children, e), append(open, e)
			if err := limit.Nesting.Check(int64(len(open))); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", name, line, err)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.content = append(parent.content, token...)
		}
	}
	if project := top.get("project"); project != nil {
		return project, nil
	}
	return nil, errorAt(name, 0, "it holds no project")
}
