package gitops_test

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/files"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

var update = flag.Bool("update", false, "rewrite the file called want in each archive")

// memory is a repository by the names of its files.
type memory map[string]string

func (m memory) Read(name string) ([]byte, error) {
	if text, ok := m[name]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (m memory) Below(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m)), func(name string) bool { return dir != "." && !strings.HasPrefix(name, dir+"/") })
}

func (memory) Root(string) string { return "." }

func (m memory) read(t testing.TB) *gitops.Repository {
	t.Helper()
	repository, err := gitops.Read(t.Context(), &files.Set{Source: m}, m.Below("."))
	if err != nil {
		t.Fatal(err)
	}
	return repository
}

func describeChart(c gitops.Chart) string {
	form := [...]string{"unresolved", "pinned", "ranged", "computed", "git", "local", "archive"}[c.Form]
	if c.Guessed {
		form += ", guessed"
	}
	return strings.Join(strings.Fields(fmt.Sprintf("%s %s %s %s %s (%s) at %s:%d", c.Name, c.Version, c.Digest, c.Repository, c.Path, form, c.At.File, c.At.Line)), " ")
}

// describeValues writes one line for each scalar, with the place from which it won.
func describeValues(out *strings.Builder, path string, v *tree.Value) {
	for i, child := range v.Children {
		if v.Members() != nil {
			describeValues(out, strings.TrimPrefix(path+"."+child.Key, "."), child)
		} else {
			describeValues(out, fmt.Sprintf("%s[%d]", path, i), child)
		}
	}
	if len(v.Children) > 0 || path == "" {
		return
	}
	text := string(v.JSON())
	if v.Unknown {
		text = "unknown"
	} else if v.Secret {
		text = "secret " + text
	}
	fmt.Fprintf(out, "  %s = %s  %s:%d\n", path, text, v.At.File, v.At.Line)
}

func describe(r *gitops.Repository) string {
	var out strings.Builder
	for _, release := range gitops.Distinct(r.Releases) {
		fmt.Fprintf(&out, "release %s/%s: %s\n", release.Namespace, release.Name, describeChart(release.Chart))
		describeValues(&out, "", release.Values)
		for _, u := range release.Unread {
			fmt.Fprintf(&out, "  unread %s at %s:%d: %s\n", u.What, u.File, u.Line, u.Why)
		}
	}
	for _, o := range r.Objects {
		if group, _ := o.GroupVersion(); strings.HasSuffix(group, "example.com") || group == "apps" {
			fmt.Fprintf(&out, "object %s %s/%s at %s:%d, partial %v\n", o.TextAt("kind"), o.Namespace(), o.Name(), o.Get("apiVersion").At.File, o.Get("apiVersion").At.Line, o.Partial)
			if spec := o.Get("spec"); spec != nil {
				describeValues(&out, "spec", spec)
			}
		}
	}
	for _, remote := range r.Remotes {
		fmt.Fprintf(&out, "remote %s at version %s\n", remote.Address, remote.Version)
	}
	for _, u := range r.Unread {
		fmt.Fprintf(&out, "unread %s at %s:%d: %s\n", u.What, u.File, u.Line, u.Why)
	}
	return out.String()
}

func archives(t testing.TB) map[string]*txtar.Archive {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = archive
	}
	return all
}

// filesOf returns all of an archive but its last file, which says what is wanted.
func filesOf(archive *txtar.Archive) memory {
	m := memory{}
	for _, f := range archive.Files[:len(archive.Files)-1] {
		m[f.Name] = string(f.Data)
	}
	return m
}

func TestRead(t *testing.T) {
	for path, archive := range archives(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got, want := describe(filesOf(archive).read(t)), &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if d := cmp.Diff(string(want.Data), got); d != "" {
				t.Errorf("(-want +got):\n%s", d)
			}
		})
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	for path, archive := range archives(t) {
		want := describe(filesOf(archive).read(t))
		for _, saving := range []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
			saved := filesOf(archive)
			for name, text := range saved {
				saved[name], _ = saving.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
			}
			if d := cmp.Diff(want, describe(saved.read(t))); d != "" {
				t.Errorf("%s in %v (-want +got):\n%s", path, saving, d)
			}
		}
	}
}

func TestKustomizationsThatDoubleAtEachLevelEnd(t *testing.T) {
	m := memory{"40/kustomization.yaml": "resources: [a.yaml]", "40/a.yaml": "{apiVersion: v1, kind: ConfigMap}"}
	for i := range 40 {
		m[fmt.Sprintf("%d/kustomization.yaml", i)] = fmt.Sprintf("resources: [../%d, ../%[1]d]", i+1)
	}
	repository, err := gitops.Read(t.Context(), &files.Set{Source: m}, []string{"0/kustomization.yaml"})
	if err == nil && len(repository.Unread) == 0 {
		t.Error("no limit was reported")
	}
}

// FuzzRead puts any text in the place of one file of one of the repositories.
func FuzzRead(f *testing.F) {
	var repositories []memory
	all := archives(f)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		m := filesOf(all[path])
		for i, name := range m.Below(".") {
			f.Add(uint8(len(repositories)), uint8(i), m[name])
		}
		repositories = append(repositories, m)
	}
	f.Fuzz(func(t *testing.T, repository, file uint8, text string) {
		before := repositories[int(repository)%len(repositories)]
		after, name := maps.Clone(before), before.Below(".")[int(file)%len(before)]
		after[name] = text
		describe(after.read(t))
		if _, err := gitops.Compare(t.Context(), before, after, []string{name}); err != nil {
			t.Fatal(err)
		}
	})
}

// TestAnyFieldMayBeMissingOrOfAnotherType spoils each value of each repository in turn, which the fuzzer is slow to do.
func TestAnyFieldMayBeMissingOrOfAnotherType(t *testing.T) {
	for _, archive := range archives(t) {
		m := filesOf(archive)
		for name, text := range maps.Clone(m) {
			docs, _ := tree.Parse(name, []byte(text))
			for i, doc := range docs {
				for _, spoiled := range spoil(doc) {
					m[name] = ""
					for _, doc := range slices.Replace(slices.Clone(docs), i, i+1, spoiled) {
						m[name] += "---\n" + string(doc.JSON()) + "\n"
					}
					for _, release := range m.read(t).Releases {
						if release.Values == nil || release.Values.Kind != document.Object {
							t.Fatalf("with %s as\n%s\na release has the values %s", name, m[name], release.Values.JSON())
						}
					}
				}
			}
			m[name] = text
		}
	}
}

// spoil returns every value that differs from v in that one part is gone or is something else.
func spoil(v *tree.Value) []*tree.Value {
	list := &tree.Value{Kind: document.Array, Children: []*tree.Value{{}, v.WithText("x")}}
	all := []*tree.Value{{}, v.WithText("${X}"), list}
	for i, child := range v.Children {
		all = append(all, v.WithChildren(slices.Delete(slices.Clone(v.Children), i, i+1)))
		for _, spoiled := range spoil(child) {
			all = append(all, v.WithChildren(slices.Replace(slices.Clone(v.Children), i, i+1, spoiled.Named(child.Key))))
		}
	}
	return all
}
