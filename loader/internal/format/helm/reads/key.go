package reads

import (
	"hash/fnv"
	"strconv"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/model"
)

// Key is a place in a chart's values that the templates name, with what they do there.
type Key struct {
	// Keys are the members that a template names, as in .Values.image.tag.
	Keys map[string]*Key
	// Each stands for every item or member that a range visits, and Picked for the one that a computed key selects.
	// Either may be nil.
	Each, Picked *Key

	// Use says whether the value has a bearing on the output, and Rest whether all that lies below it has.
	Use, Rest model.Reading
	// Omitted are the members for which Rest does not hold, since omit always takes them out first.
	Omitted []string
	// Printed says that the value is used as text or as a number, and Serialized that it goes through toYaml or its kin.
	Printed, Serialized bool
	// Probed says that a template asks for the value's type, and so is likely to take several.
	Probed bool
	// Places are the spots in the output that the value feeds.
	Places map[model.Spot]bool
	// Remarks are the messages of fail, and the lines of NOTES.txt, that setting the value brings out.
	Remarks []string
	// At is where a template first names the value.
	At model.Location

	parent *Key
	depth  int
	// digest stands for the path and the default.
	digest uint64
	// defaults are what the chart and its parents give for the value, the strongest first.
	defaults []*document.Node
	// isRoot marks the values of a chart or of a subchart.
	isRoot bool
	// fallsBack says that the value goes through default, which passes over a false or a zero.
	fallsBack bool
	// global is the outermost chart's global, which a subchart sees in place of its own.
	global *Key
	// assigned is what templates have put into the value, with set or merge.
	assigned *dict
	// assignedBelow is the same for all that lies within it.
	assignedBelow []*dict
}

// deepest bounds the keys that a template which calls itself can name.
const deepest = 24

func (k *Key) member(name string) *Key {
	if k.Keys[name] == nil {
		if k.Keys == nil {
			k.Keys = map[string]*Key{}
		}
		var defaults []*document.Node
		for _, d := range k.defaults {
			if d = d.Get(name); d != nil {
				defaults = append(defaults, d)
			}
		}
		k.Keys[name] = k.child(name, defaults)
	}
	return k.Keys[name]
}

func (k *Key) each() *Key {
	if k.Each == nil {
		k.Each = k.child("*", k.defaultsBelow())
	}
	return k.Each
}

func (k *Key) picked() *Key {
	if k.Picked == nil {
		k.Picked = k.child("?", k.defaultsBelow())
	}
	return k.Picked
}

func (k *Key) child(name string, defaults []*document.Node) *Key {
	c := &Key{parent: k, depth: k.depth + 1, defaults: defaults, digest: mix(k.digest, name)}
	if len(defaults) > 0 {
		c.digest = mix(c.digest, defaults[0].Text()+strconv.FormatBool(defaults[0].Len() > 0))
	}
	return c
}

func (k *Key) defaultsBelow() (below []*document.Node) {
	for _, d := range k.defaults {
		for _, member := range d.Pairs() {
			below = append(below, member)
		}
		for _, item := range d.Items() {
			below = append(below, item)
		}
	}
	return below
}

// mark records a use of the value, which is also one of every object on the way to it.
func (k *Key) mark(use model.Reading) {
	for ; k != nil && k.Use < use; k = k.parent {
		k.Use = use
	}
}

// mix adds text to a digest.
func mix(digest uint64, text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return (digest*31 + 1) * (h.Sum64() | 1)
}
