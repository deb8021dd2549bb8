package gitrepo_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/internal/gitrepo"
	"github.com/schemadiff/schemadiff/internal/gitrepo/gittest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestChangesSinceTheMergeBase(t *testing.T) {
	ctx, scratch := t.Context(), gittest.New(t)
	scratch.Commit("fork", "same", "1", "dir/edited", "1", "moved", "long enough to be a rename", "deleted", "1", ".gitignore", "ignored")
	scratch.Commit("later", "on main", "1")
	scratch.Git("checkout", "-b", "topic", "fork")
	scratch.Git("mv", "moved", "mövéd")
	scratch.Commit("head")
	scratch.Write("dir/edited", "2", "untracked", "1", "ignored", "1")
	if err := errors.Join(
		os.Remove(filepath.Join(scratch.Dir, "deleted")),
		os.Chtimes(filepath.Join(scratch.Dir, "same"), time.Time{}, time.Unix(1, 0)),
	); err != nil {
		t.Fatal(err)
	}

	repo := must(gitrepo.Open(ctx, filepath.Join(scratch.Dir, "dir")))
	base, head := must(repo.MergeBase(ctx, "main", "HEAD")), must(repo.Resolve(ctx, "head"))
	for want, got := range map[string]any{
		"dir/":          repo.Prefix,
		"[moved mövéd]": must(repo.Changed(ctx, base, head)),
		"[deleted dir/edited moved mövéd untracked]":   must(repo.Changed(ctx, base, gitrepo.WorkTree)),
		"[.gitignore deleted dir/edited moved same]":   must(repo.Files(ctx, base)),
		"[.gitignore dir/edited mövéd same untracked]": must(repo.Files(ctx, gitrepo.WorkTree)),
		"[fork head later]":                            must(repo.Tags(ctx)),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestReadFile(t *testing.T) {
	ctx, scratch := t.Context(), gittest.New(t)
	outside := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(outside, []byte("secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	scratch.Commit("v1", "dir/a b", "text", "empty", "", "link", "-> ./dir/a b", "loop", "-> loop", "leaves", "-> "+outside, "dangles", "-> absent")
	repo := must(gitrepo.Open(ctx, scratch.Dir))
	for _, at := range []gitrepo.Commit{gitrepo.WorkTree, must(repo.Resolve(ctx, "v1"))} {
		for path, want := range map[string]string{"dir/a b": "text", "link": "text", "empty": ""} {
			if data, err := repo.ReadFile(ctx, at, path); err != nil || string(data) != want {
				t.Errorf("%s at %q is %q, %v", path, at, data, err)
			}
		}
		for path, absent := range map[string]bool{"no such": true, "dangles": true, "leaves": false, "loop": false, "dir": false} {
			if _, err := repo.ReadFile(ctx, at, path); err == nil || errors.Is(err, fs.ErrNotExist) != absent {
				t.Errorf("%s at %q gives the error %v", path, at, err)
			}
		}
	}
}

func TestAdviceMendsAShallowClone(t *testing.T) {
	ctx, scratch := t.Context(), gittest.New(t)
	scratch.Commit("fork")
	scratch.Commit("later")
	scratch.Git("checkout", "-b", "topic", "fork")
	scratch.Commit("head")
	for _, flag := range []string{"--single-branch", "--no-single-branch"} {
		clone := scratch.Clone("--depth=1", flag)
		repo := must(gitrepo.Open(ctx, clone.Dir))
		_, err := repo.MergeBase(ctx, "origin/main", "HEAD")
		_, advice, _ := strings.Cut(fmt.Sprint(err), "run: git ")
		advice, _, ok := strings.Cut(advice, " (")
		if !ok {
			t.Fatalf("got the error %v", err)
		}
		clone.Git(strings.Fields(strings.ReplaceAll(advice, `"`, ""))...)
		if base := must(repo.MergeBase(ctx, "origin/main", "HEAD")); base != must(repo.Resolve(ctx, "fork")) {
			t.Errorf("the merge base is %s", base)
		}
	}
}

func TestOutsideARepository(t *testing.T) {
	gittest.Require(t)
	folder := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(folder))
	t.Setenv("LC_ALL", "C")
	if _, err := gitrepo.Open(t.Context(), folder); !strings.Contains(fmt.Sprint(err), "not a git repository") {
		t.Errorf("got the error %v", err)
	}
}

func TestBareRepository(t *testing.T) {
	origin := gittest.New(t)
	origin.Commit("v1", "a", "text")
	repo, err := gitrepo.Open(t.Context(), origin.Clone("--bare").Dir)
	if err != nil {
		t.Fatal(err)
	}
	commit, err := repo.Resolve(t.Context(), "v1")
	if err != nil {
		t.Fatal(err)
	}
	if data, err := repo.ReadFile(t.Context(), commit, "a"); string(data) != "text" || !repo.Bare {
		t.Errorf("read %q from %+v: %v", data, repo, err)
	}

	origin.Git("clone", "--bare", ".", "inner")
	inner := filepath.Join(origin.Dir, "inner")
	if _, err := gitrepo.Open(t.Context(), inner); err != nil {
		t.Errorf("one that the user cloned into a work tree: %v", err)
	}
	origin.Commit("v2")
	if _, err := gitrepo.Open(t.Context(), inner); err == nil {
		t.Error("opened one that came with a commit")
	}
}
