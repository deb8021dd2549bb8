package fix

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

// A transformation, a mock or a policy picks resources by their type token: `if args.type == "aws:s3/bucketV2:BucketV2"`.
// After a rename it would pass the resource by, and neither the gate nor a compiler would notice.

// typeString is a string of the user's that may be a type token, a part of one, or a URN.
type typeString struct {
	text string
	at   model.Location
	// others are the strings of the same list, keys or `or`. If they name the successor too, the rename changes nothing.
	others []string
}

// checkTokens refuses to rename a kind if a string fits its token and not that of its successor.
func (r *round) checkTokens(old, successor *model.Kind) error {
	products := usage.TargetOf(r.Before).Products
	if len(products) == 0 {
		return nil
	}
	before, after := fitsToken(products[0], old), fitsToken(products[0], successor)
	namesSuccessor := func(text string) bool { return strings.Contains(text, ":") && after(text) && !before(text) }
	for _, s := range r.stringsOfTypes() {
		// "Browser" is a part of BrowserSettings too, but a test of how the token ends would no longer hold.
		endsOnlyOld := endsToken(s.text, old) && !endsToken(s.text, successor)
		if before(s.text) && (!after(s.text) || endsOnlyOld) && !slices.ContainsFunc(s.others, namesSuccessor) {
			return fmt.Errorf("its type is also named in a string (%s)", position(s.at))
		}
	}
	return nil
}

// fitsToken returns the test for a string that is a part of a kind's token, in either form, or a URN of the kind.
func fitsToken(product string, k *model.Kind) func(string) bool {
	short, full := product+":"+k.Name.String(), product+":"+k.Name.Group+"/"+lowerFirst(k.Name.Name)+":"+k.Name.Name
	return func(text string) bool {
		return strings.Contains(short, text) || strings.Contains(full, text) ||
			strings.Contains(text, short+"::") || strings.Contains(text, full+"::") ||
			strings.HasPrefix(text, product+":") && isTokenOf(text, k)
	}
}

// endsToken reports whether a string ends as a kind's token does.
func endsToken(text string, k *model.Kind) bool {
	return strings.HasSuffix(k.Name.Name, text[strings.LastIndexByte(text, ':')+1:])
}

// stringsOfTypes finds the strings in all programs, since a transformation may lie far from what it sees, and in the
// stacks' settings.
func (r *round) stringsOfTypes() []typeString {
	if r.typeStrings != nil {
		return r.typeStrings
	}
	r.typeStrings = []typeString{}
	for _, program := range r.Code.Programs() {
		r.findTypeStrings(program.Name, program.Body, false)
	}
	for _, name := range r.Code.Files() {
		if isSettings, _ := path.Match("Pulumi.*y*ml", path.Base(name)); !isSettings {
			continue
		}
		if f, err := r.open(name); err == nil && len(f.Nodes) > 0 {
			r.findTypeSettings(f, f.Nodes[0].Get("config"))
		}
	}
	return r.typeStrings
}

// findTypeStrings adds the strings at and below a node. One without a colon, such as "BucketV2", could be any name, and
// counts only where it is compared with a type.
func (r *round) findTypeStrings(file string, n *syntax.Node, compared bool) {
	if n == nil {
		return
	}
	first := len(r.typeStrings)
	if isText(n) && strings.Contains(n.Text, ":") || n.Op == syntax.String && compared && len(n.Text) > 1 {
		r.typeStrings = append(r.typeStrings, typeString{text: n.Text, at: model.Location{File: file, Line: int(n.Line)}})
	}
	compares := n.Op == syntax.Equal || n.Op == syntax.In || n.Op == syntax.Call
	compared = compares && slices.ContainsFunc(n.Kids, readsType) || n.Op == syntax.List && compared
	for _, kid := range n.Kids {
		r.findTypeStrings(file, kid, compared)
	}
	if found := r.typeStrings[first:]; len(found) > 0 && (n.Op == syntax.List || n.Op == syntax.Object || n.Op == syntax.Or) {
		texts := alternatives(n)
		for i := range found {
			if slices.Contains(texts, found[i].text) {
				found[i].others = texts
			}
		}
	}
}

// isText reports whether a node is a string or a key.
func isText(n *syntax.Node) bool { return n.Op == syntax.String || n.Op == syntax.Pair }

// alternatives returns the items of a list, the keys of an object, or what the tests of an `or` compare with.
func alternatives(n *syntax.Node) (texts []string) {
	for _, kid := range n.Kids {
		switch {
		case kid == nil:
		case kid.Op == syntax.Or, kid.Op == syntax.Equal, kid.Op == syntax.In, kid.Op == syntax.List:
			texts = append(texts, alternatives(kid)...)
		case isText(kid):
			texts = append(texts, kid.Text)
		}
	}
	return texts
}

// readsType reports whether an expression starts from something that is named like a resource's type: args.type_.lower().
func readsType(n *syntax.Node) bool {
	if n == nil || !slices.Contains([]syntax.Op{syntax.Name, syntax.Attr, syntax.Index, syntax.Call}, n.Op) {
		return false
	}
	return slices.Contains([]string{"type", "typ", "resourcetype", "typetoken", "token"}, use.Fold(n.Text)) || len(n.Kids) > 0 && readsType(n.Kids[0])
}

// findTypeSettings adds the strings of a stack's settings, from which a program may take the types that it picks.
func (r *round) findTypeSettings(f *file, n *layout.Node) {
	if n == nil {
		return
	}
	var texts []string
	for _, kid := range n.Kids {
		texts = append(texts, kid.Key, kid.Text())
	}
	for i, text := range texts {
		// With one colon it is the name of a setting: "aws:region".
		if strings.Count(text, ":") > 1 {
			r.typeStrings = append(r.typeStrings, typeString{text, f.location(n.Kids[i/2]), texts})
		}
	}
	for _, kid := range n.Kids {
		r.findTypeSettings(f, kid)
	}
}
