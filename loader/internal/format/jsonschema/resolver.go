package jsonschema

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/files"
	"github.com/schemadiff/schemadiff/loader/internal/input"
	"github.com/schemadiff/schemadiff/loader/internal/source/download"
	"github.com/schemadiff/schemadiff/model"
)

// Resolver follows references within a file and among the files of an input. A URL gives a type of shape Remote, unless
// it is the $id of a schema at hand or the input may fetch it.
type Resolver struct {
	ctx context.Context
	in  *input.Input
	// sources are the files met so far, by [Schema.File].
	sources map[string]*resource
	// identified finds a resource by its $id, and scopes by an object in it that has a reference.
	identified map[string]*resource
	scopes     map[*document.Node]*resource
	names      map[*document.Node]model.Name
	// top is the input's only file, if it is a single one.
	top     *resource
	fetched int64
}

// resource is a file, or a schema in it that has an $id. Fragments are relative to one.
type resource struct {
	Schema
	// file is nil for what was fetched.
	file    *files.File
	base    *url.URL
	anchors map[string]*document.Node
}

// NewResolver returns a Resolver for one reading of an input.
func NewResolver(ctx context.Context, in *input.Input) *Resolver {
	return &Resolver{
		ctx: ctx, in: in,
		sources:    map[string]*resource{},
		identified: map[string]*resource{},
		scopes:     map[*document.Node]*resource{},
		names:      map[*document.Node]model.Name{},
	}
}

// Open returns the document in a file, and makes its identifiers known.
func (r *Resolver) Open(f *files.File) (Schema, error) {
	if known := r.sources[f.Display]; known != nil {
		return known.Schema, nil
	}
	docs, err := r.in.Documents(f)
	if err != nil {
		return Schema{}, err
	}
	res := &resource{Schema: Schema{File: f.Display}, file: f, base: &url.URL{}}
	if r.in.Single && f == r.in.Files[0] {
		r.top = res
	}
	err = r.register(res, docs)
	return res.Schema, err
}

// Label sets the name that references give to a schema, which may be none.
func (r *Resolver) Label(s Schema, name model.Name) { r.names[s.Node] = name }

func (r *Resolver) register(res *resource, docs []*document.Node) error {
	switch {
	case len(docs) == 0:
		return res.Errorf("the file is empty")
	case len(docs) > 1:
		return res.With(docs[1]).Errorf("a second document starts here: keep one in a file")
	}
	res.Node = docs[0]
	r.sources[res.File] = res
	r.scan(res.Node, res, false)
	return nil
}

// scan records the $id and $anchor keywords below n. If named is set, the keys of n are the names of properties or
// definitions, and not keywords.
func (r *Resolver) scan(n *document.Node, res *resource, named bool) {
	if !named && n.Is(document.Object) {
		res = r.identify(n, res)
	}
	for _, item := range n.Items() {
		r.scan(item, res, false)
	}
	for key, member := range n.Pairs() {
		switch {
		case member.Len() == 0:
		case named:
			r.scan(member, res, false)
		case key == "example" || key == "examples" || key == "enum" || key == "const": // Data, whose keys mean nothing.
		default:
			r.scan(member, res, key == "properties" || key == "definitions" || key == "$defs" || key == "schemas")
		}
	}
}

// parseID returns nil for an address that is malformed, or empty as that of nearly every object is.
func parseID(address string) *url.URL {
	if address == "" {
		return nil
	}
	u, _ := url.Parse(address)
	return u
}

func (r *Resolver) identify(n *document.Node, res *resource) *resource {
	id := n.Get("$id")
	if n == res.Node && n.Get("openapi") != nil {
		id = n.Get("$self")
	}
	if id == nil && strings.Contains(r.sources[res.File].Node.Get("$schema").Text(), "draft-04") {
		id = n.Get("id")
	}
	address, anchor, _ := strings.Cut(id.Text(), "#")
	if u := parseID(address); u != nil {
		if n != res.Node {
			res = &resource{Schema: res.With(n), file: res.file, base: res.base}
		}
		res.base = join(res.base, u)
		if r.identified[res.base.String()] == nil {
			r.identified[res.base.String()] = res
		}
	}
	for _, name := range [...]string{anchor, n.Get("$anchor").Text(), n.Get("$dynamicAnchor").Text()} {
		if name == "" {
			continue
		}
		if res.anchors == nil {
			res.anchors = map[string]*document.Node{}
		}
		res.anchors[name] = n
	}
	if _, ok := reference(n); ok && res != r.sources[res.File] {
		r.scopes[n] = res
	}
	return res
}

func join(base, u *url.URL) *url.URL {
	if base.Opaque != "" && !u.IsAbs() { // Nothing is relative to a URN.
		return u
	}
	return base.ResolveReference(u)
}

// Resolve serves as [Options.Resolve].
func (r *Resolver) Resolve(from Schema, ref string) (Target, error) {
	file := r.sources[from.File]
	res := r.scopes[from.Node]
	if res == nil {
		res = file
	}
	address, fragment, _ := strings.Cut(ref, "#")
	if address != "" {
		var remote string
		var err error
		if res, remote, err = r.locate(res, address); err != nil {
			if _, placed := errors.AsType[*document.Error](err); placed {
				return Target{}, err
			}
			if strings.Contains(ref, "://") {
				ref = download.Redact(ref)
			}
			return Target{}, from.Errorf("cannot follow the reference %q: %w", ref, err)
		}
		if res == nil {
			name := model.Name{Name: strings.TrimSuffix(remote+"#"+fragment, "#")}
			return Target{Type: &model.Type{Shape: model.Remote, Name: name, Location: from.Location()}}, nil
		}
	}
	node, steps := res.find(fragment)
	if node == nil && address == "" { // Generators write an $id on every schema and still point from the top.
		node, steps = file.find(fragment)
	}
	if node == nil {
		return Target{}, from.Errorf("%w", Dangling(ref))
	}
	// A dynamic anchor yields to the outermost of its name. Only the top of the document is sure to be on every way here.
	if top := cmp.Or(r.top, file); from.Node.Get("$dynamicRef") != nil && fragment != "" &&
		node.Get("$dynamicAnchor").Text() == fragment && top.anchors[fragment].Get("$dynamicAnchor") != nil {
		res, node = top, top.anchors[fragment]
	}
	name, ok := r.names[node]
	if !ok {
		name.Name = res.nameOf(node, steps)
		r.names[node] = name
	}
	return Target{Schema: res.With(node), Name: name}, nil
}

// locate returns the resource at an address, or else the URL that is not to be fetched.
func (r *Resolver) locate(from *resource, address string) (*resource, string, error) {
	u, err := url.Parse(address)
	if err != nil { // A file's name may hold a bare percent sign.
		u = &url.URL{Path: address}
	}
	absolute := join(from.base, u)
	if known := r.identified[absolute.String()]; known != nil && (absolute.IsAbs() || known.File == from.File) {
		return known, "", nil
	}
	if u.Scheme == "file" || len(u.Scheme) == len("C") {
		return nil, "", files.ErrOutside
	}
	// Schemas that are published side by side lie side by side in their repository too.
	relative, isLocal := u.Path, u.Scheme == "" && u.Host == ""
	if base := from.base.String(); !isLocal && from.base.Host != "" && from.base.Path != "" {
		relative, isLocal = strings.CutPrefix(absolute.String(), base[:strings.LastIndexByte(base, '/')+1])
	}
	if isLocal && from.file != nil {
		f, err := r.in.Neighbor(from.file, relative)
		if err == nil {
			_, err = r.Open(f)
			return r.sources[f.Display], "", err
		}
		if !u.IsAbs() && (absolute.Host == "" || !errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(relative, "/")) {
			return nil, "", err
		}
	}
	if r.in.Remote == nil || absolute.Scheme != "https" && absolute.Scheme != "http" {
		return nil, shown(absolute), nil
	}
	res, err := r.fetch(absolute)
	return res, "", err
}

func shown(u *url.URL) string {
	public := *u
	public.User = nil
	return public.String()
}

func (r *Resolver) fetch(u *url.URL) (*resource, error) {
	if known := r.sources[shown(u)]; known != nil {
		return known, nil
	}
	data, err := r.in.Remote(r.ctx, u.String())
	if err != nil {
		return nil, fmt.Errorf("fetching it: %w", err)
	}
	// Every document counts as a sizeable one, so that a server cannot lead on for ever with small ones.
	const leastCharge = 256 << 10
	r.fetched += max(int64(len(data)), leastCharge)
	if err := limit.Download.Check(r.fetched); err != nil {
		return nil, err
	}
	res := &resource{Schema: Schema{File: shown(u)}, base: u}
	docs, err := document.Parse(res.File, data)
	if err != nil {
		return nil, err
	}
	return res, r.register(res, docs)
}

// find returns the node that a fragment names, and the steps of its pointer.
func (res *resource) find(fragment string) (*document.Node, []string) {
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	if fragment == "" || fragment == "/" {
		return res.Node, nil
	}
	if fragment[0] != '/' {
		return res.anchors[fragment], []string{fragment}
	}
	n, steps := res.Node, strings.Split(fragment[1:], "/")
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		if !n.Is(document.Array) {
			n = n.Get(steps[i])
		} else if index, err := strconv.Atoi(step); err == nil {
			n = n.At(index)
		} else {
			return nil, nil
		}
	}
	return n, steps
}

// nameOf names a definition by its key and a whole file by its base name. A pointer into the middle of some other
// schema or operation names nothing.
func (res *resource) nameOf(n *document.Node, steps []string) string {
	if len(steps) == 0 && n.Key() == "" {
		base, _, _ := strings.Cut(path.Base(res.File), ".")
		return base
	}
	if len(steps) > 1 {
		switch steps[len(steps)-2] {
		case "definitions", "$defs", "schemas":
		default:
			return ""
		}
	}
	return n.Key()
}
