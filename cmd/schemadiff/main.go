// Schemadiff compares two releases of an API, classifies what changed and writes a changelog.
//
//	schemadiff [diff] OLD NEW
//	schemadiff check OLD NEW
//	schemadiff bump --base REV
//
// Run "schemadiff --help" for the rest.
package main

import (
	"os"
	"runtime/debug"
	"strings"

	"github.com/schemadiff/schemadiff/cmd/schemadiff/internal/cli"
)

// version is set by the linker in a release.
var version string

func main() {
	os.Exit(cli.Main(buildVersion()))
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
