package upgrade

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/internal/document"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// secrets are the texts that no report may hold. We never quote a value ourselves, but helm and a schema's validator do.
type secrets struct {
	// sure are the values that came from a Secret, or that lie under a key such as password. possible are all the
	// values, and their lines and words: a token can stand in any argument or in a config file. The longest come first.
	sure, possible []string
	// charts tell what is public. A text that one of them spells out is no secret of the user's.
	charts []*model.Chart
}

const (
	mask = "***"
	// shortest is the length from which a text is hidden wherever it stands.
	shortest = 6
)

var (
	sensitiveKey = lazyregexp.New(`(?i)passw|pass$|passphrase|pwd|secret|token|credential|auth|key|cert|salt|licen[sc]e|dsn|connection|webhook_?url`)
	userInURL    = lazyregexp.New(`://[^/@\s]+@`)
	words        = lazyregexp.New(`[^\s=:,;@"']+`)
	letterRuns   = lazyregexp.New(`[\pL\d]+`)
)

func secretsIn(charts []*model.Chart, all ...*tree.Value) secrets {
	s := secrets{charts: charts}
	var visit func(v *tree.Value, sensitive bool)
	visit = func(v *tree.Value, sensitive bool) {
		sensitive = sensitive || v.Secret || sensitiveKey().MatchString(v.Key) || sensitiveKey().MatchString(v.TextAt("name")) && v.Get("value") != nil
		for _, child := range v.Children {
			visit(child, sensitive)
		}
		if v.Text == "" || v.Is(document.Bool) || v.Is(document.Null) {
			return
		}
		forms := spellings(v)
		if sensitive || userInURL().MatchString(v.Text) {
			s.sure = append(s.sure, forms...)
		}
		if sensitive || v.Is(document.String) {
			s.possible = append(s.possible, slices.Concat(forms, words().FindAllString(v.Text, -1), letterRuns().FindAllString(v.Text, -1))...)
		}
	}
	for _, v := range all {
		visit(v, false)
	}
	s.sure, s.possible = longestFirst(s.sure, 1), longestFirst(s.possible, shortest)
	return s
}

// spellings returns a value and its lines in each form that a template or an error is likely to print them in.
func spellings(v *tree.Value) (forms []string) {
	texts := []string{v.Text}
	for line := range strings.Lines(v.Text) {
		texts = append(texts, strings.TrimSpace(line))
	}
	if decoded, err := base64.StdEncoding.DecodeString(v.Text); err == nil && len(decoded) >= shortest && utf8.Valid(decoded) {
		texts = append(texts, string(decoded))
	}
	if number, err := strconv.ParseFloat(v.Text, 64); err == nil && v.Is(document.Number) {
		// Helm prints 12345678 as 1.2345678e+07, and the validator has its own way.
		texts = append(texts, fmt.Sprint(number), inEnglish.Sprint(number), inEnglish.Sprint(int64(number)))
	}
	for _, text := range slices.Compact(texts) {
		inJSON, _ := json.Marshal(text) // A string always can be.
		// A template may quote it for JSON or YAML, and an error of tpl then quotes that again.
		for _, form := range []string{text, string(inJSON[1 : len(inJSON)-1]), escaped(text), strings.ReplaceAll(text, "'", "''")} {
			forms = append(forms, form, escaped(form))
		}
		forms = append(forms, toSingleQuotes.Replace(escaped(text)), url.QueryEscape(text),
			strings.ToUpper(text), strings.ToLower(text), base64.StdEncoding.EncodeToString([]byte(text)))
	}
	return forms
}

// escaped returns a text as it stands between Go's quotes.
func escaped(text string) string {
	quoted := strconv.Quote(text)
	return quoted[1 : len(quoted)-1]
}

// toSingleQuotes turns Go's escapes into the validator's.
var toSingleQuotes = strings.NewReplacer(`\"`, `"`, `'`, `\'`)

func longestFirst(texts []string, least int) []string {
	slices.SortFunc(texts, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	return slices.DeleteFunc(slices.Compact(texts), func(text string) bool { return len(text) < least })
}

// hide takes what surely is secret out of a text that we chose to show, such as the name of an object.
func (s secrets) hide(text string) string {
	for _, secret := range s.sure {
		if len(secret) >= shortest {
			text = strings.ReplaceAll(text, secret, mask)
		} else if strings.Contains(text, secret) {
			// Something as short as "1" or "app" is hidden only where it is a word of its own.
			word := regexp.MustCompile(`(^|[^\w.])` + regexp.QuoteMeta(strings.ToValidUTF8(secret, "")) + `($|\W)`)
			text = word.ReplaceAllString(text, "${1}"+mask+"${2}")
		}
	}
	return text
}

// censor takes all that may be secret out of another program's message, which can quote anything.
func (s secrets) censor(message string) string {
	message = s.hide(message)
	// Whole texts go first, lest the start of one take only half of another.
	for _, text := range s.possible {
		if strings.Contains(message, text) && !s.isPublic(text) {
			message = strings.ReplaceAll(message, text, mask)
		}
	}
	// YAML's errors and trunc cut a value short.
	for _, text := range s.possible {
		n := 0
		for next := shortest; next < len(text) && strings.Contains(message, text[:next]); next++ {
			n = next
		}
		if start := strings.TrimSpace(strings.ToValidUTF8(text[:n], "")); len(start) >= shortest && !s.isPublic(start) {
			message = strings.ReplaceAll(message, start, mask)
		}
	}
	return message
}

// helmsWords are those of helm's own errors that a value may well start with, as "template-a" does.
const helmsWords = "templates/ execution executing evaluating evaluate function calling interface pointer expected invalid " +
	"converting unmarshal mapping values context allowed string number integer boolean object pattern missing property"

func (s secrets) isPublic(text string) bool {
	for _, chart := range s.charts {
		for name, content := range chart.Files {
			if strings.Contains(name, text) || bytes.Contains(content, []byte(text)) {
				return true
			}
		}
	}
	return strings.Contains(helmsWords, text)
}
