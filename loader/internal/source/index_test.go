//go:build realdata

package source_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/loader/internal/archivetest"
	"github.com/schemadiff/schemadiff/loader/internal/source/sourcetest"
)

// index serves the same versions of every package, as a Python index, an npm registry, a chart repository and an OCI
// registry. The name of a package, or of a chart repository, says how the server fails for it.
type index struct {
	// stalled gets a value when the download of the package "interrupted" is half done.
	stalled chan struct{}
	// witness is the file that a package's own code would create, if it were run.
	witness string
}

var published = []string{"1.0.0", "1.1.0", "1.2.0-rc.1", "1.2.0", "1.10.0"}

type object = map[string]any

func (x *index) handler() http.Handler {
	mux := http.NewServeMux()
	route := func(pattern string, isArchive bool, body func(*http.Request) []byte) {
		mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) { x.serve(w, r, isArchive, body(r)) })
	}
	route("/simple/{name}/", false, pythonPage)
	route("/wheels/{name}/{version}/{file}", true, x.wheel)
	route("/npm/{name}", false, npmDocument)
	route("/npm/{name}/-/{version}/package.tgz", true, x.npmArchive)
	route("/charts/{name}/index.yaml", false, chartIndex)
	route("/charts/{name}/{version}/acme.tgz", true, func(r *http.Request) []byte { return chart(r.PathValue("version")) })
	mux.HandleFunc("/v2/", serveOCI)
	return mux
}

func (x *index) serve(w http.ResponseWriter, r *http.Request, isArchive bool, body []byte) {
	name := r.PathValue("name")
	_, password, _ := r.BasicAuth()
	authorized := password == sourcetest.Secret || r.Header.Get("Authorization") == "Bearer "+sourcetest.Secret
	if code, err := strconv.Atoi(strings.TrimPrefix(name, "status-")); err == nil {
		w.WriteHeader(code)
		return
	}
	if name == "private" && !authorized {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if !isArchive || name != "truncated" && name != "stalled" && name != "interrupted" {
		_, _ = w.Write(body)
		return
	}
	_, _ = w.Write(body[:len(body)/2])
	http.NewResponseController(w).Flush()
	if name == "interrupted" && r.Method == http.MethodGet {
		x.stalled <- struct{}{}
	}
	if name != "truncated" && r.Method == http.MethodGet {
		<-r.Context().Done()
	}
}

func pythonPage(r *http.Request) []byte {
	name := r.PathValue("name")
	page := fmt.Sprintf(`<!DOCTYPE html><a href="/wheels/%s/0.9.0/%[1]s-0.9.0.tar.gz">%[1]s-0.9.0.tar.gz</a>`, name)
	for _, version := range published {
		version = strings.Replace(version, "-rc.", "rc", 1)
		file := fmt.Sprintf("%s-%s-py3-none-any.whl", strings.ReplaceAll(name, "-", "_"), version)
		requires := ""
		if version == "1.10.0" {
			requires = ` data-requires-python="&gt;=3.50"`
		}
		page += fmt.Sprintf(`<a href="/wheels/%s/%s/%s"%s>%[3]s</a>`, name, version, file, requires)
	}
	return []byte(page)
}

func (x *index) wheel(r *http.Request) []byte {
	name, version := r.PathValue("name"), r.PathValue("version")
	code := fmt.Sprintf("open(%q, 'w')", x.witness)
	if path.Ext(r.URL.Path) == ".gz" {
		return archivetest.TarGz(archivetest.Files(name+"-0.9.0/setup.py", code))
	}
	info := fmt.Sprintf("%s-%s.dist-info/", name, version)
	return archivetest.Zip(archivetest.Files(
		"acme/api", "api "+version,
		"acme.pth", "import os; "+code,
		info+"METADATA", fmt.Sprintf("Metadata-Version: 2.1\nName: %s\nVersion: %s\nRequires-Dist: status-500\n", name, version),
		info+"WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		info+"RECORD", "",
	))
}

func npmDocument(r *http.Request) []byte {
	name, versions := r.PathValue("name"), object{}
	for _, version := range published {
		tarball := fmt.Sprintf("http://%s/npm/%s/-/%s/package.tgz", r.Host, strings.ReplaceAll(name, "/", "%2f"), version)
		versions[version] = object{"name": name, "version": version, "dist": object{"tarball": tarball}}
	}
	return encode(object{"name": name, "dist-tags": object{"latest": "1.2.0"}, "versions": versions})
}

func (x *index) npmArchive(r *http.Request) []byte {
	script := "echo > " + x.witness
	manifest := object{
		"name": r.PathValue("name"), "version": r.PathValue("version"),
		"scripts": object{"prepack": script, "prepare": script, "install": script},
	}
	return archivetest.TarGz(archivetest.Files("package/package.json", string(encode(manifest)), "package/api", "api "+r.PathValue("version")))
}

func chartMetadata(version string) object {
	return object{"apiVersion": "v2", "name": "acme", "version": version}
}

func chart(version string) []byte {
	return archivetest.TarGz(archivetest.Files("acme/Chart.yaml", string(encode(chartMetadata(version))), "acme/api", "api "+version))
}

func chartIndex(r *http.Request) []byte {
	var entries []object
	versions := published
	if r.PathValue("name") == "short" {
		versions = []string{"1.2", "1.2.1"}
	}
	for _, version := range versions {
		entry := chartMetadata(version)
		entry["urls"] = []string{version + "/acme.tgz"}
		entries = append(entries, entry)
	}
	longer := object{"apiVersion": "v2", "name": "acme-extras", "version": "1.1.5", "urls": []string{"absent.tgz"}}
	return encode(object{"apiVersion": "v1", "entries": object{"acme": entries, "acme-extras": []object{longer}}})
}

func serveOCI(w http.ResponseWriter, r *http.Request) {
	const manifestType = "application/vnd.oci.image.manifest.v1+json"
	// The chart "prefixed" has a "v" before each tag, lists them on two pages, and wants a token that anyone can get.
	// The tags of "guarded" are shown to helm alone, as if it had a login.
	prefix, tags := "", published
	if strings.Contains(r.URL.Path, "/prefixed/") {
		prefix, tags = "v", []string{"v1.2.0", "v1.10.0", "latest"}
		if r.Header.Get("Authorization") != "Bearer anyone" {
			w.Header().Set("WWW-Authenticate", `Bearer realm="https://`+r.Host+`/v2/token",service="charts"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		if path.Base(r.URL.Path) == "list" && !r.URL.Query().Has("last") {
			tags = []string{"v1.0.0", "v1.1.0"}
			w.Header().Set("Link", "<"+r.URL.Path+`?last=v1.1.0>; rel="next"`)
		}
	} else if strings.Contains(r.URL.Path, "/guarded/") && !strings.HasPrefix(r.UserAgent(), "Helm") {
		w.WriteHeader(http.StatusForbidden)
		return
	}
	objects := map[string][]byte{"v2": nil, "list": encode(object{"tags": tags}), "token": encode(object{"token": "anyone"})}
	describe := func(mediaType string, data []byte) object {
		digest := fmt.Sprintf("sha256:%x", sha256.Sum256(data))
		objects[digest] = data
		return object{"mediaType": mediaType, "digest": digest, "size": len(data)}
	}
	for _, version := range published {
		objects[prefix+version] = encode(object{
			"schemaVersion": 2,
			"config":        describe("application/vnd.cncf.helm.config.v1+json", encode(chartMetadata(version))),
			"layers":        []object{describe("application/vnd.cncf.helm.chart.content.v1.tar+gzip", chart(version))},
		})
		describe(manifestType, objects[prefix+version])
	}
	body, ok := objects[path.Base(r.URL.Path)]
	if !ok {
		http.NotFound(w, r)
		return
	}
	if slices.Contains(strings.Split(r.URL.Path, "/"), "manifests") {
		w.Header().Set("Content-Type", manifestType)
	}
	w.Header().Set("Docker-Content-Digest", fmt.Sprintf("sha256:%x", sha256.Sum256(body)))
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
}

func encode(value object) []byte {
	data, _ := json.Marshal(value) // Maps of strings always encode.
	return data
}
