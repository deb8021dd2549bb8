package upgrade

import (
	"testing"

	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/model"
)

func TestSecretsAreHidden(t *testing.T) {
	text := func(key, text string) *tree.Value { return tree.NewString(model.Location{}, text).Named(key) }
	object := func(key string, members ...*tree.Value) *tree.Value {
		return tree.NewObject(model.Location{}, members...).Named(key)
	}
	hidden := secretsIn([]*model.Chart{{Files: map[string][]byte{"values.yaml": []byte("mode: legacy")}}}, object("",
		text("mode", "legacy"),
		text("fromASecret", "sealed").AsSecret(),
		text("url", "postgres://kiln:glaze@db.example.com"),
		object("credentials", text("pin", "42")),
		object("env", text("name", "API_TOKEN"), text("value", "stoneware")),
		text("password", `a"b&c\d'e`),
		text("apiKey", "12345678").AsFlag(),
		text("token", "*Porcelain9000"),
		text("config", "retries = 3\nhook = https://example.com/T0K3N0FMINE\n"),
		text("flag", "--login=raku-fired"),
		text("layout", "template-a"),
	))
	for message, want := range map[string]string{
		"mode legacy is gone":                               "mode legacy is gone",
		"got sealed, or c2VhbGVk":                           "got ***, or ***",
		"cannot parse postgres://kiln:glaze@db.example.com": "cannot parse ***",
		"pin 42 on line 421":                                "pin *** on line 421",
		"no stoneware":                                      "no ***",

		`"a\"b&c\\d'e" "a\"b\u0026c\\d'e" 'a"b&c\\d\'e'`: `"***" "***" '***'`,
		`cannot parse "a\\\"b\\u0026c\\\\d'e"`:           `cannot parse "***"`,
		"got 1.2345678e+07":                              "got ***",
		"unknown anchor 'Porcelain9000'":                 "unknown anchor '***'",
		"cannot unmarshal `*Porcel...`":                  "cannot unmarshal `***...`",
		"no such path: T0K3N0FMINE":                      "no such path: ***",
		"no user raku-fired":                             "no user ***",
		"template: kiln/templates/a.yaml":                "template: kiln/templates/a.yaml",
	} {
		if got := hidden.censor(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
