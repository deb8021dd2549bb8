package usage

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/usage/golang"
	"github.com/schemadiff/schemadiff/gate/internal/usage/python"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/typescript"
)

// languages are those in which programs are read. To add one, write a package that parses it to the tree of package
// syntax, and list it here.
var languages = []*syntax.Language{python.Language, typescript.Language, golang.Language}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// LanguageOf returns the language of a source file, or nil.
func LanguageOf(name string) *syntax.Language {
	for _, l := range languages {
		if slices.Contains(l.Extensions, extension(name)) {
			return l
		}
	}
	return nil
}

// languageOfRuntime returns the language that a Pulumi project file names, or nil.
func languageOfRuntime(runtime string) *syntax.Language {
	for _, l := range languages {
		if slices.Contains(l.Runtimes, runtime) {
			return l
		}
	}
	return nil
}

func isData(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, extension(name)) || files.IsYAML(name) ||
		// deployment.j2 may be a manifest, where nginx.conf.j2 and _helpers.tpl are not. Files of any sort end in .in.
		files.HasTemplateSuffix(name) && extension(name) != ".in" &&
			strings.Count(path.Base(name), ".") == 1 && !strings.HasPrefix(path.Base(name), "_")
}

// isOtherSource reports whether a file is in a language that Pulumi supports and we do not read.
func isOtherSource(name string) bool {
	return LanguageOf(name) == nil && slices.Contains([]string{".cs", ".fs", ".vb", ".java", ".kt", ".scala"}, extension(name))
}

// isWanted reports whether a file in a folder is worth opening.
func isWanted(name string) bool {
	return LanguageOf(name) != nil || isData(name) || isOtherSource(name)
}

// importsPulumi reports whether a source for .NET or the JVM is part of a Pulumi program.
func importsPulumi(text []byte) bool {
	return containsAny(text, "using Pulumi", "open Pulumi", "Imports Pulumi", "import com.pulumi.")
}

func unreadLanguage(name, language string) error {
	var known []string
	for _, l := range languages {
		known = append(known, l.Name)
	}
	return fmt.Errorf("%s: cannot read a program in this language (%s), only in %s and YAML; "+
		"pass a file written by `pulumi stack export` instead", name, language, strings.Join(known, ", "))
}
