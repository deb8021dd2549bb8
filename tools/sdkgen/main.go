// Command sdkgen writes the Python, Go and Node SDKs of the fixtures from their schemas, with Pulumi's own generator:
//
//	go run -C tools/sdkgen .
//
// Given a language, a schema and a folder, it writes that schema's whole SDK instead.
//
// It is a module of its own so that the program does not depend on Pulumi. Its tests check that the fixtures are
// current, and that random schemas read the same as the SDKs generated from them.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const fixtures = "../../fixtures/acme/*/schema.json"

func main() {
	log.SetFlags(0)
	var err error
	switch args := os.Args[1:]; len(args) {
	case 0:
		err = writeFixtures()
	case 3:
		err = writeSDK(args[0], args[1], args[2])
	default:
		err = errors.New("usage: sdkgen [python|go|nodejs SCHEMA FOLDER]")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func writeSDK(language, schema, folder string) error {
	files, err := wholeSDK(language, schema)
	if err != nil {
		return err
	}
	return writeFiles(folder, files)
}

func writeFixtures() error {
	schemas, err := fixtureSchemas()
	if err != nil {
		return err
	}
	for _, schema := range schemas {
		for language := range generators {
			files, err := fixtureSDK(language, schema)
			if err != nil {
				return err
			}
			if err := os.RemoveAll(sdkFolder(language, schema)); err != nil {
				return err
			}
			if err := writeFiles(sdkFolder(language, schema), files); err != nil {
				return err
			}
		}
	}
	return nil
}

func fixtureSchemas() ([]string, error) {
	schemas, err := filepath.Glob(fixtures)
	if err == nil && len(schemas) == 0 {
		err = fmt.Errorf("no file matches %s: run this in tools/sdkgen", fixtures)
	}
	return schemas, err
}

func sdkFolder(language, schema string) string { return filepath.Join(filepath.Dir(schema), language) }

func wholeSDK(language, schema string) (map[string][]byte, error) {
	generate := generators[language]
	if generate == nil {
		return nil, fmt.Errorf("there is no generator for %q", language)
	}
	data, err := os.ReadFile(schema)
	if err != nil {
		return nil, err
	}
	files, err := generate(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", schema, err)
	}
	return files, nil
}

// fixtureSDK generates an SDK and keeps only the files that say something about its API.
func fixtureSDK(language, schema string) (map[string][]byte, error) {
	files, err := wholeSDK(language, schema)
	if err != nil {
		return nil, err
	}
	switch language {
	case "go":
		trimGo(files)
	case "nodejs":
		trimNode(files)
	default:
		trimPython(files)
	}
	return files, nil
}

func trimGo(files map[string][]byte) {
	for name := range files {
		switch path.Base(name) {
		case "pulumiUtilities.go":
			files[name] = []byte("// Package internal marks a generated SDK. Its run-time helpers are left out of the fixture.\npackage internal\n")
		case "pulumiVersion.go", "doc.go", "config.go", ".gitattributes":
			delete(files, name)
		}
	}
	// A module of its own keeps the fixture out of the program's build.
	files["go.mod"] = []byte("module example.com/pulumi-acme/sdk/v2\n")
}

func trimNode(files map[string][]byte) {
	for name := range files {
		switch {
		case name == "utilities.ts":
			files[name] = []byte("// This file marks a generated SDK. Its run-time helpers are left out of the fixture.\n")
		case name == "package.json", strings.HasPrefix(name, "types/enums/"):
		case path.Ext(name) != ".ts", path.Base(name) == "index.ts":
			delete(files, name)
		}
	}
}

func trimPython(files map[string][]byte) {
	for name := range files {
		depth := strings.Count(name, "/")
		switch base := path.Base(name); {
		case base == "_utilities.py":
			files[name] = []byte("# This file marks a generated SDK. Its run-time helpers are left out of the fixture.\n")
		case base == "pulumi-plugin.json":
		case depth == 0, path.Ext(name) != ".py", base == "__init__.py" && depth > 1:
			delete(files, name)
		}
	}
}

func writeFiles(folder string, files map[string][]byte) error {
	for name, data := range files {
		name = filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
