package eval_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/schemadiff/schemadiff/gate/internal/usage/eval"
	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/python"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/typescript"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/textenc"
)

var encodings = map[string]func(string) []byte{
	"UTF-8":         func(s string) []byte { return []byte(s) },
	"mark and CRLF": func(s string) []byte { return []byte("\ufeff" + strings.ReplaceAll(s, "\n", "\r\n")) },
	"UTF-16": func(s string) (raw []byte) {
		for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
			raw = binary.LittleEndian.AppendUint16(raw, unit)
		}
		return raw
	},
}

func TestSpansHoldOnDisk(t *testing.T) {
	for _, tc := range []struct {
		language *syntax.Language
		source   string
		// want is the imported name, the callee, the call, and then each key with its value as written and as found.
		want []string
	}{
		{
			python.Language,
			"# café 🙂\nfrom pulumi_acme import Sink as S\nn = -1\nS(**{'a': (n)}, b=[1, 2])\n",
			[]string{"Sink", "S", "S(**{'a': (n)}, b=[1, 2])", "'a'", "(n)", "-1", "b", "[1, 2]", "[1, 2]"},
		},
		{
			typescript.Language,
			"// café 🙂\nimport {Sink as S} from '@pulumi/acme'\nconst n = -1\nnew S({n, 'b': {c: 1} as any})\n",
			[]string{"Sink", "S", "new S({n, 'b': {c: 1} as any})", "n", "n", "-1", "'b'", "{c: 1} as any", "{c: 1}"},
		},
	} {
		for name, encode := range encodings {
			raw := encode(tc.source)
			source, err := textenc.NewFile(raw)
			if err != nil {
				t.Fatal(err)
			}
			body, err := tc.language.Parse("main.ts", source.Text)
			if err != nil {
				t.Fatal(err)
			}
			program := eval.New([]*syntax.File{syntax.NewFile("main", "/main", tc.language, body, source)}, eval.Layout{})
			terms := program.Uses(pulumi.Target{Products: []string{"acme"}}).Terms
			call := terms[slices.IndexFunc(terms, func(v *use.Value) bool { return v.Kind == use.Call })]
			positional, inputs := call.Arguments()
			if len(positional.Items) > 0 {
				inputs = positional.Items[0]
			}
			spans := []textenc.Span{call.Of.NameSpan, call.NameSpan, call.Span}
			for _, entry := range inputs.Entries {
				spans = append(spans, entry.KeySpan, entry.ValueSpan, entry.Value.Span)
			}
			for i, want := range tc.want {
				if got := raw[spans[i].Start:spans[i].End]; !slices.Equal(got, source.Encode(want)) {
					t.Errorf("%s in %s: got %q, want %q", tc.language.Name, name, got, want)
				}
			}
		}
	}
}
