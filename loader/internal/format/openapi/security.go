package openapi

import (
	"net/http"
	"slices"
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
			var extended []model.Credentials
			for _, set := range sets {
				for _, way := range r.waysToMeet(name) {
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

// waysToMeet describes a security scheme by what a caller must do, since its name is a mere label. A scheme that is
// not defined, or not understood, has only its name.
func (r *reader) waysToMeet(name string) []string {
	if ways, ok := r.schemes[name]; ok {
		return ways
	}
	ways := []string{name}
	schemes := r.root.Get("securityDefinitions")
	if !r.isSwagger {
		schemes = r.follow(r.root.Get("components")).Get("securitySchemes")
	}
	if src := r.follow(r.follow(schemes).Get(name)); src.remote != nil {
		ways = []string{src.remote.Name.Name}
	} else if scheme, err := r.decodeScheme(src); err == nil && scheme.Type != "" {
		ways = describeScheme(scheme)
	}
	r.schemes[name] = ways
	return ways
}

func (r *reader) decodeScheme(src source) (*openapi3.SecurityScheme, error) {
	o := r.outlineOf(src, []string{"type", "name", "in", "scheme", "flow"})
	if !r.isSwagger {
		flows := outline{}
		for flow := range src.Node.Get("flows").Pairs() {
			flows[flow] = outline{}
		}
		o["flows"] = flows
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

func describeScheme(s *openapi3.SecurityScheme) []string {
	switch {
	case s.Type == "apiKey" && s.In == openapi3.ParameterInHeader:
		return []string{"API key in header " + http.CanonicalHeaderKey(s.Name)}
	case s.Type == "apiKey":
		return []string{"API key in " + s.In + " " + s.Name}
	case s.Type == "http":
		return []string{"HTTP " + strings.ToLower(s.Scheme)}
	case s.Type != "oauth2":
		return []string{s.Type}
	}
	var ways []string
	for name, flow := range map[string]*openapi3.OAuthFlow{
		"implicit": s.Flows.Implicit, "password": s.Flows.Password,
		"client credentials": s.Flows.ClientCredentials, "authorization code": s.Flows.AuthorizationCode,
	} {
		if flow != nil {
			ways = append(ways, "OAuth 2 "+name+" flow")
		}
	}
	if len(ways) == 0 {
		return []string{"OAuth 2"}
	}
	slices.Sort(ways)
	return ways
}
