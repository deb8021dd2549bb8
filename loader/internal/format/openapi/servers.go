package openapi

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// describeServers states what the nearest list of servers puts before an operation's path. Hosts belong to a
// deployment, not to an API.
func (r *reader) describeServers(owners []jsonschema.Schema) {
	nearest := func(key string) *document.Node {
		if i := slices.IndexFunc(owners, func(s jsonschema.Schema) bool { return s.Node.Get(key).Len() > 0 }); i >= 0 {
			return owners[i].Node.Get(key)
		}
		return r.root.Node.Get(key)
	}
	if r.isSwagger {
		addAttribute(r.kind, model.Behavior, "base path", cleanBase(r.root.Node.Get("basePath").Text()))
		addAttribute(r.kind, model.Behavior, "protocol", anyOf(nearest("schemes").Texts()))
		return
	}
	var paths, allowed []string
	for _, server := range nearest("servers").Items() {
		r.spend(r.root)
		defaults := basePath(server, "", "")
		paths = append(paths, defaults)
		for name, variable := range server.Get("variables").Pairs() {
			for _, value := range variable.Get("enum").Texts() {
				if other := basePath(server, name, value); r.spend(r.root) && other != defaults {
					allowed = append(allowed, other)
				}
			}
		}
	}
	addAttribute(r.kind, model.Behavior, "base path", cmp.Or(anyOf(paths), "/"))
	for _, path := range allowed {
		addAttribute(r.kind, model.Convenience, "other base path", path)
	}
}

// basePath returns the path of a server's address, with a value for one variable and the defaults for the rest.
func basePath(server *document.Node, variable, value string) string {
	address, names := splitRoute(server.Get("url").Text())
	for _, name := range names {
		text := server.Get("variables").Get(name).Get("default").Text()
		if name == variable {
			text = value
		}
		address = strings.Replace(address, "{}", text, 1)
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return cleanBase(u.Path)
}

func cleanBase(path string) string { return "/" + strings.Trim(path, "/") }

// anyOf lists alternatives, each once and in order.
func anyOf(texts []string) string {
	texts = slices.DeleteFunc(slices.Sorted(slices.Values(texts)), func(text string) bool { return text == "" })
	return strings.Join(slices.Compact(texts), " or ")
}
