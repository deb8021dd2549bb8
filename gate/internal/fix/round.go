package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate/internal/fix/edit"
	"github.com/schemadiff/schemadiff/gate/internal/gitops/tree"
	"github.com/schemadiff/schemadiff/gate/internal/usage"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
	"github.com/schemadiff/schemadiff/internal/english"
	"github.com/schemadiff/schemadiff/model"
)

// round proposes edits for the findings of one result, and tries them.
type round struct {
	Job
	findings []*finding
	files    map[string]*file
	// names remembers [round.namesOf], by the files' real paths.
	names map[string][]string
	// pending holds the files as the trial that this round goes on from has edited them. See [round.uncover].
	pending map[string]*edit.File
	// exports holds the names that some file takes from a module which is not the package.
	exports map[string]bool
	// referred remembers [round.referencesTo].
	referred map[*model.Kind]map[string][]manifest
	// servingOthers remembers [usage.Code.LinesServingOthers].
	servingOthers map[model.Location]bool
	// loose remembers [round.looseTargets].
	loose map[*model.Kind][]looseTarget
	// declared remembers [round.declaredInGo], and typeStrings [round.stringsOfTypes].
	declared    map[string]map[string]bool
	typeStrings []typeString
	// knownPatches remembers [round.patches], knownPointers [round.pointers], and templates [round.templatesBeside].
	knownPatches  []patch
	knownPointers []pointer
	templates     map[string][]*tree.Value
	// withOptions remembers [round.programsWithOptions].
	withOptions []*file
	// loaders remembers the programs that give manifests to Pulumi. See [round.checkLoaders].
	loaders []*file
	// objects remembers [round.objectsWith].
	objects   map[keyAt][]*use.Value
	proposals []*proposal

	// baseline counts the findings without any proposal.
	baseline map[cause]int
	// kept are the proposals that hold together, and trials counts the attempts to find them.
	kept               []*proposal
	trials, mostTrials int
}

func newRound(j Job, result *diff.Result, mostTrials int) *round {
	return &round{
		Job: j, mostTrials: mostTrials, findings: findingsOf(result),
		files: map[string]*file{}, exports: map[string]bool{}, referred: map[*model.Kind]map[string][]manifest{},
		loose: map[*model.Kind][]looseTarget{}, declared: map[string]map[string]bool{},
	}
}

// edited is the user's code with some proposals.
type edited struct {
	files  map[string]*edit.File
	code   *usage.Code
	result *diff.Result
	// layers holds the further files that [round.uncover] has edited for each change.
	layers map[changeKey][]string
}

// run returns the code with the proposals that hold, or nil if none does.
func (r *round) run(ctx context.Context) (*edited, error) {
	r.baseline = countCauses(r.findings)
	if r.Approximate && len(r.proposals) > 0 {
		unedited, err := r.Judge(r.Code)
		if err != nil {
			return nil, err
		}
		r.baseline = countCauses(findingsOf(unedited))
	}
	best := r.choose(ctx)
	return best, ctx.Err()
}

// propose sends each finding to the kind of edit that suits it.
func (r *round) propose() error {
	var kinds []*model.Kind
	byKind := map[*model.Kind][]*finding{}
	var names []*finding
	for _, f := range r.findings {
		switch rule := f.change.Rule; {
		case f.use.Impact != diff.Used:
			f.obstacle = errUnsure
		case f.Side == 0 && f.Old.Kind != nil && f.Old.Field == nil && (rule == diff.KindRemoved || rule == diff.Deprecated):
			if byKind[f.Old.Kind] == nil {
				kinds = append(kinds, f.Old.Kind)
			}
			byKind[f.Old.Kind] = append(byKind[f.Old.Kind], f)
		case rule == diff.TypeRenamed || rule == diff.EnumValueRemoved:
			names = append(names, f)
		case f.Side == model.Input && f.Old.Field != nil:
			f.obstacle = r.proposeForField(f)
		}
	}
	for _, k := range kinds {
		if err := r.proposeForKind(k, byKind[k]); err != nil {
			return err
		}
	}
	r.proposeForTypes(names)
	return nil
}

func position(at model.Location) string { return english.Code(fmt.Sprintf("%s:%d", at.File, at.Line)) }

// explain adds to the advice for each finding why it was not edited. For a warning that no edit suits, the advice is
// reason enough.
func (r *round) explain() {
	for _, f := range r.findings {
		obstacle := cmp.Or(f.obstacle, errUnproven)
		if f.change.Level == diff.Breaking || !errors.Is(obstacle, errUnproven) && !errors.Is(obstacle, errUnsure) {
			f.use.NotEdited = "Not edited: " + obstacle.Error() + "."
			f.use.Advice = strings.TrimSpace(f.use.Advice + " " + f.use.NotEdited)
		}
	}
}
