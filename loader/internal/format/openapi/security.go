package openapi

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"

	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/loader/internal/format/jsonschema"
	"github.com/schemadiff/schemadiff/model"
)

// access returns the sets of credentials that an operation accepts.
func (r *reader) access(operation jsonschema.Schema) []model.Credentials {
	requirements := operation.Get("security")
	if !r.expect(requirements, document.Array) {
		requirements = r.root.Get("security")
		r.expect(requirements, document.Array)
	}
	var access []model.Credentials
	for _, requirement := range requirements.Node.Items() {
		sets := []model.Credentials{nil}
		for name, scopes := range r.entries(requirements.With(requirement)) {
			scheme := r.scheme(name)
			r.kind.Attributes = append(r.kind.Attributes, scheme.details...)
			var extended []model.Credentials
			for _, set := range sets {
				for _, way := range scheme.ways {
					credentials := append(slices.Clip(set), way)
					for _, scope := range scopes.Node.Texts() {
						credentials = append(credentials, "scope "+scope)
					}
					if !slices.ContainsFunc(credentials, func(string) bool { return !r.spend(scopes) }) {
						extended = append(extended, credentials)
					}
				}
			}
			sets = extended
		}
		access = append(access, sets...)
	}
	return access
}

// scheme is a security scheme, known by what a caller must do, since its name is a mere label.
type scheme struct {
	// ways are the alternatives. A scheme that is not defined, or not understood, has only its name.
	ways []string
	// details are what else a client is set up with, such as the address at which it gets a token.
	details []model.Attribute
}

// scheme returns the scheme that a requirement names: a component, or from 3.2 on the address of one.
func (r *reader) scheme(name string) scheme {
	if known, ok := r.schemes[name]; ok {
		return known
	}
	schemes := r.root.Get("securityDefinitions")
	if !r.isSwagger {
		schemes = r.follow(r.root.Get("components")).Get("securitySchemes")
	}
	src := r.follow(r.follow(schemes).Get(name))
	if src.Node == nil && !r.isSwagger && strings.ContainsAny(name, "#/") {
		to, err := r.resolver.Resolve(r.root, name)
		if err != nil {
			r.fail(err)
		}
		if src = r.follow(to.Schema); to.Type != nil {
			src.remote = to.Type
		}
	}
	s := scheme{ways: []string{name}}
	if src.remote != nil {
		s.ways = []string{src.remote.Name.Name}
	} else if decoded, err := r.decodeScheme(src); err == nil && decoded.Type != "" {
		s = describeScheme(decoded, src.Node)
	}
	r.schemes[name] = s
	return s
}

func (r *reader) decodeScheme(src source) (*openapi3.SecurityScheme, error) {
	o := r.outlineOf(src, []string{"type", "name", "in", "scheme", "flow"})
	if !r.isSwagger {
		return decode[openapi3.SecurityScheme](o)
	}
	v2, err := decode[openapi2.SecurityScheme](o)
	if err != nil {
		return nil, err
	}
	v3, err := openapi2conv.ToV3SecurityScheme(v2)
	if err != nil {
		return nil, err
	}
	return v3.Value, nil
}

func describeScheme(decoded *openapi3.SecurityScheme, n *document.Node) scheme {
	var s scheme
	way := decoded.Type
	switch {
	case way == "apiKey" && decoded.In == openapi3.ParameterInHeader:
		way = "API key in header " + http.CanonicalHeaderKey(decoded.Name)
	case way == "apiKey":
		way = "API key in " + decoded.In + " " + decoded.Name
	case way == "http":
		way = "HTTP " + strings.ToLower(decoded.Scheme)
	case way == "oauth2":
		way = "OAuth 2"
		for name, flow := range n.Get("flows").Pairs() {
			if !strings.HasPrefix(name, "x-") {
				s.addFlow(name, flow)
			}
		}
		if name := n.Get("flow").Text(); name != "" { // Swagger 2.0 has one flow, and no object for it.
			s.addFlow(name, n)
		}
	}
	if len(s.ways) == 0 {
		s.ways = []string{way}
	}
	slices.Sort(s.ways)
	s.addDetails(way, n, "bearerFormat", "openIdConnectUrl", "oauth2MetadataUrl")
	s.details = append(s.details, model.Attribute{
		Class: model.Behavior, Keyword: "deprecation of " + way, Value: strconv.FormatBool(n.Get("deprecated").Bool()),
	})
	return s
}

// flowNames words the flows, under their names in Swagger 2.0 too.
var flowNames = map[string]string{
	"clientCredentials": "client credentials", "application": "client credentials",
	"authorizationCode": "authorization code", "accessCode": "authorization code",
	"deviceAuthorization": "device authorization",
}

func (s *scheme) addFlow(name string, flow *document.Node) {
	way := "OAuth 2 " + cmp.Or(flowNames[name], name) + " flow"
	s.ways = append(s.ways, way)
	s.addDetails(way, flow, "authorizationUrl", "deviceAuthorizationUrl", "tokenUrl", "refreshUrl")
}

func (s *scheme) addDetails(way string, n *document.Node, keys ...string) {
	for _, key := range keys {
		s.details = append(s.details, model.Attribute{Class: model.Behavior, Keyword: key + " of " + way, Value: cmp.Or(n.Get(key).Text(), "none")})
	}
}
