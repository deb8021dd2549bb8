package use

import (
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Fold returns what the spellings of one name in several languages have in common.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '_' || r == '-' || r == '$':
			return -1
		case 'A' <= r && r <= 'Z':
			return r + 'a' - 'A'
		}
		return r
	}, name)
}

// KubernetesKind returns the name of the kind that a manifest states.
func KubernetesKind(apiVersion, kind string) model.Name {
	if apiVersion != "" && !strings.Contains(apiVersion, "/") {
		apiVersion = "core/" + apiVersion
	}
	return model.Name{Group: apiVersion, Name: kind}
}
