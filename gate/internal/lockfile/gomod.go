package lockfile

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

func parseGoMod(name string, data []byte) (File, error) {
	lax, err := modfile.ParseLax(name, data, nil)
	if err != nil {
		return File{}, err
	}
	mod, err := modfile.Parse(name, withoutOtherDirectives(data, lax.Syntax), nil)
	if err != nil {
		return File{}, err
	}
	replacements := map[module.Version]*modfile.Replace{}
	for _, r := range mod.Replace {
		replacements[r.Old] = r
	}
	var file File
	if lax.Module != nil {
		file.Name = withoutMajor(lax.Module.Mod.Path)
	}
	usesPulumi := slices.ContainsFunc(mod.Require, func(r *modfile.Require) bool { return IsPulumiCore(r.Mod.Path) })
	for _, required := range mod.Require {
		used, line := required.Mod, required.Syntax.Start.Line
		for _, key := range []module.Version{{Path: required.Mod.Path}, required.Mod} {
			if r := replacements[key]; r != nil {
				used, line = r.New, r.Syntax.Start.Line
			}
		}
		p := Package{Ecosystem: Go, Name: withoutMajor(required.Mod.Path), Spec: used.Version, Line: line}
		if used.Version == "" {
			p = localPackage(Go, p.Name, used.Path)
			p.Line = line
		} else if withoutMajor(used.Path) != p.Name {
			p.Repository = withoutMajor(used.Path)
		}
		p.MayBeSDK = usesPulumi && !required.Indirect && !IsPulumiCore(p.Name)
		file.Packages = append(file.Packages, p)
	}
	return file, nil
}

// parseGoWork reads which modules of a Go workspace lie in the repository.
func parseGoWork(name string, data []byte) (File, error) {
	work, err := modfile.ParseWork(name, data, nil)
	if err != nil {
		return File{}, err
	}
	var file File
	for _, use := range work.Use {
		file.Members = append(file.Members, use.Path)
	}
	for _, r := range work.Replace {
		if r.New.Version == "" {
			p := localPackage(Go, withoutMajor(r.Old.Path), r.New.Path)
			p.Line = r.Syntax.Start.Line
			file.Packages = append(file.Packages, p)
		}
	}
	return file, nil
}

// IsPulumiCore reports whether a Go module is a part of Pulumi itself, and not the SDK of a package.
func IsPulumiCore(modulePath string) bool {
	return strings.HasPrefix(modulePath, "github.com/pulumi/pulumi/")
}

func withoutMajor(modulePath string) string {
	prefix, _, _ := module.SplitPathVersion(modulePath)
	return prefix
}

// withoutOtherDirectives blanks all directives but require and replace. The lax parser drops replace, and the strict
// one would refuse whatever a later Go adds.
func withoutOtherDirectives(data []byte, syntax *modfile.FileSyntax) []byte {
	data = bytes.Clone(data)
	for _, statement := range syntax.Stmt {
		var verb string
		switch s := statement.(type) {
		case *modfile.Line:
			verb = s.Token[0]
		case *modfile.LineBlock:
			verb = s.Token[0]
		}
		isWord := verb != "" && strings.Trim(verb, "abcdefghijklmnopqrstuvwxyz") == ""
		if !isWord || verb == "require" || verb == "replace" {
			continue
		}
		start, end := statement.Span()
		for i := start.Byte; i < end.Byte; i++ {
			if data[i] != '\n' {
				data[i] = ' '
			}
		}
	}
	return data
}
