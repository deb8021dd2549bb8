package files

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/schemadiff/schemadiff/internal/reuse"
	"github.com/schemadiff/schemadiff/loader/internal/archivetest"
)

// gatherSecond gathers a release of one file while another's is being parsed, and says where its result came from.
func gatherSecond(t *testing.T, first, second *Set, fault error) string {
	t.Helper()
	ctx := reuse.Between(t.Context())
	parser := func(parse func(data []byte) (string, error)) Parser[string] {
		return Parser[string]{
			Parse: func(_ *File, data []byte) (string, error) { return parse(data) },
			Label: func(*File) string { return "file" },
			Adopt: func(_ *File, theirs string) (string, bool) { return "adopted " + theirs, true },
		}
	}
	// The first gathering is held open by hand, as Gather's is while it has other files to parse.
	g := &gathering[string]{Parser: parser(func(data []byte) (string, error) { return string(data), fault }), offers: reuse.Offers(ctx)}
	defer g.withdraw()
	if _, err := g.get(first.Files[0], new(scratch)); !errors.Is(err, fault) {
		t.Fatal(err)
	}
	results, err := Gather(ctx, second.Files, parser(func(data []byte) (string, error) { return "parsed " + string(data), nil }))
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func TestOnlyTheSameBytesAreAdopted(t *testing.T) {
	plain := func(text string) *Set { return FromMap("plain", map[string]string{"a.py": text}) }
	zipped := func(text string) *Set {
		set, err := FromBytes(t.Context(), "zipped", archivetest.Zip(archivetest.Files("a.py", text)))
		if err != nil {
			t.Fatal(err)
		}
		return set
	}
	// These two have one length and one CRC-32.
	const text, forged = "kilnkiln", "\x2a\x6f\x1d\xb5\x6ailn"
	if a, b := zipped(text).Files[0].content.(*zipEntry), zipped(forged).Files[0].content.(*zipEntry); a.header.CRC32 != b.header.CRC32 {
		t.Fatal("the checksums differ")
	}
	for name, test := range map[string]struct {
		first, second *Set
		fault         error
		want          string
	}{
		"two folders":          {plain(text), plain(text), nil, "adopted " + text},
		"two archives":         {zipped(text), zipped(text), nil, "adopted " + text},
		"one of each":          {zipped(text), plain(text), nil, "adopted " + text},
		"only the same size":   {plain(text), plain(forged), nil, "parsed " + forged},
		"the same checksum":    {zipped(text), zipped(forged), nil, "parsed " + forged},
		"a file that is wrong": {plain(text), plain(text), errors.New("wrong"), "parsed " + text},
	} {
		if got := gatherSecond(t, test.first, test.second, test.fault); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestTwoReleasesGatherAtOnce(t *testing.T) {
	contents := map[string]string{}
	var want []string
	for r := 'a'; r <= 'z'; r++ {
		contents[string(r)], want = string(r), append(want, string(r))
	}
	ctx := reuse.Between(t.Context())
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			got, err := Gather(ctx, FromMap("letters", contents).Files, Parser[string]{
				Parse: func(_ *File, data []byte) (string, error) { return string(data), nil },
				Label: func(f *File) string { return f.Path },
				Adopt: func(_ *File, theirs string) (string, bool) { return theirs, true },
			})
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
	both.Wait()
	for key := range reuse.Offers(ctx).Range {
		t.Errorf("%v is still on offer", key)
	}
}
