package pulumi

import "github.com/schemadiff/schemadiff/gate/internal/usage/use"

// AreOptions recognizes the options of a resource by their keys. In TypeScript they are a plain object, given as the
// third argument.
func AreOptions(v *use.Value) bool {
	if v.Kind != use.Object {
		return false
	}
	for _, entry := range v.Entries {
		switch entry.Key {
		case "additionalSecretOutputs", "aliases", "customTimeouts", "deleteBeforeReplace", "deletedWith", "dependsOn", "hooks",
			"id", "ignoreChanges", "import", "parent", "pluginDownloadURL", "protect", "provider", "providers", "replaceOnChanges",
			"retainOnDelete", "transformations", "transforms", "urn", "version":
		default:
			return false
		}
	}
	return true
}

// Transforms reports whether a value is a set of options with a function that may change a resource's inputs.
func Transforms(v *use.Value) bool {
	return v.Is(use.Options) && (v.Get("transformations") != nil || v.Get("transforms") != nil)
}
