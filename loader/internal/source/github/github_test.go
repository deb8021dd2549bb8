package github

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/loader/internal/source/sourcetest"
)

func mirror(t *testing.T) (*source.Env, *httptest.Server) {
	const swagger = "/api/openapi-spec/swagger.json"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch strings.TrimPrefix(r.URL.Path, "/raw/") {
		case "kubernetes/kubernetes/v1.32.0" + swagger:
			fmt.Fprint(w, "api minor")
		case "kubernetes/kubernetes/v1.32.3" + swagger:
			fmt.Fprint(w, "api patch")
		case "kubernetes/kubernetes/v1.1.0" + swagger:
			fmt.Fprint(w, "Please sign in")
		case "kubernetes/kubernetes/v1.2.0" + swagger:
			fmt.Fprint(w, "broken")
		case "kubernetes/kubernetes/v1.3.0" + swagger:
			w.WriteHeader(http.StatusUnauthorized)
		case "kubernetes/kubernetes/v1.4.0" + swagger:
			w.Header().Set("Content-Length", "100")
			fmt.Fprint(w, "api cut short")
		case "pulumi/pulumi-acme/v4.20.0/provider/cmd/pulumi-resource-acme/schema.json":
			fmt.Fprint(w, "api provider")
		case "others/pulumi-acme/v1.0.0/schema.json":
			fmt.Fprint(w, "api component")
		case "pulumi/pulumi-acme/v2.0.0/provider/cmd/pulumi-resource-acme/schema.json":
			fmt.Fprint(w, "../../../acme/schema.json")
		case "pulumi/pulumi-acme/v2.0.0/acme/schema.json":
			fmt.Fprint(w, "api linked")
		case "pulumi/pulumi-acme/v2.1.0/schema.json":
			fmt.Fprint(w, "../v2.0.0/acme/schema.json")
		case "pulumi/pulumi-acme/v3.0.0/sdk/schema.json", "pulumi/pulumi-acme/v3.1.0/assets/schema.json",
			"pulumi/pulumi-acme/v3.2.0/registry/schema.json", "pulumi/pulumi-acme/v3.3.0/schema.yaml":
			fmt.Fprint(w, "api elsewhere")
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	env := sourcetest.Env(t)
	env.GitHubURL = strings.Replace(server.URL, "://", "://"+sourcetest.Secret+"@", 1) + "/raw/"
	return env, server
}

func TestLoadOnceThenFromTheCache(t *testing.T) {
	env, server := mirror(t)
	for range 2 {
		for _, c := range []struct {
			source                 source.Source
			locator, text, release string
		}{
			{Kubernetes{}, "k8s:1.32", "minor", "kubernetes 1.32"},
			{Kubernetes{}, "k8s:v1.32.3", "patch", "kubernetes 1.32.3"},
			{Pulumi{}, "pulumi:acme@4.20.0", "provider", "acme 4.20.0"},
			{Pulumi{}, "pulumi:others/acme@v1.0.0", "component", "acme 1.0.0"},
			{Pulumi{}, "pulumi:acme@2.0.0", "linked", "acme 2.0.0"},
			{Pulumi{}, "pulumi:acme@3.0.0", "elsewhere", "acme 3.0.0"},
			{Pulumi{}, "pulumi:acme@3.1.0", "elsewhere", "acme 3.1.0"},
			{Pulumi{}, "pulumi:acme@3.2.0", "elsewhere", "acme 3.2.0"},
			{Pulumi{}, "pulumi:acme@3.3.0", "elsewhere", "acme 3.3.0"},
		} {
			if api := sourcetest.Expect(t, c.source, env, c.locator, c.text); api.Name+" "+api.Version != c.release {
				t.Errorf("%s is %s %s", c.locator, api.Name, api.Version)
			}
		}
		server.Close()
	}
}

func TestFaultsLeaveNoCacheEntry(t *testing.T) {
	env, _ := mirror(t)
	for locator, phrase := range map[string]string{
		"k8s:1.1":                 "not an API model",
		"pulumi:acme@2.1.0":       "leads outside",
		"k8s:1.2":                 "syntax error",
		"k8s:1.3":                 "401",
		"k8s:1.4":                 "truncated",
		"k8s:1.99":                "no such release",
		"k8s:latest":              "write k8s:1.32",
		"k8s:1.32/../x":           "history",
		"k8s:1.32.0/x":            "write k8s:1.32",
		"pulumi:acme":             "write pulumi:NAME@VERSION",
		"pulumi:acme@latest":      "name a version",
		"pulumi:acme@4.20":        "whole version",
		"pulumi:../../acme@1.0.0": "not the name",
		"pulumi:acme?x@1.0.0":     "not the name",
	} {
		var s source.Source = Pulumi{}
		if strings.HasPrefix(locator, "k8s:") {
			s = Kubernetes{}
		}
		_, err := s.Load(t.Context(), env, locator)
		sourcetest.ExpectError(t, err, phrase)
	}
	sourcetest.ExpectEntries(t, env.Cache.Dir, 0)
}

func TestKubernetesRanges(t *testing.T) {
	env, _ := mirror(t)
	sourcetest.ExpectRange(t, Kubernetes{}, env, "k8s:1.9..1.11", "k8s:1.9 k8s:1.10 k8s:1.11")
	sourcetest.ExpectRange(t, Kubernetes{}, env, "k8s:v1.32.0..v1.32.1", "k8s:1.32.0 k8s:1.32.1")
	sourcetest.ExpectRange(t, Kubernetes{}, env, "k8s:1.32", "k8s:1.32")
	for _, locator := range []string{"k8s:1.32..1.29", "k8s:1.29.0..1.32.0", "k8s:1.29..latest", "k8s:1.0..1.9999999999", "k8s:1..2"} {
		_, err := Kubernetes{}.Expand(t.Context(), env, locator)
		sourcetest.ExpectError(t, err, "range runs")
	}
}
