package diff

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// rangesAround returns the keys of the media types that stand for one where it is not listed, the narrowest first. For
// "application/geo+json; v=2" they are application/geo+json, application/*+json, application/* and */*.
func rangesAround(media *model.Field) []string {
	base, _, _ := strings.Cut(fieldKey(media), ";")
	top, sub, _ := strings.Cut(base, "/")
	keys := []string{base}
	if i := strings.LastIndexByte(sub, '+'); i >= 0 {
		keys = append(keys, top+"/*"+sub[i:])
	}
	return slices.DeleteFunc(append(keys, top+"/*", "*/*"), func(key string) bool { return key == fieldKey(media) })
}

// standIn returns the first of the keys that some media types have, or nil.
func standIn(keys []string, among []*model.Field) *model.Field {
	for _, key := range keys {
		if i := slices.IndexFunc(among, func(f *model.Field) bool { return f.Role == model.MediaType && fieldKey(f) == key }); i >= 0 {
			return among[i]
		}
	}
	return nil
}

// compareCoveredMedia compares the media types that have no counterpart by name with the ones that stand for them, and
// returns the removed fields that are still to be reported.
//
// A request that was sent as application/json is still taken by */*, and a response that was */* may now always be
// application/json. The other way round each is a break.
func (w *walker) compareCoveredMedia(p *pair, removed, added []*model.Field) []*model.Field {
	if p.new.Shape != model.Variants {
		return removed
	}
	replaced := func(before, after *model.Field, s *situation) {
		if i := slices.Index(removed, before); i >= 0 {
			removed = slices.Delete(removed, i, i+1)
			w.report(&finding{
				at: site{in: p, old: before}, situation: s, keyword: before.Name, old: typeStyle{}.describe(before.Type), oldType: before.Type,
				message: sentence("Media type " + english.Code(before.Name) + " gives way to " + english.Code(after.Name) + "."),
			})
		}
	}
	for _, after := range added {
		if after.Role != model.MediaType {
			continue
		}
		s, before := mediaCovered, standIn(rangesAround(after), p.old.Fields)
		if base, _, _ := strings.Cut(fieldKey(after), ";"); before == nil && strings.HasSuffix(base, "+json") {
			s, before = mediaRefined, standIn([]string{"application/json"}, removed)
		}
		if before == nil {
			continue
		}
		w.compareField(site{in: p, old: before, new: after})
		if p.side == model.Output {
			replaced(before, after, s)
		}
	}
	for _, before := range slices.Clone(removed) {
		if after := standIn(rangesAround(before), p.new.Fields); after != nil && before.Role == model.MediaType && p.side == model.Input {
			w.compareField(site{in: p, old: before, new: after})
			replaced(before, after, mediaCovered)
		}
	}
	return removed
}
