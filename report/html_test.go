//go:build realdata

package report

import (
	"fmt"
	"strings"
	"testing"
)

func TestHTMLInChromium(t *testing.T) {
	b := startBrowser(t)
	b.resize(1200, 900)
	testLinksAndBack(t, b)
	testSearch(t, b)
	testControls(t, b)

	t.Run("search and filters by keyboard", func(t *testing.T) {
		b.open(t, alone(release()), "")
		b.want(`$("h1 + .verdict").textContent.startsWith("9 breaking changes.")`, "true")
		b.want("shown().length", "19")
		b.press(strings.Split("/SERVICEspec required", "")...)
		b.want(subjects, "apps/v1:ServiceSpec.port")
		b.want(`$("#status").textContent`, "1 of 21 changes")

		b.click("button")
		b.press(strings.Split("thing37", "")...)
		b.want(subjects, "region")

		// A search opens the edits to wording.
		b.click("button")
		b.press(strings.Split("pod.name", "")...)
		b.want(`shown()[0].querySelector("del").textContent + shown()[0].querySelector("ins").textContent`, "thethis")
		b.want(`getComputedStyle($("del")).color == getComputedStyle($("ins")).color`, "false")

		b.click("button")
		b.press("Tab", "ArrowDown")
		b.want(subjects, "apps/v1:ServiceSpec.port,apps/v1:ServiceSpec.timeout,core/v1:Container.restartRules")
		b.click("button")
		b.press("Tab", "Tab", " ", "Tab", " ", "Tab", " ")
		b.want(`[...new Set(shown().map(li => li.dataset.level))].join()`, "compatible,docs")
	})

	t.Run("impact", func(t *testing.T) {
		b.open(t, alone(againstCode()), "")
		b.want(subjects, "apps/v1:ServiceSpec.port")
		b.want(`shown()[0].textContent.includes("infra/main.py:12")`, "true")
		b.eval(`$("#impact").focus()`)
		b.press("u", "n")
		b.want(subjects, "devices/v1alpha3:DeviceClass,core/v1:Container.restartRules,core/v1:Pod.name")
	})

	t.Run("the picture of a history", func(t *testing.T) {
		b.open(t, history(), "")
		b.want(`all("#picture tbody tr:not(.group)").map(tr => [...tr.cells].map(c => c.matches("th") ? c.textContent : c.firstChild?.className).join(" ")).join()`,
			"Service same same compatible breaking,Pod same same compatible same,DeviceClass  added removed ")
		b.click("#picture a.removed")
		b.settle()
		b.want(subjects, "devices/v1alpha3:DeviceClass")
		b.want(`$(":target").dataset.level + onScreen($(":target"))`, "breakingtrue")
	})

	t.Run("without scripts", func(t *testing.T) {
		b.t = t
		b.call("Emulation.setScriptExecutionDisabled", params{"value": true})
		defer b.call("Emulation.setScriptExecutionDisabled", params{"value": false})
		b.open(t, history(), "")
		b.want(`$("#filters").hidden + " " + shown().length`, "true 4")
		b.click("#picture a.removed")
		b.want(`$(":target").dataset.level + onScreen($(":target"))`, "breakingtrue")
		b.click("details:not([open]).section > summary")
		b.want("shown().length", "5")
	})

	t.Run("hostile text", func(t *testing.T) {
		for _, doc := range poisoned(strings.Join(hostile, " "))[:3] {
			b.open(t, doc, "")
			b.want(`all("img, script, [onerror], a:not([href^='#'])").length`, "1")
			b.want(`shown()[0].innerText.includes("<script>document.title='owned'</script>") && document.title != "owned"`, "true")
		}
	})

	t.Run("20,000 changes", func(t *testing.T) {
		doc := many(20_000)
		b.open(t, doc, "")
		b.settle()
		// It stays quick because the browser lays out only what is near the screen.
		const laidOut = `all(".changes > li").filter(li => li.checkVisibility({contentVisibilityAuto: true})).length < 1000`
		b.want(laidOut, "true")
		b.press("/")
		b.call("Input.insertText", params{"text": "field19996"})
		b.want(subjects, "group14/v1:Kind2499.field19996")
		b.click("button")
		b.settle()
		b.want(`$("#status").textContent + " " + (`+laidOut+")", "20,000 changes true")
		b.eval(fmt.Sprintf("location.hash = %q", doc.Comparisons[0].Changes[12_345].ID))
		b.settle()
		b.want(`onScreen($(":target"))`, "true")
	})

	t.Run("wide and narrow, light and dark", func(t *testing.T) {
		for _, name := range []string{"release", "bump", "history"} {
			b.open(t, samples()[name], "")
			for _, width := range []int{1200, 360} {
				for scheme, background := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(19, 23, 28)"} {
					b.resize(width, 1100)
					b.call("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": scheme}}})
					b.want("getComputedStyle(document.body).backgroundColor", background)
					b.want("document.documentElement.scrollWidth <= innerWidth", "true")
					b.photograph(fmt.Sprint(name, "-", width, "-", scheme))
				}
			}
		}
	})
}
