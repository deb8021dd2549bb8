// Gendoc writes the man pages and the shell completions that a release ships. It is a program of its own so that the
// command does not carry a Markdown renderer.
//
//	go run ./internal/cli/gendoc FOLDER
//
// It fills FOLDER/man and FOLDER/completions. The pages bear the date in SOURCE_DATE_EPOCH, if that is set.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra/doc"

	"github.com/schemadiff/schemadiff/cmd/schemadiff/internal/cli"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: gendoc FOLDER")
	}
	if err := generate(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func generate(folder string) error {
	man, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	if err := errors.Join(os.MkdirAll(man, 0o777), os.MkdirAll(completions, 0o777)); err != nil {
		return err
	}
	root := cli.NewCommand("")
	root.DisableAutoGenTag = true
	return errors.Join(
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "schemadiff", Manual: "schemadiff manual"}, man),
		root.GenBashCompletionFileV2(filepath.Join(completions, "schemadiff.bash"), true),
		root.GenZshCompletionFile(filepath.Join(completions, "_schemadiff")),
		root.GenFishCompletionFile(filepath.Join(completions, "schemadiff.fish"), true),
		root.GenPowerShellCompletionFileWithDesc(filepath.Join(completions, "schemadiff.ps1")),
	)
}
