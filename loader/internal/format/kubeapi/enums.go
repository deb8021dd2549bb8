package kubeapi

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// enumBlock starts the list that a cluster adds to the description of a field with an enum. Each line has the form
//
//	" - `"Never"` means that kubelet never pulls an image."
const enumBlock = "Possible enum values:\n"

// documentEnums gives each line of those lists to the value that it is about. Left in the field's docstring, the notice
// that deprecates one value would deprecate the field, and the list would read as an edit beside a published file.
func documentEnums(types []*model.Type) {
	for _, t := range types {
		for _, f := range t.Fields {
			doc, block, found := strings.Cut(f.Doc, enumBlock)
			if !found {
				continue
			}
			f.Doc = strings.TrimSpace(doc)
			enum := f.Type.Enum
			if f.Type.Elem != nil {
				enum = f.Type.Elem.Enum
			}
			for _, line := range strings.Split("\n"+block, "\n - `")[1:] {
				value, text, _ := strings.Cut(line, "`")
				if i := slices.IndexFunc(enum, func(e model.EnumValue) bool { return string(e.Value) == value }); i >= 0 {
					describe(&enum[i], strings.TrimSpace(text))
				}
			}
		}
	}
}

func describe(value *model.EnumValue, doc string) {
	value.Doc = doc
	for _, label := range [...]string{"Deprecated:", "DEPRECATED:", "Deprecated.", "(deprecated)"} {
		if _, notice, found := strings.Cut(doc, label); found {
			value.Deprecated = &model.Deprecation{Message: strings.TrimSpace(notice)}
		}
	}
}
