package use

import (
	"path"
	"strings"
)

// Chart returns the name of the chart that a program's [PossibleValues] are for, which it gave as Kind.Name: till,
// ours/till or oci://example.com/till. It is empty if that is not known, or is a folder or an archive of any name.
func (d Document) Chart() string {
	given := d.Kind.Name
	if given == "" || strings.HasPrefix(given, ".") || strings.HasPrefix(given, "/") || strings.HasSuffix(given, "gz") {
		return ""
	}
	name, _, _ := strings.Cut(path.Base(given), ":")
	return name
}
