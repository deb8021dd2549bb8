package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// mostDifferences is the length at which a migration's list is cut.
const mostDifferences = 30

// addMigrations gives each change that a removed kind leads that kind's migration.
func addMigrations(changes []Change, migrations map[*model.Kind]*Migration) {
	for i := range changes {
		if change := &changes[i]; change.Rule == KindRemoved {
			change.Migration = migrations[change.Findings[0].Old.Kind]
		}
	}
}

// migrations holds each removed kind against its successor. All share one walk, so a type that many of them use is
// compared once.
func (c *comparison) migrations(succeeded []*kindPair) map[*model.Kind]*Migration {
	if len(succeeded) == 0 {
		return nil
	}
	w := newWalker(c)
	w.migrating = true
	roots := map[*model.Kind][]*pair{}
	for _, k := range succeeded {
		if !k.old.Handwritten && !k.new.Handwritten {
			roots[k.old] = w.enterKind(k)
		}
	}
	w.drain()

	nodes := map[*pair]*migrationNode{}
	node := func(p *pair) *migrationNode {
		if nodes[p] == nil {
			nodes[p] = &migrationNode{}
		}
		return nodes[p]
	}
	for _, f := range w.findings {
		node(f.at.in).findings = append(node(f.at.in).findings, f)
	}
	for _, p := range w.compared {
		for _, use := range p.uses {
			node(use.in).parts = append(node(use.in).parts, migrationEdge{use, writeSteps(use.steps(), wireName), node(p)})
		}
	}
	for _, n := range nodes {
		// The members of a union share a step, and stay in the order of the walk.
		slices.SortStableFunc(n.parts, func(a, b migrationEdge) int { return strings.Compare(a.step, b.step) })
	}
	all := make(map[*model.Kind]*Migration, len(roots))
	for kind, pairs := range roots {
		var visits []*visit
		for _, p := range pairs {
			visits = append(visits, &visit{node: node(p)})
		}
		all[kind] = migrationFrom(kind, visits)
	}
	return all
}

// migrationNode is a pair of types with what differs in it.
type migrationNode struct {
	findings []*finding
	parts    []migrationEdge
	// seenBy is the kind whose search came here last.
	seenBy *model.Kind
}

type migrationEdge struct {
	via  site
	step string
	to   *migrationNode
}

// visit is the shortest way from a kind to a node.
type visit struct {
	node *migrationNode
	from *visit
	via  site
}

// stepsTo returns the way from the kind to a site in the node.
func (v *visit) stepsTo(last site) []Step {
	steps := last.steps()
	for ; v != nil; v = v.from {
		steps = append(v.via.steps(), steps...)
	}
	return steps
}

func migrationFrom(kind *model.Kind, queue []*visit) *Migration {
	type found struct {
		*finding
		via *visit
	}
	var byLevel [Breaking + 1][]found
	total := 0
	for i := 0; i < len(queue); i++ {
		v := queue[i]
		for _, f := range v.node.findings {
			// The same difference comes once for each side, so twice the number shown is enough to choose from.
			if total++; len(byLevel[f.level()]) < 2*mostDifferences {
				byLevel[f.level()] = append(byLevel[f.level()], found{f, v})
			}
		}
		for _, edge := range v.node.parts {
			if edge.to.seenBy != kind {
				edge.to.seenBy = kind
				queue = append(queue, &visit{edge.to, v, edge.via})
			}
		}
	}

	m := &Migration{Differences: []Difference{}}
	listed := map[[3]string]bool{}
	for level := Breaking; level > Docs; level-- {
		for _, f := range byLevel[level] {
			steps := f.via.stepsTo(f.at)
			path := pathOf(steps, wireName)
			if key := [3]string{path, string(f.rule), f.keyword + f.foldedBy()}; !listed[key] {
				if len(m.Differences) == mostDifferences {
					continue
				}
				listed[key] = true
				said := f.message
				if f.successorField != nil {
					opening := " It is now "
					if f.guessed {
						opening = " It may now be "
					}
					said.rest += opening + english.Code(programName(stepTo(f.successorField))) + "."
				}
				m.Differences = append(m.Differences, Difference{
					Path: path, Symbol: pathOf(steps, programName), Rule: f.rule, Level: level,
					Message: said.String(), Statement: said.statement(),
				})
			}
			total--
		}
	}
	m.Omitted = total
	slices.SortStableFunc(m.Differences, func(a, b Difference) int {
		return cmp.Or(cmp.Compare(b.Level, a.Level), strings.Compare(a.Path, b.Path), strings.Compare(a.Message, b.Message))
	})
	return m
}
