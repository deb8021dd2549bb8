package main

import (
	"bytes"
	"io/fs"
	"os"
	"testing"
)

func TestFixturesAreCurrent(t *testing.T) {
	schemas, err := fixtureSchemas()
	if err != nil {
		t.Fatal(err)
	}
	for _, schema := range schemas {
		for language := range generators {
			checkFixture(t, language, schema)
		}
	}
}

func checkFixture(t *testing.T, language, schema string) {
	want, err := fixtureSDK(language, schema)
	if err != nil {
		t.Fatal(err)
	}
	folder := os.DirFS(sdkFolder(language, schema))
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		got, err := fs.ReadFile(folder, name)
		if data, ok := want[name]; !ok || !bytes.Equal(got, data) {
			t.Errorf("%s: %s is out of date: run go run -C tools/sdkgen .", schema, name)
		}
		delete(want, name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range want {
		t.Errorf("%s: %s is missing: run go run -C tools/sdkgen .", schema, name)
	}
}
