//go:build realdata

package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
)

// find types a search in one go.
func (b *browser) find(text string) {
	b.t.Helper()
	b.eval(fmt.Sprintf("find(%q)", text))
}

const matched = `all(".matched:not([hidden]) mark").filter(m => !m.closest("[hidden]")).map(m => m.textContent).join()`

func testSearch(t *testing.T, b *browser) {
	t.Run("an operation finds what it reaches", func(t *testing.T) {
		reached := diff.Change{ReachedFrom: []string{"GET /pots", "GET /pots/{id}/json", "GET /pots/json"}}
		b.open(t, alone(result("kiln", "1.0.0", "2.0.0", diff.Major, change(diff.FieldRemoved, diff.Breaking, "Glaze", "Removed.", reached))), "")
		b.want(`shown()[0].innerText.includes("2 other operations") + $(".changes summary").innerText`, "trueAll 3 operations")
		b.find("GET /pots/json")
		b.want(subjects+" + ' ' + "+matched, "Glaze GET /pots/json")
		b.find("POST /pots/json")
		b.want("shown().length", "0")
	})

	t.Run("a group holds what reaches it", func(t *testing.T) {
		b.open(t, alone(release()), "#group=batch/v1&only=addition")
		b.want(`$("#group").value + " " + `+subjects, "batch/v1 core/v1:Container.restartRules")
	})

	t.Run("words match within one name, in any spelling", func(t *testing.T) {
		sweep := diff.Change{Sweep: true, Also: []string{"db:Role.region", "iam:User.region", "s3:Bucket.region", "x:A.region", "x:B.region"}}
		b.open(t, alone(result("pulumi-acme", "1.0.0", "1.1.0", diff.Minor,
			change(diff.FieldAdded, diff.Compatible, "app:Site.region", "Added.", sweep),
			change(diff.FieldRemoved, diff.Breaking, "s3:Bucket.tagsAll", "Removed.", diff.Change{}),
			change(diff.FieldRemoved, diff.Breaking, "node.k8s.io/v1:Pool.size", "Removed.", diff.Change{}))), "")
		for query, want := range map[string]string{
			"iam Role region":            " ",
			"s3.Bucket region":           "region s3:Bucket.region",
			"acme.s3.bucket added":       "region s3:Bucket.region",
			"acme:s3/bucket:Bucket tags": "s3:Bucket.tagsAll ",
			"s3:Bucket.tags_all":         "s3:Bucket.tagsAll ",
			"node.v1.Pool":               "node.k8s.io/v1:Pool.size ",
		} {
			b.find(query)
			b.want(fmt.Sprintf("/* %s */ %s + ' ' + %s", query, subjects, matched), want)
		}
	})

	t.Run("every name finds its change", func(t *testing.T) {
		docs := realPairs(t)
		docs["release"] = alone(release())
		for pair, doc := range docs {
			ids := map[string][]string{}
			for _, c := range doc.Comparisons[0].Changes {
				for _, name := range slices.Concat([]string{c.Subject}, c.Also, c.ReachedFrom) {
					ids[name] = append(ids[name], c.ID)
				}
			}
			table, _ := json.Marshal(ids) // It holds only strings.
			b.open(t, doc, "")
			// Chromium complains of a page that changes its address thousands of times in a row.
			b.eval("history.replaceState = () => {}; 0")
			b.want(fmt.Sprintf(`/* %s */ Object.entries(%s).filter(([name, ids]) => {
				find(name);
				return ids.some(id => document.getElementById(id).closest("[hidden], details:not([open])"));
			}).map(([name]) => name).join()`, pair, table), "")
		}
	})
}

func testControls(t *testing.T, b *browser) {
	const chips = `all("#levels label").map(label => label.textContent.trim()).join()`

	t.Run("the chips count as the verdict does, and follow the search", func(t *testing.T) {
		b.open(t, alone(release()), "")
		b.want(`$(".verdict").textContent`, "9 breaking changes. Also 1 warning, 3 deprecations, 3 additions, 1 compatible change and "+
			"2 documentation edits. 1 change in embedded Kubernetes types. 1 edit to wording.")
		b.want(chips, "breaking 9,warnings 1,deprecations 3,additions 3,compatible 1,documentation 2,Kubernetes types 1,wording 1")
		b.find("store:")
		b.want(chips, "breaking 2,warnings 0,deprecations 1,additions 0,compatible 1,documentation 0,Kubernetes types 0,wording 0")
	})

	t.Run("a search shows its first result, or says that there is none", func(t *testing.T) {
		b.open(t, many(400), "")
		b.eval("scrollTo(0, 9000)")
		b.press("/", "f", "i")
		b.settle()
		b.want("onScreen(shown()[0]) && $('#nothing').hidden", "true")
		b.press("z")
		b.want(`onScreen($("#nothing")) && $("#nothing").textContent.includes("No change matches “fiz”")`, "true")
	})

	t.Run("a slash in the list of groups stays there", func(t *testing.T) {
		b.open(t, alone(release()), "")
		b.eval(`$("#group").focus()`)
		b.press(strings.Split("batch/v1b", "")...)
		b.want(`document.activeElement.id + " " + $("#group").value`, "group batch/v1beta1")
	})

	t.Run("links look like links and have names", func(t *testing.T) {
		b.open(t, history(), "")
		b.want(`$(".changes a").textContent + ", " + getComputedStyle($(".changes a")).textDecorationLine`, "Link to this change, underline")
		b.want(`$("#picture a.removed").ariaLabel`, "devices/v1alpha3:DeviceClass in 1.2.0: removed")
		b.press("Tab")
		b.want("document.activeElement.id", "search")
	})

	t.Run("a phone breaks names only between words", func(t *testing.T) {
		doc := history()
		for i := range 6 {
			doc.Comparisons = append(doc.Comparisons, result("acme", "0.1.0", "0.2.0", diff.Minor))
			doc.History.Releases = slices.Insert(doc.History.Releases, 0, fmt.Sprintf("0.%d.0", 9-i))
			for j, p := range doc.History.Kinds {
				doc.History.Kinds[j].In = append([]bool{p.In[0]}, p.In...)
			}
		}
		b.resize(360, 800)
		defer b.resize(1200, 900)
		b.open(t, doc, "")
		b.want(`all("#picture th[scope=row]").flatMap(th => [...th.childNodes].filter(n => n.data)).map(word => {
			const range = new Range();
			range.selectNode(word);
			return word.data + range.getClientRects().length;
		}).join()`, "Service1,Pod1,Device1,Class1")
		b.want("document.documentElement.scrollWidth <= innerWidth", "true")
	})
}
