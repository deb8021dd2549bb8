package instance

import (
	"math"
	"math/big"
	"net"
	"net/mail"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/schemadiff/schemadiff/model"
)

// format tells the strings of a format from the rest. Validators disagree at the edges, such as on a UUID without its
// dashes, so there are two tests and what lies between them is unknown.
type format struct {
	surely, possibly func(string) bool
}

// like returns a test by a pattern, which is compiled when it is first needed.
func like(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("^(?:" + pattern + ")$") })
	return func(s string) bool { return compiled().MatchString(s) }
}

func parses[T any](parse func(string) (T, error)) func(string) bool {
	return func(s string) bool {
		_, err := parse(s)
		return err == nil
	}
}

func isTime(layout string) func(string) bool {
	return parses(func(s string) (time.Time, error) { return time.Parse(layout, s) })
}

func isAddress(is func(netip.Addr) bool) func(string) bool {
	return func(s string) bool {
		address, err := netip.ParseAddr(s)
		return err == nil && address.Zone() == "" && is(address)
	}
}

func uuid(version, variant string) format {
	pattern := `(?i)[0-9a-f]{8}-[0-9a-f]{4}-` + version + `[0-9a-f]{3}-` + variant + `[0-9a-f]{3}-[0-9a-f]{12}`
	return format{like(pattern), like(strings.ReplaceAll(pattern, "}-", "}-?"))}
}

const (
	dnsLabel = `[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?`
	hexDigit = `[0-9a-f]`
)

var formats = map[string]format{
	"date":           {isTime(time.DateOnly), isTime(time.DateOnly)},
	"date-time":      {isTime(time.RFC3339), like(`\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d:\d\d.*`)},
	"time":           {isTime("15:04:05Z07:00"), like(`\d\d:\d\d:\d\d.*`)},
	"uuid":           uuid(hexDigit, hexDigit),
	"uuid3":          uuid("3", hexDigit),
	"uuid4":          uuid("4", "[89ab]"),
	"uuid5":          uuid("5", "[89ab]"),
	"bsonobjectid":   {like(`[0-9a-fA-F]{24}`), like(`[0-9a-fA-F]{24}`)},
	"ipv4":           {isAddress(netip.Addr.Is4), like(`(.*:)?\d+(\.\d+){3}`)},
	"ipv6":           {isAddress(netip.Addr.Is6), like(`[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,}(%.*)?`)},
	"cidr":           {parses(netip.ParsePrefix), like(`[0-9a-fA-F:.]+/\d+`)},
	"mac":            {like(`[0-9a-fA-F]{2}(:[0-9a-fA-F]{2}){5}`), parses(net.ParseMAC)},
	"email":          {like(`\w+([-+.]\w+)*@` + dnsLabel + `(\.` + dnsLabel + `)+`), parses(mail.ParseAddress)},
	"hostname":       {like(`[a-z0-9]{1,63}|(` + dnsLabel + `\.){1,3}[a-z]{2,20}`), like(`[-.\pL\pN\pS_]+`)},
	"uri":            {like(`[a-z]+://` + dnsLabel + `(\.` + dnsLabel + `)*(:\d+)?(/[-\w.~/]*)?`), mayBeURI},
	"byte":           {like(`([A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}(==|[A-Za-z0-9+/][A-Za-z0-9+/=])`), like(`([-\w+/]{4}\s*)*([-\w+/]{2}==|[-\w+/]{3}=)?\s*`)},
	"hexcolor":       {like(`#([0-9a-fA-F]{3}){1,2}`), like(`#?([0-9a-fA-F]{3}){1,2}`)},
	"k8s-short-name": {like(dnsLabel), like(`(?i)` + dnsLabel)},
	"k8s-long-name":  {like(dnsLabel + `(\.` + dnsLabel + `){0,2}`), like(`(?i)[a-z0-9]([-.a-z0-9]{0,251}[a-z0-9])?`)},
	"duration":       {like(`P(\d+D|T\d+[HMS])`), like(`P[\dYMWDTHS.,]+`)},
}

// serverDuration is what the API server calls a duration: "1h30m" or "3 days", where JSON Schema has "PT90M".
var serverDuration = format{parses(time.ParseDuration), like(`(?s).*\d\s*\pL.*`)}

func mayBeURI(s string) bool { return parses(url.ParseRequestURI)(s) || strings.Contains(s, ":") }

// integerFormats holds the least and the greatest value of each.
var integerFormats = map[string][2]int64{
	"int8": {math.MinInt8, math.MaxInt8}, "int16": {math.MinInt16, math.MaxInt16}, "int32": {math.MinInt32, math.MaxInt32},
	"uint8": {0, math.MaxUint8}, "uint16": {0, math.MaxUint16}, "uint32": {0, math.MaxUint32},
}

// FormatRange returns the least and the greatest value of a format of integers, such as int32.
func FormatRange(name string) (least, greatest int64, ok bool) {
	ends, ok := integerFormats[name]
	return ends[0], ends[1], ok
}

func (c *checker) hasFormat(name string, v *Value) Verdict {
	if ends, ok := integerFormats[name]; ok {
		n := measure("", v)
		verdict := validIf(n == nil || n.Cmp(big.NewRat(ends[0], 1)) >= 0 && n.Cmp(big.NewRat(ends[1], 1)) <= 0)
		if c.server {
			return min(verdict, Unknown) // The server of 1.34 takes any integer, which later ones need not.
		}
		return verdict
	}
	f, known := formats[name]
	if c.server && name == "duration" {
		f = serverDuration
	}
	switch {
	case v.Shape != model.String, known && f.surely(v.Text):
		return Valid
	case known && !f.possibly(v.Text):
		return Invalid
	}
	return Unknown
}
