package bump

import (
	"maps"
	"strings"
	"testing"
)

func fluxKustomization(name, folder string) string {
	return "---\n{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: " + name + "}, spec: {path: " + folder + "}}\n"
}

func applicationOf(name, folder string) string {
	return "---\n{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: " + name + "}, spec: {source: {path: " + folder + "}}}\n"
}

// inVersions returns the files in each of the folders v1, v2 and v3, with V for 1.0.0, 2.0.0 and 3.0.0, and @ for the folder.
func inVersions(texts files) files {
	all := files{}
	for _, major := range []string{"1", "2", "3"} {
		for name, text := range texts {
			all["v"+major+"/"+name] = strings.ReplaceAll(placeholder.ReplaceAllString(text, major+".0.0"), "@", "v"+major)
		}
	}
	return all
}

func TestAnotherFolderIsInstalled(t *testing.T) {
	const wrapper = "name: site\nversion: 0.1.0\ndependencies: [{name: till, repository: 'https://example.com', version: V}]"
	plain := inVersions(files{"a.yaml": till("V")})
	built := inVersions(files{"a.yaml": till("V"), "kustomization.yaml": "resources: [a.yaml]"})
	remote := inVersions(files{"kustomization.yaml": "resources: ['https://example.com/a?ref=V']"})
	flux := func(folder string) files { return files{"prod.yaml": fluxKustomization("prod", folder)} }
	argo := func(folder string) files { return files{"prod.yaml": applicationOf("prod", folder)} }
	overlay := func(folder string) files { return files{"prod/kustomization.yaml": "resources: [../" + folder + "]"} }
	set := func(folder string) files {
		return files{"prod.yaml": "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, spec: {generators: [{list: {elements: [{at: " + folder +
			"}]}}], template: {metadata: {name: prod}, spec: {source: {path: '{{at}}'}}}}}"}
	}
	renamed := func(folder string) files { return files{folder + ".yaml": fluxKustomization(folder, folder)} }
	switching := func(name string, both files, at func(folder string) files, want ...string) moveTest {
		return moveTest{name: name, both: both, before: at("v1"), after: at("v2"), want: want}
	}
	with := func(a, b files) files {
		a = maps.Clone(a)
		maps.Copy(a, b)
		return a
	}
	const upgrade = "v2/a.yaml:8" + tillMove
	checkMoves(t, []moveTest{
		switching("by Flux", plain, flux, upgrade),
		switching("by Flux, under a new name", plain, renamed, upgrade),
		switching("by an overlay", built, overlay, upgrade),
		switching("whose release has another name", inVersions(files{"a.yaml": application("@", "https://example.com", "till", "V")}), flux, upgrade),
		switching("by Argo CD", plain, argo, upgrade),
		switching("by Argo CD, a kustomization", built, argo, upgrade),
		switching("by an ApplicationSet", built, set, upgrade),
		switching("that staging has already", with(plain, files{"staging.yaml": applicationOf("staging", "v2")}), argo, upgrade),
		switching("that applies a third", inVersions(files{"a.yaml": applicationOf("a", "@/b"), "b/a.yaml": till("V")}), argo, "v2/b/a.yaml:8"+tillMove),
		switching("of a chart of Applications", inVersions(files{"Chart.yaml": "name: apps", "templates/a.yaml": till("V")}), argo, "v2/templates/a.yaml:8"+tillMove),
		switching("of a parent chart", inVersions(files{"Chart.yaml": wrapper}), argo, "v2/Chart.yaml:3"+tillMove),
		switching("of a parent chart with no address", inVersions(files{"Chart.yaml": strings.Replace(wrapper, "https://example.com", "alias:ours", 1)}), argo,
			"v2/Chart.yaml:3 unexamined: till 1.0.0 2.0.0"),
		switching("of remote manifests", remote, flux, "v2/kustomization.yaml:1 unexamined: https://example.com/a 1.0.0 2.0.0"),
		switching("with the same version", inVersions(files{"a.yaml": till("1.0.0")}), flux),
		switching("whose subfolder is not applied", inVersions(files{"b/a.yaml": till("V")}), argo),
		{
			name: "by each of two environments", both: plain,
			before: files{"all.yaml": fluxKustomization("prod", "v1") + fluxKustomization("staging", "v2")},
			after:  files{"all.yaml": fluxKustomization("prod", "v2") + fluxKustomization("staging", "v3")},
			want:   []string{upgrade, "v3/a.yaml:8 helm:https://example.com/till@2.0.0 helm:https://example.com/till@3.0.0"},
		},
		{name: "where none was", both: built, after: overlay("v2")},
		{
			name: "where none was, and it moves", both: files{"v1/kustomization.yaml": "resources: [a.yaml]"},
			before: files{"v1/a.yaml": till("1.0.0")}, after: with(overlay("v1"), files{"v1/a.yaml": till("2.0.0")}),
			want: []string{"v1/a.yaml:8" + tillMove},
		},
		{
			name: "by no one, as a file of values goes to another chart", both: inVersions(files{"Chart.yaml": wrapper}),
			before: files{"v1/values-a.yaml": "a: 1"}, after: files{"v2/values-a.yaml": "a: 1"},
		},
		{
			name: "by Applications in a circle", both: files{"a/a.yaml": applicationOf("a", "b"), "b/b.yaml": applicationOf("b", "a")},
			before: files{"a/till.yaml": till("1.0.0")}, after: files{"a/till.yaml": till("2.0.0")},
			want: []string{"a/till.yaml:8" + tillMove},
		},
	})
}
