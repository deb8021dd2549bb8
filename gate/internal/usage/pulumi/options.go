package pulumi

import (
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/model"
)

const (
	// OptionsName is the named argument that holds the options of a resource.
	OptionsName = "opts"
	// Parent is the option by which a resource inherits the transformations of another.
	Parent = "parent"
	// Props holds the inputs of a resource, in the argument and in the result of a transformation.
	Props = "props"
)

var (
	// TransformKeys are the options that list transformations.
	TransformKeys = [...]string{"transformations", "transforms"}
	// TypeKeys hold the token of a resource, in the argument of a transformation.
	TypeKeys = [...]string{"type", "type_"}
)

// IsOption reports whether a key is that of an option. In TypeScript, options are a plain object.
func IsOption(key string) bool {
	switch key {
	case "additionalSecretOutputs", "aliases", "async", "customTimeouts", "deleteBeforeReplace", "deletedWith", "dependsOn",
		"hideDiffs", "hooks", "id", "ignoreChanges", "import", "parent", "pluginDownloadURL", "protect", "provider", "providers",
		"replaceOnChanges", "replaceWith", "retainOnDelete", "transformations", "transforms", "urn", "version":
		return true
	}
	return false
}

// Setting returns what a method of the configuration yields, such as require_int or getSecretBoolean, and whether that
// is always there.
func Setting(method string) (shape model.Shape, required bool) {
	rest, required := strings.CutPrefix(use.Fold(method), "require")
	shapes := map[string]model.Shape{
		"": model.String, "int": model.Integer, "float": model.Number, "number": model.Number, "bool": model.Boolean, "boolean": model.Boolean,
	}
	return shapes[strings.TrimPrefix(strings.TrimPrefix(rest, "get"), "secret")], required
}
