package instance

// Samples returns some strings that validators take as being of a format, the plainest first.
func Samples(format string) []string { return samples[format] }

var samples = map[string][]string{
	"date":           {"2020-01-01", "1999-12-31"},
	"date-time":      {"2020-01-01T00:00:00Z", "1999-12-31T23:59:59.5+01:00"},
	"time":           {"00:00:00Z", "23:59:59+01:00"},
	"duration":       {"1h", "P1D", "1.5s", "PT1H"},
	"uuid":           {"00000000-0000-0000-0000-000000000000", "abcdefab-cdef-4bcd-abcd-efabcdefabcd"},
	"uuid3":          {"00000000-0000-3000-8000-000000000000", "abcdefab-cdef-3bcd-abcd-efabcdefabcd"},
	"uuid4":          {"00000000-0000-4000-8000-000000000000", "abcdefab-cdef-4bcd-abcd-efabcdefabcd"},
	"uuid5":          {"00000000-0000-5000-8000-000000000000", "abcdefab-cdef-5bcd-abcd-efabcdefabcd"},
	"bsonobjectid":   {"000000000000000000000000", "abcdefabcdefabcdefabcdef"},
	"ipv4":           {"192.0.2.1", "198.51.100.200"},
	"ipv6":           {"::1", "2001:db8::1"},
	"cidr":           {"192.0.2.0/24", "2001:db8::/32"},
	"mac":            {"00:00:5e:00:53:00", "00:00:5E:00:53:FF"},
	"email":          {"a@example.com", "first.last+1@mail.example.com"},
	"hostname":       {"a", "example.com", "a-1.example.com"},
	"uri":            {"https://example.com", "ftp://example.com:21/a/b"},
	"byte":           {"AA==", "YWJj", "YWJjZGVmZ2g+Pz8/"},
	"hexcolor":       {"#000", "#ABCDEF"},
	"k8s-short-name": {"a", "a-1"},
	"k8s-long-name":  {"a", "a-1.example.com"},
}

// WiderFormats returns the formats that take every string of the given one.
func WiderFormats(format string) []string { return widerFormats[format] }

var widerFormats = map[string][]string{
	"uuid3": {"uuid"}, "uuid4": {"uuid"}, "uuid5": {"uuid"}, "isbn10": {"isbn"}, "isbn13": {"isbn"},
	"email": {"idn-email"}, "hostname": {"idn-hostname"}, "k8s-short-name": {"k8s-long-name"},
	"uri": {"uri-reference", "iri", "iri-reference"}, "uri-reference": {"iri-reference"}, "iri": {"iri-reference"},
}
