package helm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/internal/limit"
	"github.com/schemadiff/schemadiff/loader/internal/source"
	"github.com/schemadiff/schemadiff/model"
)

var (
	// nextPage and challengeField read the headers Link and WWW-Authenticate.
	nextPage       = lazyregexp.New(`<([^>]+)>\s*;\s*rel="?next`)
	challengeField = lazyregexp.New(`(\w+)="([^"]*)"`)
)

// publicVersions asks a registry for a chart's tags, as anyone may. helm has no command that lists them, and when it
// searches them it passes over those that start with a "v", which is how cert-manager and many others publish.
func (c chart) publicVersions(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	page, err := url.Parse(c.repository + "/" + c.name)
	if err != nil {
		return nil, err
	}
	page = &url.URL{Scheme: "https", Host: page.Host, Path: "/v2" + page.Path + "/tags/list"}
	var versions []string
	var token string
	for {
		var list struct{ Tags []string }
		header, err := getJSON(ctx, page, token, &list)
		if errors.Is(err, http.ErrSchemeMismatch) && page.Scheme == "https" && isOnLoopback(c.repository) {
			page.Scheme = "http"
			continue
		}
		if challenge := header.Get("WWW-Authenticate"); err != nil && token == "" && challenge != "" {
			if token, err = anonymousToken(ctx, challenge); err == nil {
				continue
			}
		}
		if err != nil {
			return nil, err
		}
		for _, tag := range list.Tags {
			// A tag cannot hold a "+", and one such as "1.2" moves from release to release.
			if version := strings.ReplaceAll(tag, "_", "+"); source.CheckExact(version, model.SemVer) == nil {
				versions = append(versions, version)
			}
		}
		link := nextPage().FindStringSubmatch(header.Get("Link"))
		if link == nil {
			return versions, nil
		}
		next, err := url.Parse(link[1])
		if err != nil {
			return nil, err
		}
		page.RawQuery = next.RawQuery
	}
}

// anonymousToken gets the token that most registries want even for a public chart.
func anonymousToken(ctx context.Context, challenge string) (string, error) {
	query := url.Values{}
	for _, field := range challengeField().FindAllStringSubmatch(challenge, -1) {
		query.Set(field[1], field[2])
	}
	realm, err := url.Parse(query.Get("realm"))
	if err != nil || realm.Scheme != "https" {
		return "", errors.New("the registry wants a login")
	}
	query.Del("realm")
	realm.RawQuery = query.Encode()
	var reply struct {
		Token       string
		AccessToken string `json:"access_token"`
	}
	if _, err := getJSON(ctx, realm, "", &reply); err != nil || reply.Token+reply.AccessToken == "" {
		return "", cmp.Or(err, errors.New("the registry gave no token"))
	}
	return cmp.Or(reply.Token, reply.AccessToken), nil
}

// getJSON returns the reply's header even with an error.
func getJSON(ctx context.Context, address *url.URL, token string, into any) (http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return reply.Header, fmt.Errorf("the registry answers %s", reply.Status)
	}
	data, err := limit.FileSize.ReadAll(reply.Body)
	if err != nil {
		return nil, err
	}
	return reply.Header, json.Unmarshal(data, into)
}
