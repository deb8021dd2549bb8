package render

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// Output is what a chart renders.
type Output struct {
	objects []*Object
	// lines holds every line of every scalar, by where it stands.
	lines map[spot]string
	// scalars holds the same for searching, one after the other.
	scalars strings.Builder
}

// Object is one rendered object.
type Object struct {
	APIVersion, Kind, Namespace, Name string
	// Template is the file that rendered it, from the chart's folder.
	Template string

	node *document.Node
	// origin tells the object from all others without its name, which may be random.
	origin string
}

// spot is one line of one scalar: the path ".spec.ports[0].name", or ".data.config#3".
type spot struct{ origin, kind, path string }

const crdKind = "CustomResourceDefinition"

func parse(text []byte, namespace string) (*Output, error) {
	out := &Output{lines: map[spot]string{}}
	counts := map[string]int{}
	for part := range bytes.SplitSeq(append([]byte("\n"), text...), []byte("\n---\n# Source: ")) {
		source, body, _ := bytes.Cut(part, []byte("\n"))
		_, template, _ := strings.Cut(string(source), "/")
		body, schemas := cutSchemas(body)
		docs, err := document.ParseAsHelm(template, body)
		if err != nil {
			// The parser's message may quote a secret.
			return nil, fmt.Errorf("the output of %s cannot be read as YAML", template)
		}
		for _, doc := range objectsIn(docs) {
			metadata := doc.Get("metadata")
			o := &Object{
				APIVersion: doc.Get("apiVersion").Text(), Kind: doc.Get("kind").Text(), Template: template, node: doc,
				Namespace: cmp.Or(metadata.Get("namespace").Text(), namespace), Name: metadata.Get("name").Text(),
			}
			counts[template+o.Kind]++
			o.origin = template + " " + strconv.Itoa(counts[template+o.Kind])
			out.objects = append(out.objects, o)
			out.add(o, "", doc)
			out.lines[spot{o.origin, o.Kind, "schemas"}] = schemas
		}
	}
	return out, nil
}

// cutSchemas takes the versions out of a CRD. They are most of what a chart with CRDs prints, and parsing them would take
// longer than rendering did.
func cutSchemas(body []byte) (rest []byte, schemas string) {
	if !bytes.Contains(body, []byte("\nkind: "+crdKind+"\n")) || bytes.Contains(body, []byte("\n---")) {
		return body, ""
	}
	head, versions, _ := bytes.Cut(body, []byte("\n  versions:\n"))
	if !bytes.Contains(head, []byte("\nmetadata:")) || !bytes.Contains(head, []byte("\nkind: ")) {
		return body, ""
	}
	return head, string(versions)
}

func objectsIn(docs []*document.Node) (objects []*document.Node) {
	for _, doc := range docs {
		if items := doc.Get("items"); strings.HasSuffix(doc.Get("kind").Text(), "List") && items.Is(document.Array) {
			for _, item := range items.Items() {
				objects = append(objects, item)
			}
		} else if doc.Is(document.Object) {
			objects = append(objects, doc)
		}
	}
	return objects
}

var digest = lazyregexp.New(`^[0-9a-f]{32,128}$`)

func (out *Output) add(o *Object, path string, n *document.Node) {
	for key, member := range n.Pairs() {
		out.add(o, path+"."+key, member)
	}
	for i, item := range n.Items() {
		out.add(o, path+"["+strconv.Itoa(i)+"]", item)
	}
	if n.Len() > 0 {
		return
	}
	text := n.Text()
	if decoded, err := base64.StdEncoding.DecodeString(text); err == nil && o.Kind == "Secret" && strings.HasPrefix(path, ".data.") {
		text = string(decoded)
	}
	if strings.Contains(path, ".annotations.") && (digest().MatchString(text) || strings.Contains(strings.ToLower(path), "checksum")) {
		// A checksum only restarts pods when something else changes.
		return
	}
	out.scalars.WriteString(text + "\x00")
	lines := strings.Split(text, "\n")
	if strings.HasPrefix(text, "-----BEGIN ") {
		// A generated key does not always have the same number of lines.
		lines = []string{text}
	}
	for i, line := range lines {
		out.lines[spot{o.origin, o.Kind, path + "#" + strconv.Itoa(i)}] = line
	}
}

// IsEmpty reports whether the chart rendered no object.
func (out *Output) IsEmpty() bool { return len(out.objects) == 0 }

// Shows reports whether some scalar of the output holds a text.
func (out *Output) Shows(text string) bool {
	return strings.Contains(out.scalars.String(), text)
}
