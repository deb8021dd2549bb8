package outline

import (
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
	"github.com/schemadiff/schemadiff/report/internal/lists"
	"github.com/schemadiff/schemadiff/report/internal/phrase"
	"github.com/schemadiff/schemadiff/report/internal/wording"
)

// unexaminedShown keeps a folder of unknown files from burying the changes.
const unexaminedShown = 20

// Unexamined lists what a verdict does not cover, or returns nil if it covers everything.
func Unexamined(all []model.Unexamined) *Node {
	shown := all
	if len(all) > unexaminedShown {
		shown = all[:unexaminedShown-1]
	}
	items := lists.Map(shown, func(u model.Unexamined) *Node { return &Node{Text: wording.Unexamined(u), Rank: rankChanges} })
	if more := len(all) - len(shown); more > 0 {
		text := phrase.Format("And %s more (%s lists all).", phrase.Words(english.Number(more)), phrase.Code("--format json"))
		items = append(items, &Node{Text: text, Rank: rankChanges})
	}
	return introduce("Not examined:", items)
}
