package upgrade

import (
	"cmp"
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
)

// secrets are the texts that no report may hold. We never quote a value ourselves, but helm and a schema's validator do.
type secrets []string

var (
	sensitiveKey = regexp.MustCompile(`(?i)passw|passphrase|pwd|secret|token|credential|auth|key|cert|salt|licen[sc]e|dsn|connection|webhook_?url`)
	userInURL    = regexp.MustCompile(`://[^/@\s]+@`)
)

// secretsIn returns the values that came from a Secret, or that lie under a key such as password.
func secretsIn(all ...*tree.Value) (found secrets) {
	var visit func(v *tree.Value, sensitive bool)
	visit = func(v *tree.Value, sensitive bool) {
		sensitive = sensitive || v.Secret || sensitiveKey.MatchString(v.Key) || sensitiveKey.MatchString(v.TextAt("name")) && v.Get("value") != nil
		for _, child := range v.Children {
			visit(child, sensitive)
		}
		if (sensitive || userInURL.MatchString(v.Text)) && v.Text != "" && !v.Is(document.Bool) {
			found = append(found, v.Text, base64.StdEncoding.EncodeToString([]byte(v.Text)))
			for line := range strings.Lines(v.Text) {
				found = append(found, strings.TrimSpace(line))
			}
		}
	}
	for _, v := range all {
		visit(v, false)
	}
	slices.SortFunc(found, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	return slices.DeleteFunc(slices.Compact(found), func(text string) bool { return text == "" })
}

// hide takes the secrets out of a message.
func (s secrets) hide(message string) string {
	const mask = "***"
	for _, secret := range s {
		if len(secret) >= 6 {
			message = strings.ReplaceAll(message, secret, mask)
		} else if strings.Contains(message, secret) {
			// Something as short as "1" or "app" is hidden only where it is a word of its own.
			word := regexp.MustCompile(`(^|[^\w.])` + regexp.QuoteMeta(strings.ToValidUTF8(secret, "")) + `($|\W)`)
			message = word.ReplaceAllString(message, "${1}"+mask+"${2}")
		}
	}
	return message
}
