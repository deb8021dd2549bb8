package usage

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops"
	"github.com/schemadiff/schemadiff/gate/internal/usage/data"
	"github.com/schemadiff/schemadiff/internal/userfile"
	"github.com/schemadiff/schemadiff/model"
)

// Releases returns the releases that install the chart which is compared, with their values. A file of values that no
// tool is seen to use is a release without a name.
func (c *Code) Releases(before, after *model.API) []*gitops.Release {
	inProgram := c.deployed.InProgram(c.program.Uses(TargetOf(before, after)).Documents, before, after)
	return append(c.deployed.Releases(before, after), inProgram...)
}

// WithMoved returns the code for judging a bump that moved these releases. Their values count, and no other release's.
func (c *Code) WithMoved(releases []*gitops.Release) *Code {
	narrowed := *c
	if len(c.reading.edited) > 0 {
		releases = c.deployed.AsTheyAreNow(releases)
	}
	narrowed.deployed = c.deployed.WithMoved(releases)
	return &narrowed
}

// LinesServingOthers returns the lines of values that serve a release that is not among [Code.Releases], which an edit
// for this chart could break.
func (c *Code) LinesServingOthers(before, after *model.API) map[model.Location]bool {
	return c.deployed.LinesServingOthers(before, after)
}

// gather reads the manifests and values as a whole, with the files outside the paths that they refer to.
func gather(ctx context.Context, r reading) (*data.Deployed, error) {
	var files []*data.File
	for _, content := range r.contents {
		if content.data != nil {
			files = append(files, content.data)
		}
	}
	d, err := newDisk(ctx, r)
	if err != nil {
		return nil, err
	}
	return data.Gather(ctx, d, d.shown, files)
}

func newDisk(ctx context.Context, r reading) (*disk, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	d := &disk{ctx: ctx, here: here, edited: r.edited, exclusions: r.exclusions, listed: map[string][]string{}}
	for _, given := range r.paths {
		if absolute, err := filepath.Abs(given); err == nil && given != "-" {
			d.addRoot(absolute, filepath.IsAbs(given))
		}
	}
	return d, nil
}

// disk is the file system as package gitops sees it. Names are absolute.
type disk struct {
	ctx  context.Context
	here string
	// roots are the repositories that hold the user's paths. A path that is in none is its own.
	roots []string
	// unconfined says that one of them is no repository, so we cannot tell how far a reference may rightly lead.
	unconfined bool
	// absolute says that the user gave absolute paths, and so is shown them.
	absolute   bool
	listed     map[string][]string
	edited     map[string][]byte
	exclusions exclusions
}

func (d *disk) addRoot(given string, absolute bool) {
	d.absolute = d.absolute || absolute
	if info, err := os.Stat(given); err == nil && !info.IsDir() {
		given = filepath.Dir(given)
	}
	root := given
	for ; !exists(filepath.Join(root, ".git")); root = filepath.Dir(root) {
		if root == filepath.Dir(root) {
			root, d.unconfined = given, true
			break
		}
	}
	if root = filepath.ToSlash(root); !slices.Contains(d.roots, root) {
		d.roots = append(d.roots, root)
	}
}

// Root returns the outermost root that holds a file. Standard input has none, and gets a name below which nothing lies.
func (d *disk) Root(name string) string {
	root := name
	for _, candidate := range d.roots {
		if strings.HasPrefix(root+"/", strings.TrimSuffix(candidate, "/")+"/") {
			root = candidate
		}
	}
	return root
}

func (d *disk) allows(name string) bool {
	return filepath.IsAbs(filepath.FromSlash(name)) && (d.unconfined || slices.Contains(d.roots, d.Root(name)))
}

func (d *disk) Read(name string) ([]byte, error) {
	if !d.allows(name) {
		return nil, errors.New("it lies outside the repository")
	}
	if info, err := os.Stat(filepath.FromSlash(name)); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", d.shown(name))
	}
	if raw, ok := d.edited[d.shown(name)]; ok {
		return raw, nil
	}
	return userfile.Read(filepath.FromSlash(d.shown(name)))
}

func (d *disk) Below(dir string) []string {
	names, known := d.listed[dir]
	if known || !d.allows(dir) {
		return names
	}
	// A folder that cannot be listed is reported by whatever refers to it.
	found, _ := find(d.ctx, filepath.FromSlash(dir))
	for _, s := range found {
		if s.path != dir && !d.exclusions.has(s.path, "") {
			names = append(names, s.path)
		}
	}
	slices.Sort(names)
	d.listed[dir] = names
	return names
}

// shown returns the name by which the user would open a file.
func (d *disk) shown(name string) string {
	relative, err := filepath.Rel(d.here, filepath.FromSlash(name))
	if err != nil || d.absolute {
		return name
	}
	return path.Clean(filepath.ToSlash(relative))
}
