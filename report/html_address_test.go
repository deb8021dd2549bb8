//go:build realdata

package report

import (
	"fmt"
	"testing"
	"time"

	"github.com/schemadiff/schemadiff/diff"
)

// A tab is what the tests of links and of Back need of a browser. Browsers differ most in these.
type tab interface {
	visit(t *testing.T, address string)
	back()
	reload()
	eval(expression string) string
	click(selector string)
	search(text string)
}

func TestHTMLInFirefox(t *testing.T) { testLinksAndBack(t, startFirefox(t)) }

func pageOf(t *testing.T, doc *Document) string {
	t.Helper()
	return "file://" + saved(t, t.TempDir(), "report.html", written(t, HTML, doc, Options{}))
}

// eventually waits for an expression to have a value, since a browser moves through its history in its own time.
func eventually(t *testing.T, b tab, expression, want string) {
	t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for got := b.eval(expression); got != want; got = b.eval(expression) {
		if time.Now().After(deadline) {
			t.Fatalf("%s is %s, want %s", expression, got, want)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func testLinksAndBack(t *testing.T, b tab) {
	hidden, port := nameEdited(diff.Change{}).ID, portRequired(diff.Change{}).ID
	const current = `$(".current")?.id + " " + ($(".current") && onScreen($(".current")))`

	t.Run("a link leads to its change", func(t *testing.T) {
		page := pageOf(t, alone(release()))
		b.visit(t, page+"#"+hidden)
		eventually(t, b, current, hidden+" true")
		b.click(fmt.Sprintf(`a[href="#%s"]`, port))
		eventually(t, b, "location.hash + "+current, "#"+port+port+" true")
		b.back()
		eventually(t, b, `$(".current")?.id`, hidden)

		// It keeps the filter that it is clicked under, and wins over one that would hide it.
		b.search("ServiceSpec")
		b.click(fmt.Sprintf(`a[href="#%s"]`, port))
		eventually(t, b, "location.hash + shown().length", "#q=ServiceSpec&change="+port+"2")
		b.visit(t, page+"#q=ServiceSpec&change="+hidden)
		eventually(t, b, `$("#search").value + location.hash + `+current, "#"+hidden+hidden+" true")
	})

	t.Run("Back undoes a cell of the picture", func(t *testing.T) {
		b.visit(t, pageOf(t, history()))
		b.click("#picture a.removed")
		eventually(t, b, subjects, "devices/v1alpha3:DeviceClass")
		b.reload()
		eventually(t, b, `$("#status").textContent`, "devices/v1alpha3:DeviceClass in 1.2.0: 1 of 5 changes")
		b.back()
		eventually(t, b, `location.hash + $("#status").textContent + " " + shown().length`, "5 changes 4")
	})

	t.Run("the address holds the filters", func(t *testing.T) {
		const state = `[$("#search").value, $("#levels input").checked, $("#status").textContent].join()`
		page := pageOf(t, alone(release()))
		b.visit(t, page)
		b.search("store:")
		b.click(`#levels input[value="breaking"]`)
		const filtered = "store:,false,2 of 21 changes"
		eventually(t, b, state, filtered)
		shared := b.eval("location.href")

		b.visit(t, pageOf(t, history()))
		b.back()
		eventually(t, b, state, filtered)
		b.reload()
		eventually(t, b, state, filtered)
		b.back()
		eventually(t, b, state, "store:,true,4 of 21 changes")
		// All the keys of one search are one step.
		b.back()
		eventually(t, b, state, ",true,21 changes")

		b.visit(t, "about:blank")
		b.visit(t, shared)
		eventually(t, b, state, filtered)
	})
}
