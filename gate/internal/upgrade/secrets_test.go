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
	hidden := secretsIn(object("",
		text("mode", "legacy"),
		text("fromASecret", "sealed").AsSecret(),
		text("url", "postgres://kiln:glaze@db.example.com"),
		object("credentials", text("pin", "42")),
		object("env", text("name", "API_TOKEN"), text("value", "stoneware")),
	))
	for message, want := range map[string]string{
		"mode legacy is gone":                               "mode legacy is gone",
		"got sealed, or c2VhbGVk":                           "got ***, or ***",
		"cannot parse postgres://kiln:glaze@db.example.com": "cannot parse ***",
		"pin 42 on line 421":                                "pin *** on line 421",
		"no stoneware":                                      "no ***",
	} {
		if got := hidden.hide(message); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
