package pulumi

import (
	"strconv"

	"github.com/schemadiff/schemadiff/model"
)

// CallForms describes how a program may call a function, so that losing a way is seen as a break. A direct function
// also has the form that returns a plain result, beside the one that returns an output. Positional names its
// arguments in order, and is empty if they are passed by name.
func CallForms(direct bool, positional []string) []model.Attribute {
	var forms []model.Attribute
	add := func(keyword, value string) {
		forms = append(forms, model.Attribute{Class: model.Capability, Keyword: keyword, Value: value})
	}
	if direct {
		add("call form", "direct")
	}
	if len(positional) == 0 {
		add("call form", "named arguments")
	}
	for i, name := range positional {
		add("argument", name+" at position "+strconv.Itoa(i+1))
	}
	return forms
}
