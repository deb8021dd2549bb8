package pulumischema

import (
	"cmp"
	"slices"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/pulumi"
	"github.com/schemadiff/schemadiff/model"
)

func (r *reader) declareKinds() (resources, functions []declared[model.Kind]) {
	taken := names{}
	declare := func(token string, n *document.Node, category model.Category) declared[model.Kind] {
		name, _ := pulumi.KindName(token)
		k := &model.Kind{
			Name: taken.claim(name, token), Category: category, Location: r.location(n),
			Doc: r.prose(n, "description"), Deprecated: r.deprecation(n), Handwritten: n.Get("isOverlay").Bool(),
		}
		r.api.Kinds = append(r.api.Kinds, k)
		if category != model.Provider {
			r.groups.Add(r.module(token), name)
		}
		if category != model.Function {
			r.resources[token] = &model.Type{Shape: model.Reference, Name: k.Name}
		}
		return declared[model.Kind]{k, n}
	}
	r.resources = map[string]*model.Type{}
	// Every SDK has a provider, whether or not its schema describes one.
	resources = append(resources, declare(pulumi.ProviderToken(r.api.Name), r.get(r.root, "provider", document.Object), model.Provider))
	for _, n := range r.members("resources") {
		category := model.Resource
		if n.Get("isComponent").Bool() {
			category = model.Component
		}
		resources = append(resources, declare(n.Key(), n, category))
	}
	for _, n := range r.members("functions") {
		functions = append(functions, declare(n.Key(), n, model.Function))
	}
	return resources, functions
}

// defineResource leaves out stateInputs and listInputs, which only serve to look up what exists already.
func (r *reader) defineResource(k *model.Kind, n *document.Node) {
	k.Input = r.object(n, "inputProperties", "requiredInputs")
	k.Output = r.outputs(n)
	for _, alias := range r.get(n, "aliases", document.Array).Items() {
		// An alias with no type is one of name or project, and says nothing about the API.
		if name, ok := pulumi.KindName(cmp.Or(alias.Text(), alias.Get("type").Text())); ok {
			k.Aliases = append(k.Aliases, name)
		}
	}
}

func (r *reader) defineFunction(k *model.Kind, n *document.Node, isMethod bool) {
	k.Input = r.object(r.get(n, "inputs", document.Object), "properties", "required")
	if k.Input.Location.Line == 0 {
		k.Input.Location = k.Location
	}
	if isMethod {
		k.Category = model.Method
		k.Input.Fields = slices.DeleteFunc(k.Input.Fields, func(f *model.Field) bool { return f.Name == "__self__" })
	} else {
		direct := n.Get("plain") == nil || n.Get("plain").Bool()
		k.Attributes = pulumi.CallForms(direct, r.get(n, "multiArgumentInputs", document.Array).Texts())
	}

	result := cmp.Or(r.get(n, "outputs", document.Object), r.get(n, "returnType", document.Object))
	switch {
	case result == nil:
	case declaresObject(result):
		k.Output = r.outputs(result)
	default:
		k.Output = r.convert(result)
	}
}

// declaresObject tells a result with fields of its own from one that names a type, where "object" means a map.
func declaresObject(n *document.Node) bool {
	if n.Get("properties") != nil {
		return true
	}
	shape := n.Get("type").Text()
	return (shape == "" || shape == "object") && cmp.Or(n.Get("$ref"), n.Get("oneOf"), n.Get("additionalProperties")) == nil
}

// outputs reads what a kind returns. Generators of schemas copy the defaults of inputs there, where they mean nothing.
func (r *reader) outputs(n *document.Node) *model.Type {
	t := r.object(n, "properties", "required")
	for _, f := range t.Fields {
		if f.Extra != nil {
			f.Extra.Default, f.Extra.DefaultEnv = "", nil
		}
	}
	return t
}

func (r *reader) defineConfig(n *document.Node) {
	// Despite its name, "defaults" lists the variables that are required.
	variables := r.object(n, "variables", "defaults")
	if len(variables.Fields) > 0 {
		r.api.Kinds = append(r.api.Kinds, &model.Kind{
			Name: model.Name{Group: "config", Name: "variables"}, Category: model.Config, TwinOf: pulumi.ProviderName(),
			Input: variables, Location: r.location(n),
		})
	}
}

// normalizeReplaces keeps the flag Replaces only on the fields that an SDK would name in its replaceOnChanges option: a
// resource's flagged outputs, and the flagged fields below them. Anywhere else the flag is only documentation.
func normalizeReplaces(api *model.API) {
	effective := map[*model.Field]bool{}
	visited := map[*model.Type]bool{}
	var pending []*model.Type
	for _, k := range api.Kinds {
		if k.Category == model.Function || k.Category == model.Method || k.Output == nil {
			continue
		}
		pending = append(pending, k.Output)
		for _, f := range k.Output.Fields {
			if f.Is(model.Replaces) {
				if in := pulumi.Field(k.Input, f.Name); in != nil {
					in.Flags |= model.Replaces
					effective[in] = true
				}
			}
		}
	}
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, f := range t.Fields {
			if inner := pulumi.Element(f.Type); f.Is(model.Replaces) {
				effective[f] = true
			} else if inner.Shape == model.Object && !visited[inner] {
				visited[inner], pending = true, append(pending, inner)
			}
		}
	}
	demote := func(t *model.Type) {
		for _, f := range t.Fields {
			if f.Is(model.Replaces) && !effective[f] {
				f.Flags = f.Flags&^model.Replaces | model.WillReplace
			}
		}
	}
	for _, k := range api.Kinds {
		demote(k.Input)
		if k.Output != nil {
			demote(k.Output)
		}
	}
	for _, t := range api.Types {
		demote(t)
	}
}
