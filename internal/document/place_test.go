package document

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/schemadiff/schemadiff/internal/textenc"
)

func walk(n *Node, visit func(*Node)) {
	visit(n)
	for i := range n.children {
		walk(&n.children[i], visit)
	}
}

// written lists the bytes of every key and value below the roots, in the order of the tree.
func written(t *testing.T, data []byte) (pieces []string) {
	t.Helper()
	docs, err := ParseWithPlaces("f", data)
	if err != nil {
		t.Fatal(err)
	}
	for _, doc := range docs {
		walk(doc, func(n *Node) {
			p := n.Place()
			if p.Key != (textenc.Span{}) {
				pieces = append(pieces, string(data[p.Key.Start:p.Key.End]))
			}
			if n != doc {
				pieces = append(pieces, string(data[p.Value.Start:p.Value.End]))
			}
		})
	}
	return pieces
}

// In want, the pieces are separated by "·".
var placeTests = []struct{ name, text, want string }{
	{"JSON", "{\n \"é\\n\" : [ 1.0, null,\n\"🙂\" ], \"b\":{ }}", "\"é\\n\"·[ 1.0, null,\n\"🙂\" ]·1.0·null·\"🙂\"·\"b\"·{ }"},
	{"JSON stream", `{"a":1} {"b":true}`, `"a"·1·"b"·true`},
	{"block", "é: 🙂 x # note\nb:\n  c: 1\n  d:\n  - 2 # two\n\n# end\n", "é·🙂 x·b·c: 1\n  d:\n  - 2·c·1·d·- 2·2"},
	{"flow", "a: {é: [x, y , ], # ]\n  b: {}, c, d: }", "a·{é: [x, y , ], # ]\n  b: {}, c, d: }·é·[x, y , ]·x·y·b·{}·c··d·"},
	{"a pair in a list", "- [a: 1, b]", "[a: 1, b]·a: 1·a·1·b"},
	{"quotes", "'it''s': \"a \\\" \\\\\"\n\"b\": ''\nc: 'x\n  y'", "'it''s'·\"a \\\" \\\\\"·\"b\"·''·c·'x\n  y'"},
	{"folded plain text", "a: one\n  two#2\n\n  three # no\nb: 1", "a·one\n  two#2\n\n  three·b·1"},
	{"block scalars", "a: |+ # note\n  # x\n   y\n\nb: >-\nc: 1", "a·|+ # note\n  # x\n   y·b·>-·c·1"},
	{"nothing", "a:\nb: &x\n!!str c: ~\nd:\n-\n- 1\n? e\nf: 1", "a··b··c·~·d·-\n- 1··1·e··f·1"},
	{"anchors and tags", "a: &x !!str 1\n&k b: !!map &y # c\n  &j c: ! 2\nd: *x\n*j : 3", "a·1·b·&j c: ! 2·c·2·d·*x·*j·3"},
	{"merge keys", "a: &x {b: 1}\nc:\n  <<: *x\nd: *x", "a·{b: 1}·b·1·c·<<: *x·b·1·d·*x·b·1"},
	{"documents", "%YAML 1.1\n---\na: 1\n...\n--- {b: 2}\n---\n---\n- é", "a·1·b·2·é"},
	{"rare line ends", "a: \"x\u2028 y\"\u0085b: 1\rc: 2", "a·\"x\u2028 y\"·b·1·c·2"},
}

func TestPlaces(t *testing.T) {
	plain := func(s string) []byte { return []byte(s) }
	wide := func(s string) (b []byte) {
		for _, unit := range utf16.Encode([]rune(s)) {
			b = binary.LittleEndian.AppendUint16(b, unit)
		}
		return b
	}
	for _, saved := range []struct {
		name, mark, lineEnd string
		encode              func(string) []byte
	}{
		{"UTF-8", "", "\n", plain},
		{"a mark and CRLF", "\ufeff", "\r\n", plain},
		{"UTF-16", "\ufeff", "\r\n", wide},
	} {
		save := func(s string) []byte { return saved.encode(strings.ReplaceAll(s, "\n", saved.lineEnd)) }
		for _, tt := range placeTests {
			var want []string
			for piece := range strings.SplitSeq(tt.want, "·") {
				want = append(want, string(save(piece)))
			}
			if got := written(t, save(saved.mark+tt.text)); !slices.Equal(got, want) {
				t.Errorf("%s in %s:\n got %q\nwant %q", tt.name, saved.name, got, want)
			}
		}
	}
}

func TestStylesAndAnchors(t *testing.T) {
	docs, err := ParseWithPlaces("f", []byte("'a': &x\n  b: [\"c\"]\nd: *x\ne: |\n  f\n"+wide(40)))
	if err != nil {
		t.Fatal(err)
	}
	doc := docs[0]
	for name, tt := range map[string]struct {
		node       *Node
		key, value Style
		anchored   bool
	}{
		"a":    {doc.Get("a"), SingleQuoted, Block, true},
		"a.b":  {doc.Get("a").Get("b"), Plain, Flow, true},
		"d":    {doc.Get("d"), Plain, Alias, false},
		"d.b0": {doc.Get("d").Get("b").At(0), Plain, DoubleQuoted, true},
		"e":    {doc.Get("e"), Plain, BlockScalar, false},
	} {
		if p := tt.node.Place(); p.KeyStyle != tt.key || p.Style != tt.value || p.Anchored != tt.anchored {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}

// FuzzPlaces checks that ranges lie in the file, and that the bytes of a simple scalar are that scalar.
func FuzzPlaces(f *testing.F) {
	for _, tt := range placeTests {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		docs, err := ParseWithPlaces("f", []byte(text))
		if err != nil {
			return
		}
		file, _ := textenc.NewFile([]byte(text))
		for _, doc := range docs {
			walk(doc, func(n *Node) {
				p := n.Place()
				got := text[p.Value.Start:p.Value.End]
				simple := n.Kind == String && p.Style == Plain && !strings.ContainsAny(n.text, whiteSpace)
				if simple && got != string(file.Encode(n.text)) {
					t.Errorf("%q is placed at %q", n.text, got)
				}
			})
		}
	})
}
