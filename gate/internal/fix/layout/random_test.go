package layout

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/internal/document"
)

// randomYAML writes objects in block and flow style. Each value and comment is a word of its own, such as é7 and c8.
type randomYAML struct {
	*rand.Rand
	words int
	paths [][]string
}

func (r *randomYAML) word(prefix string) string {
	r.words++
	return fmt.Sprint(prefix, r.words)
}

func (r *randomYAML) comment() string {
	if r.IntN(3) > 0 {
		return ""
	}
	return []string{" ", "\t"}[r.IntN(2)] + r.word("# c")
}

func (r *randomYAML) members(path []string, each func(key string, path []string)) {
	for _, i := range r.Perm(4)[:1+r.IntN(3)] {
		inner := append(slices.Clip(path), "abcd"[i:i+1])
		r.paths = append(r.paths, inner)
		each(fmt.Sprintf([]string{"%s", "%s", `"%s"`, "'%s'"}[r.IntN(4)], inner[len(path)]), inner)
	}
}

func (r *randomYAML) flow(path []string) string {
	if len(path) > 2 || r.IntN(3) > 0 {
		return fmt.Sprintf([]string{"%s", `"%s"`, "'%s'", "[%s]"}[r.IntN(4)], r.word("é"))
	}
	var members []string
	r.members(path, func(key string, path []string) { members = append(members, key+": "+r.flow(path)) })
	return "{" + strings.Join(members, ", ") + "}"
}

func (r *randomYAML) block(path []string, indent string) (text string) {
	r.members(path, func(key string, path []string) {
		if r.IntN(4) == 0 {
			text += indent + r.word("# c") + "\n"
		}
		switch text += indent + key + ":"; r.IntN(6) {
		case 0, 1, 2:
			if len(path) < 3 {
				text += r.comment() + "\n" + r.block(path, indent+strings.Repeat(" ", 2+r.IntN(3)))
				return
			}
			text += "\n" + indent + "- " + r.word("é") + r.comment() + "\n"
		case 3:
			text += " |" + r.comment() + "\n" + indent + "  " + r.word("é") + "\n\n" + indent + "  \t" + r.word("é") + "\n"
		default:
			text += " " + r.flow(path) + r.comment() + "\n"
		}
	})
	return text
}

func valueAt(t *testing.T, text string, path []string) string {
	t.Helper()
	docs, err := document.Parse("", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	n := docs[0]
	for _, key := range path {
		n = n.Get(key)
	}
	return n.JSON()
}

var word = regexp.MustCompile(`(é|# c)\d+`)

func wordsOf(text string) []string { return slices.Sorted(slices.Values(word.FindAllString(text, -1))) }

func TestAMoveLosesNoValueAndNoComment(t *testing.T) {
	moved := 0
	const trials = 1000
	for seed := range uint64(trials) {
		r := &randomYAML{Rand: rand.New(rand.NewPCG(seed, 0))}
		text := r.block(nil, "")
		if seed%2 == 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		near := r.paths[r.IntN(len(r.paths))]
		move := Move{From: r.paths[r.IntN(len(r.paths))], To: slices.Concat(near[:len(near)-1], []string{"x", "y"}[:1+r.IntN(2)])}
		got, err := parsed(t, text).Apply([]Move{move}, ParseDocument)
		if errors.Is(err, ErrLayout) {
			continue // A comment has no place between brackets.
		}
		if moved++; err != nil {
			t.Fatalf("seed %d, %v: %v\n%s", seed, move, err, text)
		}
		if valueAt(t, got.Text, move.To) != valueAt(t, text, move.From) || !slices.Equal(wordsOf(got.Text), wordsOf(text)) ||
			seed%2 == 0 && strings.Count(got.Text, "\n") != strings.Count(got.Text, "\r\n") {
			t.Fatalf("seed %d, %v: from\n%s\nto\n%s", seed, move, text, got.Text)
		}
	}
	if moved < trials*9/10 {
		t.Errorf("only %d of %d moves were made", moved, trials)
	}
}

// FuzzEdits makes every edit on every member. None may panic, whatever it refuses.
func FuzzEdits(f *testing.F) {
	f.Add("a:\n  # b\n  b: &x [1]\n  c: |\n    d: {e: *x}\nf: {<<: {g: 1}, h}\n")
	f.Add("- a: 1\r\n  ? b\r\n  : - 2\r\n---\r\n{\"c\": [[]]}")
	f.Add("a:")
	f.Add("  ?\r  : a:")
	f.Fuzz(func(_ *testing.T, text string) {
		file, err := edit.NewFile([]byte(text))
		if err != nil {
			return
		}
		tree, err := ParseDocument(file.Text)
		if err != nil {
			return
		}
		for _, n := range tree.Nodes[:min(len(tree.Nodes), 20)] {
			if !n.IsMember() {
				continue
			}
			wrapped, _ := tree.Wrap(n, "", "")
			unwrapped, _ := tree.Unwrap(n)
			edit.Apply(tree.Text, tree.Rekey(n, "x", wrapped))
			edit.Apply(tree.Text, unwrapped)
			for root, from := n.Parent, []string{n.Key}; root != nil && root.Kind == Object; root, from = root.Parent, append([]string{root.Key}, from...) {
				for _, to := range [][]string{{"x", "y"}, {"a", "x"}, from[:1]} {
					_, _ = tree.Apply([]Move{{Root: slices.Index(tree.Nodes, root), From: from, To: to}}, ParseDocument)
				}
			}
		}
	})
}
