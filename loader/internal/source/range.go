package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/model"
)

// Latest stands for the newest release, as a version or as the end of a range.
const Latest = "latest"

// Range is the releases from one version to another, both included.
type Range struct {
	from, to    end
	scheme      model.Scheme
	prereleases bool
}

// end is one end of a range.
type end struct {
	text    string
	version model.Version
	// numbers is 1 or 2 if the end stands for a whole series, such as 4 or 4.22, and otherwise 0.
	numbers int
}

// IsRange reports whether text has the form FROM..TO.
func IsRange(text string) bool { return strings.Contains(text, "..") }

// ParseRange reads FROM..TO.
func ParseRange(text string, scheme model.Scheme, prereleases bool) (Range, error) {
	from, to, _ := strings.Cut(text, "..")
	r := Range{scheme: scheme, prereleases: prereleases, to: end{text: Latest}}
	var err error
	if r.from, err = parseEnd(from, scheme); err != nil || to == Latest {
		return r, err
	}
	if r.to, err = parseEnd(to, scheme); err != nil {
		return r, err
	}
	if r.above(r.from.version) {
		return r, fmt.Errorf("the range runs backwards; write %s..%s", to, from)
	}
	return r, nil
}

func parseEnd(text string, scheme model.Scheme) (end, error) {
	version, err := ParseVersion(text, scheme)
	e := end{text: text, version: version}
	if dots := strings.Count(text, "."); dots < 2 && OnlyOf(strings.TrimPrefix(text, "v"), Digits+".") {
		e.numbers = dots + 1
	}
	return e, err
}

// Open reports whether the range ends at whatever is newest.
func (r Range) Open() bool { return r.to.text == Latest }

// Majors returns the major versions of the two ends. The last is zero if the range is open.
func (r Range) Majors() (first, last uint64) { return r.from.version.Major, r.to.version.Major }

// WantsPrereleases reports whether any pre-release can be in the range.
func (r Range) WantsPrereleases() bool {
	return r.prereleases || r.from.version.IsPrerelease() || !r.Open() && r.to.version.IsPrerelease()
}

func (r Range) above(v model.Version) bool {
	to := r.to.version
	switch {
	case r.Open():
		return false
	case r.to.numbers == 1:
		return v.Major > to.Major
	case r.to.numbers == 2:
		return cmp.Or(cmp.Compare(v.Major, to.Major), cmp.Compare(v.Minor, to.Minor)) > 0
	}
	return v.Compare(to) > 0
}

// Select returns the published versions that are in the range, oldest first. A pre-release counts if it was asked
// for, or is an end. An end that names one release must be there: a mirror may serve only some.
func (r Range) Select(published []string) ([]string, error) {
	var chosen []end
	for _, text := range published {
		v, err := ParseVersion(text, r.scheme)
		if err != nil || v.Compare(r.from.version) < 0 || r.above(v) {
			continue
		}
		if r.prereleases || !v.IsPrerelease() || r.from.is(v) || r.to.is(v) {
			chosen = append(chosen, end{text: text, version: v})
		}
	}
	slices.SortFunc(chosen, func(a, b end) int { return cmp.Or(a.version.Compare(b.version), strings.Compare(a.text, b.text)) })
	chosen = slices.CompactFunc(chosen, func(a, b end) bool { return a.is(b.version) })
	for _, e := range []end{r.from, r.to} {
		if e.numbers == 0 && e.text != Latest && !slices.ContainsFunc(chosen, func(c end) bool { return e.is(c.version) }) {
			return nil, &MissingError{Version: e.text, Published: published, Scheme: r.scheme}
		}
	}
	if len(chosen) == 0 {
		return nil, &MissingError{Version: r.from.text + " to " + r.to.text, Published: published, Scheme: r.scheme}
	}
	versions := make([]string, len(chosen))
	for i, c := range chosen {
		versions[i] = c.text
	}
	return versions, nil
}

func (e end) is(v model.Version) bool { return e.text != Latest && e.version.Compare(v) == 0 }

// Descend lists a range for a client that cannot list versions, but can name the highest that meets some constraints.
// Those are joined by commas, in a syntax that Python and Helm share. highest returns "" if none is left.
func (r Range) Descend(highest func(constraints string) (string, error)) ([]string, error) {
	to := r.to.version
	ceiling := "<=" + r.to.text
	switch {
	case r.Open():
		ceiling = ">=0"
	case r.to.numbers == 1:
		ceiling = fmt.Sprintf("<%d.0.0", to.Major+1)
	case r.to.numbers == 2:
		ceiling = fmt.Sprintf("<%d.%d.0", to.Major, to.Minor+1)
	}
	var versions []string
	for {
		text, err := highest(ceiling)
		if err != nil || text == "" {
			return versions, err
		}
		v, err := ParseVersion(text, r.scheme)
		if err != nil {
			return nil, err
		}
		if slices.Contains(versions, text) {
			return nil, fmt.Errorf("the client offers %s again when asked for an older version", text)
		}
		versions = append(versions, text)
		if v.Compare(r.from.version) <= 0 {
			return versions, nil
		}
		bare, _, _ := strings.Cut(text, "+")
		ceiling = fmt.Sprintf("<=%s,!=%[1]s", bare) // In Python, "<" would also exclude its pre-releases.
	}
}
