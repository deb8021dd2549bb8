package typescript

import (
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
)

// aliasesIn returns those that the package.json and the tsconfig.json of a folder declare.
func aliasesIn(dir string, read func(path string) []byte) []syntax.Alias {
	aliases := packageAliases(dir, parseSettings(read(path.Join(dir, "package.json"))))
	// A tsconfig.json may extend another, whose paths start from its own folder.
	const mostExtended = 4
	file := path.Join(dir, "tsconfig.json")
	for range mostExtended {
		config := parseSettings(read(file))
		aliases = append(aliases, pathAliases(dir, path.Dir(file), get(config, "compilerOptions"))...)
		base := get(config, "extends").Text
		if !strings.HasPrefix(base, ".") {
			break
		}
		file = path.Join(path.Dir(file), strings.TrimSuffix(base, ".json")+".json")
	}
	return aliases
}

func packageAliases(dir string, manifest *syntax.Node) (aliases []syntax.Alias) {
	// The packages of a workspace import each other by name, and their sources mostly lie in src.
	asPackage := func(within, name, folder string) {
		aliases = append(aliases, syntax.Alias{Within: within, Name: name, Path: folder},
			syntax.Alias{Within: within, Name: name, Path: path.Join(folder, "src")})
	}
	if name := get(manifest, "name").Text; name != "" {
		asPackage("", name, dir)
	}
	for _, section := range [...]string{"dependencies", "devDependencies"} {
		for _, pair := range get(manifest, section).Kids {
			switch protocol, target, _ := strings.Cut(valueOf(pair).Text, ":"); {
			case pair.Text == "" || target == "":
			case protocol == "npm":
				if i := strings.LastIndexByte(target, '@'); i > 0 {
					target = target[:i]
				}
				aliases = append(aliases, syntax.Alias{Within: dir, Name: pair.Text, Package: target})
			case protocol == "file" || protocol == "link":
				asPackage(dir, pair.Text, path.Join(dir, target))
			}
		}
	}
	return aliases
}

func pathAliases(within, dir string, options *syntax.Node) (aliases []syntax.Alias) {
	baseURL := get(options, "baseUrl").Text
	base := path.Join(dir, baseURL)
	for _, pair := range get(options, "paths").Kids {
		for _, target := range valueOf(pair).Kids {
			aliases = append(aliases, syntax.Alias{
				Within: within, Name: strings.TrimRight(pair.Text, "/*"), Path: path.Join(base, strings.TrimSuffix(target.Text, "*")),
			})
		}
	}
	if baseURL != "" {
		aliases = append(aliases, syntax.Alias{Within: within, Path: base})
	}
	return aliases
}

var absent = &syntax.Node{}

// parseSettings reads JSON as the expression that it is, since a tsconfig.json may have comments and trailing commas.
// What does not parse declares nothing, and the imports that needed it are then unknown.
func parseSettings(text []byte) *syntax.Node {
	body, err := parse("settings.ts", []byte("("+string(text)+"\n)"))
	if err != nil || len(body.Kids) == 0 {
		return absent
	}
	return body.Kids[0]
}

func get(object *syntax.Node, key string) *syntax.Node {
	for _, pair := range object.Kids {
		if pair != nil && pair.Text == key {
			return valueOf(pair)
		}
	}
	return absent
}

func valueOf(pair *syntax.Node) *syntax.Node {
	if pair.Op != syntax.Pair {
		return absent
	}
	return pair.Kids[0]
}
