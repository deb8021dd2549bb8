package layout

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
)

func parsed(t *testing.T, text string) *Tree {
	t.Helper()
	tree, err := ParseDocument(text)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// withEachLineEnd runs a test with a function that gives a text the line ends of Unix, and then those of Windows.
func withEachLineEnd(t *testing.T, name string, test func(t *testing.T, saved func(string) string)) {
	for _, lineEnd := range []string{"\n", "\r\n"} {
		t.Run(name, func(t *testing.T) {
			test(t, func(text string) string { return strings.ReplaceAll(text, "\n", lineEnd) })
		})
	}
}

func TestMove(t *testing.T) {
	for _, tt := range []struct {
		name, from, to, text, want string
		err                        error
	}{
		{name: "a new name", from: "a.b", to: "a.c", text: "a:\n  'b': 1 # é\n", want: "a:\n  'c': 1 # é\n"},
		{name: "a name that needs quotes", from: "a", to: "on", text: "a: 1\n", want: "\"on\": 1\n"},
		{
			name: "to a new object, with its comments", from: "a.b", to: "c.d",
			text: "a:\n    # Why.\n    b: # Here.\n        - 1\n\n        - |\n          x\n    e: 2\nf: 3\n",
			want: "a:\n    e: 2\nf: 3\nc:\n    # Why.\n    d: # Here.\n        - 1\n\n        - |\n          x\n",
		},
		{
			name: "an empty parent goes, and its comment stays", from: "a.b", to: "c.d.e",
			text: "# Ours.\na: # Old.\n  b: 1\nf: 2\n", want: "# Ours.\n# Old.\nc:\n  d:\n    e: 1\nf: 2\n",
		},
		{name: "into an object that is there", from: "a.b", to: "c.d", text: "c:\n   e: 1\na:\n  b:\n    f: 2\n", want: "c:\n   e: 1\n   d:\n     f: 2\n"},
		{name: "to the top", from: "a.b", to: "b", text: "a:\n  b:\n    c: 1\n  d: 2\n", want: "a:\n  d: 2\nb:\n  c: 1\n"},
		{name: "below itself", from: "a", to: "a.b", text: "a: x\nc: 1\n", want: "a:\n  b: x\nc: 1\n"},
		{name: "above itself", from: "a.b", to: "a", text: "a:\n  b: x\n", want: "a: x\n"},
		{name: "no last line end", from: "a.b", to: "c", text: "a:\n  b: 1\n  d: 2", want: "a:\n  d: 2\nc: 1"},
		{name: "from the last line", from: "a.d", to: "c", text: "a:\n  b: 1\n  d: 2", want: "a:\n  b: 1\nc: 2"},
		{name: "merged", from: "a", to: "b", text: "a:\n  c: 1\n  d: 2\nb:\n  e: 3\n", want: "b:\n  e: 3\n  c: 1\n  d: 2\n"},
		{name: "with its anchor", from: "a.b", to: "c.d", text: "a:\n  b: &x 1\ne: *x\n", want: "c:\n  d: &x 1\ne: *x\n"},
		{name: "within brackets", from: "a.b", to: "c.d", text: "{a: {b: 1, e: 2}, f: 3}\n", want: "{c: {d: 1}, a: {e: 2}, f: 3}\n"},
		{name: "from brackets to a block", from: "a.e", to: "c.d", text: "a: {b: 1, e: [2]} # é\n", want: "a: {b: 1} # é\nc:\n  d: [2]\n"},
		{
			name: "from a block to brackets", from: "a", to: "c.d",
			text: "a:\n  b: x,y\n  f: yes\n  g: x?y\nc: {e: 1}\n", want: "c: {d: {b: \"x,y\", f: yes, g: \"x?y\"}, e: 1}\n",
		},
		{name: "a variable that would need quotes", from: "a", to: "c.d", text: "a: ${PORT}\nc: {e: 1}\n", err: ErrLayout},
		{name: "into empty brackets", from: "a", to: "c.d", text: "c: {} # None.\na: ${PORT} # Why.\n", want: "c: # None.\n  d: ${PORT} # Why.\n"},
		{
			name: "JSON with tabs", from: "a.e", to: "c.d",
			text: "{\n\t\"a\": {\n\t\t\"b\": 1,\n\t\t\"e\": 2\n\t}\n}\n", want: "{\n\t\"c\": {\"d\": 2},\n\t\"a\": {\n\t\t\"b\": 1\n\t}\n}\n",
		},
		{name: "onto a value", from: "a", to: "b", text: "a: 1\nb: 2\n", err: ErrTaken},
		{name: "through a value", from: "a", to: "b.c", text: "a: 1\nb: 2\n", err: ErrTaken},
		{name: "a clash in a merge", from: "a", to: "b", text: "a: {c: 1}\nb: {c: 2}\n", err: ErrTaken},
		{name: "out of an anchor", from: "a.b", to: "c", text: "a: &x\n  b: 1\nd: *x\n", err: ErrShared},
		{name: "out of a merge key", from: "d.b", to: "c", text: "a: &x\n  b: 1\nd:\n  <<: *x\n", err: ErrShared},
		{name: "an anchor past its alias", from: "a.b", to: "c", text: "a:\n  b: &x 1\n  e: *x\n", err: ErrLayout},
		{name: "a comment that would be lost", from: "a", to: "c.d", text: "a: 1 # Why.\nc: {e: 1}\n", err: ErrLayout},
	} {
		withEachLineEnd(t, tt.name, func(t *testing.T, saved func(string) string) {
			move := Move{From: strings.Split(tt.from, "."), To: strings.Split(tt.to, ".")}
			got, err := parsed(t, saved(tt.text)).Apply([]Move{move}, ParseDocument)
			if !errors.Is(err, tt.err) {
				t.Fatalf("got the error %v, want %v", err, tt.err)
			}
			if err == nil && got.Text != saved(tt.want) {
				t.Errorf("got\n%s\nwant\n%s", got.Text, tt.want)
			}
		})
	}
}

func TestMoveWithinABlockOfText(t *testing.T) {
	withEachLineEnd(t, "values", func(t *testing.T, saved func(string) string) {
		tree := parsed(t, saved("helm:\n  values: |\n    a:\n      b: 1\n      c: 2\n  other: 3\n"))
		root := slices.Index(tree.Nodes, tree.Nodes[0].Get("helm").Get("values").Kids[0])
		got, err := tree.Apply([]Move{{Root: root, From: []string{"a", "b"}, To: []string{"d", "e"}}}, ParseDocument)
		if want := saved("helm:\n  values: |\n    a:\n      c: 2\n    d:\n      e: 1\n  other: 3\n"); err != nil || got.Text != want {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func TestWrapAndUnwrap(t *testing.T) {
	for _, tt := range []struct{ name, one, list, back string }{
		{"a scalar", "a: x # é\n", "a: [x] # é\n", ""},
		{"an alias", "b: &x 1\na: *x\n", "b: &x 1\na: [*x]\n", ""},
		{"a reference", "a: ${b.id}\n", "a:\n  - ${b.id}\n", ""},
		{"brackets", "{\"a\": {\"b\": 1}}\n", "{\"a\": [{\"b\": 1}]}\n", ""},
		{"a block", "a:\n  b: 1\n\n  c: 2\nd: 3\n", "a:\n  - b: 1\n\n    c: 2\nd: 3\n", "a:\n    b: 1\n\n    c: 2\nd: 3\n"},
	} {
		withEachLineEnd(t, tt.name, func(t *testing.T, saved func(string) string) {
			tree := parsed(t, saved(tt.one))
			edits, err := tree.Wrap(tree.Nodes[0].Get("a"), "", "")
			if got, _ := edit.Apply(tree.Text, edits); err != nil || got != saved(tt.list) {
				t.Errorf("wrapped: got %q, %v", got, err)
			}
			want := tt.one
			if tt.back != "" {
				want = tt.back
			}
			tree = parsed(t, saved(tt.list))
			edits, err = tree.Unwrap(tree.Nodes[0].Get("a"))
			if got, _ := edit.Apply(tree.Text, edits); err != nil || got != saved(want) {
				t.Errorf("unwrapped: got %q, %v", got, err)
			}
		})
	}
	for text, want := range map[string]error{"a: [1, 2]": ErrNotOne, "a: []": ErrNotOne, "a: &x [1]\nb: *x": ErrShared, "a: [1 # é\n]": ErrLayout} {
		tree := parsed(t, text)
		if _, err := tree.Unwrap(tree.Nodes[0].Get("a")); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}
