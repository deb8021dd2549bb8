package docstring

import (
	"fmt"
	"strings"
	"testing"
)

func TestWordDiff(t *testing.T) {
	got := fmt.Sprint(diffWords(strings.Fields("an alpha field of the old hive body"), strings.Fields("an beta field of the hive body too")))
	if want := "[{equal an} {delete alpha} {insert beta} {equal field of the} {delete old} {equal hive body} {insert too}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestALongEditIsReplacedWhole(t *testing.T) {
	middle := strings.Repeat("same ", mostWords)
	spans := diffWords(strings.Fields("start a "+middle+"b end"), strings.Fields("start c "+middle+"d end"))
	if len(spans) != 4 || spans[1].Op != Delete || spans[2].Op != Insert {
		t.Errorf("got %d spans, want equal, delete, insert, equal", len(spans))
	}
}
