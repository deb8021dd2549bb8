package fix_test

import (
	"math/rand/v2"
	"path"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// saving is one way in which people write and save a file. It makes the same of a file before the fix and after it.
type saving struct {
	tabs, comments, lastLineEnd bool
	lineEnd                     string
	encode                      func(string) (string, error)
}

func randomSaving(random *rand.Rand) saving {
	heads := func() bool { return random.IntN(2) == 0 }
	return saving{
		tabs: heads(), comments: heads(), lastLineEnd: heads(), lineEnd: []string{"\n", "\r\n"}[random.IntN(2)],
		encode: []func(string) (string, error){
			unicode.UTF8.NewEncoder().String,
			unicode.UTF8BOM.NewEncoder().String,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String,
			unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String,
		}[random.IntN(4)],
	}
}

func (s saving) save(name, text string) string {
	comment := "//"
	switch path.Ext(name) {
	case ".yaml":
		comment = "#"
	case ".json":
		comment = ""
	case ".py":
		if comment = "#"; s.tabs {
			text = strings.ReplaceAll(text, "    ", "\t")
		}
	}
	if s.comments && comment != "" {
		remark := comment + " Café 🙂, {naïve}: [\"b\"]\t\n"
		text = remark + "\n" + text + "\n" + remark
	}
	if !s.lastLineEnd {
		text = strings.TrimSuffix(text, "\n")
	}
	text, _ = s.encode(strings.ReplaceAll(text, "\n", s.lineEnd)) // Every character has a form in these encodings.
	return text
}

// The scenarios have flow and block style, anchors and comments. Here they are saved in every way.
func TestEveryOtherByteStaysAndASecondRunChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 1))
	for _, s := range scenarios(t) {
		t.Run(s.name, func(t *testing.T) {
			for range 6 {
				given, want := map[string]string{}, map[string]string{}
				for _, name := range s.files {
					how := randomSaving(random)
					given[name], want[name] = how.save(name, s.given[name]), how.save(name, s.want[name])
				}
				lay(t, given)
				for _, program := range s.programs {
					s.fix(t, program)
					if again := s.fix(t, program).Files(); len(again) > 0 {
						t.Errorf("a second run edits %q", again)
					}
				}
				if expectFiles(t, want); t.Failed() {
					return
				}
			}
		})
	}
}
