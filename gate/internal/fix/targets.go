package fix

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/fix/layout"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// selectors edits the version in the targets of kustomize's patches and replacements, which would otherwise match
// nothing, and say nothing of it.
func (r *round) selectors(old, successor *model.Kind) (parts []part) {
	_, from := old.Name.SplitVersion()
	_, to := successor.Name.SplitVersion()
	for _, f := range r.mentioning(old.Name.Name) {
		for _, n := range f.Nodes {
			if f.program != nil || n.Key != "version" || n.Text() != from || n.Parent.Get("kind").Text() != old.Name.Name {
				continue
			}
			if group := n.Parent.Get("group"); group != nil && !strings.HasPrefix(old.Name.Group, group.Text()+"/") {
				continue
			}
			if e, err := f.replaceString(n, to); err == nil {
				parts = append(parts, part{file: f, edits: []edit.Edit{e}})
			}
		}
	}
	return parts
}

// looseTarget is a place that picks objects of a kind by their version, and that cannot be edited for them alone.
type looseTarget struct {
	place string
	picks func(name string) bool
}

// checkTargets refuses to move an object away from a patch that would stay behind.
func (r *round) checkTargets(k *model.Kind, name string) error {
	targets, known := r.loose[k]
	if !known {
		targets = r.looseTargets(k)
		r.loose[k] = targets
	}
	for _, t := range targets {
		if t.picks(name) {
			return fmt.Errorf("the patch at %s would no longer match it", english.Code(t.place))
		}
	}
	return nil
}

// looseTargets finds the targets that may pick other kinds too, and the patches that are kept in a quoted string.
func (r *round) looseTargets(k *model.Kind) (targets []looseTarget) {
	_, version := k.Name.SplitVersion()
	group, _, _ := strings.Cut(k.Name.Group, "/")
	for _, f := range r.mentioning(version) {
		for _, n := range f.Nodes {
			place := fmt.Sprintf("%s:%d", f.name, f.location(n).Line)
			switch text := n.Text(); {
			case f.program != nil:
			case n.Key == "patch" && len(n.Kids) == 0 && strings.Contains(text, apiVersionOf(k)) && strings.Contains(text, k.Name.Name):
				targets = append(targets, looseTarget{place, func(name string) bool { return strings.Contains(text, name) }})
			case n.Key != "target" && n.Key != "select", n.Get("version").Text() != version, n.Get("kind").Text() == k.Name.Name:
			case selects(n.Get("group"), group) && selects(n.Get("kind"), k.Name.Name):
				targets = append(targets, looseTarget{place, func(name string) bool { return selects(n.Get("name"), name) }})
			}
		}
	}
	return targets
}

// selects reports whether a part of a target, which is a regular expression and may be left out, matches a text.
func selects(pattern *layout.Node, text string) bool {
	matches, _ := regexp.MatchString("^(?:"+pattern.Text()+")$", text)
	return matches || pattern.Text() == ""
}
