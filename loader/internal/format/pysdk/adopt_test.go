package pysdk

import (
	"reflect"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/model"
)

func TestCopiedModulesLinkAsParsedOnesDoAndLeaveTheOriginals(t *testing.T) {
	parse := func(prefix string) []*module {
		set, err := files.Open(t.Context(), "../../../../fixtures/acme/v1/python")
		if err != nil {
			t.Fatal(err)
		}
		defer set.Close()
		for _, f := range set.Files {
			f.Display = prefix + f.Display
		}
		r, err := findRelease(input.New(set))
		if err != nil {
			t.Fatal(err)
		}
		modules, err := parseAll(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range modules {
			slices.Sort(m.registry.tokens) // They come out of a map.
		}
		return modules
	}
	build := func(modules []*module) *model.API {
		api := new(model.API)
		if err := link(api, modules); err != nil {
			t.Fatal(err)
		}
		pulumi.Finish(api)
		return api
	}

	originals := parse("")
	var copies []*module
	for _, m := range originals {
		copies = append(copies, m.copyAs("other/"+m.display))
	}
	if got := build(copies); len(got.Types) == 0 || !reflect.DeepEqual(got, build(parse("other/"))) {
		t.Error("the copies give another model")
	}
	if !reflect.DeepEqual(originals, parse("")) {
		t.Error("linking the copies changed the originals")
	}
}
