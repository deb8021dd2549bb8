//go:build realdata

package apiserver

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/gate"
)

var (
	edits = flag.Int("edits", 100, "how many edits of a CRD to hold against the server")
	seed  = flag.Uint64("seed", 1, "the seed of the edits")
	only  = flag.Int("only", -1, "the number of the one edit to try, as a failure names it")
	keep  = flag.String("keep", "", "a folder in which to keep the files of the edits")
)

// group is that of the files which the gate reads. On the server, each CRD has one of its own.
const group = "example.com"

// trial is one edit of a CRD.
type trial struct {
	number   int
	dice     dice
	old, new *schema
	dir      string
}

func (tr *trial) groups() (before, after string) {
	return fmt.Sprintf("old%d.%s", tr.number, group), fmt.Sprintf("new%d.%s", tr.number, group)
}

// tally counts what the server and the gate said.
type tally struct {
	// breaks are the breaking changes that the edits are reported as, and examples those that come with one.
	edits, breaks, examples int
	// broken objects are refused or pruned by the new CRD. The gate is red on all but the missed. Without --uses, some get
	// only a warning.
	broken, missed, onlyWarned int
	// The rest are intact. The gate is red on some by policy, and on others for no reason.
	intact, byPolicy, falseAlarms int
}

func TestGateAgreesWithServer(t *testing.T) {
	const batch = 100 // The server slows down as it gains CRDs.
	var total tally
	for first := 0; first < *edits; first += batch {
		var trials []*trial
		for number := first; number < min(first+batch, *edits); number++ {
			if *only < 0 || *only == number {
				trials = append(trials, newTrial(t, number))
			}
		}
		for _, tr := range trials {
			tr.run(t, &total)
		}
		uninstallAll(t)
	}
	t.Logf("%+v", total)
	if rest := total.intact - total.byPolicy; total.falseAlarms*50 > rest {
		t.Errorf("the gate is red on %d of %d objects that the server takes whole, which is over 2%%", total.falseAlarms, rest)
	}
	if *only < 0 && (total.broken < total.edits/2 || total.intact < total.edits) {
		t.Errorf("too few objects were tried: %+v", total)
	}
}

// newTrial makes a CRD and an edit of it, and installs both.
func newTrial(t *testing.T, number int) *trial {
	d := dice{rand.New(rand.NewPCG(*seed, uint64(number)))}
	tr := &trial{number: number, dice: d, dir: t.TempDir()}
	if *keep != "" {
		tr.dir = filepath.Join(*keep, fmt.Sprint(number))
	}
	before, after := tr.groups()
	for installed := false; !installed; installed = install(t, before, tr.old) {
		tr.old = d.object(2)
		for range d.IntN(3) {
			d.editObject(tr.old)
		}
	}
	for installed := false; !installed; installed = !bytes.Equal(encode(tr.old), encode(tr.new)) && install(t, after, tr.new) {
		tr.new = clone(tr.old)
		for range pick(d, 1, 1, 2, 3) {
			d.edit(pick(d, tr.new.nodes()...))
		}
	}
	tr.write(t, "old.json", definition(group, tr.old))
	tr.write(t, "new.json", definition(group, tr.new))
	return tr
}

// install reports whether the server takes a CRD.
func install(t *testing.T, group string, spec *schema) bool {
	_, err := cluster.call(http.MethodPost, definitions, encode(definition(group, spec)))
	if err != nil && !isRefusal(err) {
		t.Fatal(err)
	}
	return err == nil
}

func (tr *trial) write(t *testing.T, name string, content any) string {
	path := filepath.Join(tr.dir, name)
	if err := os.MkdirAll(tr.dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, encode(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func (tr *trial) String() string {
	compact := func(s *schema) []byte { data, _ := json.Marshal(s); return data }
	return fmt.Sprintf("edit %d of seed %d\n\told: %s\n\tnew: %s", tr.number, *seed, compact(tr.old), compact(tr.new))
}

// ask returns whether the old CRD takes an object, and if so why the new one does not keep it whole.
func (tr *trial) ask(t *testing.T, kiln object) (taken bool, harm string) {
	before, after := tr.groups()
	was, err := cluster.create(kilnsIn(before), kiln)
	if isRefusal(err) {
		return false, err.Error()
	} else if err != nil {
		t.Fatal(err)
	}
	is, err := cluster.create(kilnsIn(after), kiln)
	if isRefusal(err) {
		return true, err.Error()
	} else if err != nil {
		t.Fatal(err)
	}
	if loses(clone(kiln["spec"]), was["spec"], is["spec"]) {
		return true, "it drops a null"
	}
	return true, ""
}

// loses reports whether some part of what was sent was stored before, and no longer is. Only a null goes unremarked.
func loses(sent, was, is any) bool {
	switch sent := sent.(type) {
	case object:
		for key, member := range sent {
			before, had := was.(object)[key]
			after, has := is.(object)[key]
			if had && (member != nil || before == nil) && (!has || loses(member, before, after)) {
				return true
			}
		}
	case []any:
		for i, item := range sent {
			if loses(item, was.([]any)[i], is.([]any)[i]) {
				return true
			}
		}
	case nil:
		return was == nil && is != nil
	}
	return false
}

func (tr *trial) check(t *testing.T, uses ...string) *diff.Result {
	release := func(name string) gate.Release { return gate.Release{Locator: filepath.Join(tr.dir, name)} }
	outcome, err := gate.Check(t.Context(), release("old.json"), release("new.json"), gate.Options{Policy: gate.Policy{Uses: uses}})
	if err != nil {
		t.Fatalf("%v\n%s", err, tr)
	}
	return outcome.Document.Comparisons[0]
}

func (tr *trial) run(t *testing.T, total *tally) {
	const attempts, wanted = 30, 8
	total.edits++
	bare := tr.check(t)
	tr.checkExamples(t, bare, total)
	seen, tried := map[string]bool{}, 0
	for attempt := 0; attempt < attempts && tried < wanted; attempt++ {
		kiln := object{"apiVersion": group + "/v1", "kind": "Kiln", "metadata": object{"name": "east"}, "spec": tr.dice.value(tr.old)}
		spec, _ := json.Marshal(kiln["spec"])
		if seen[string(spec)] {
			continue
		}
		seen[string(spec)] = true
		taken, harm := tr.ask(t, kiln)
		if !taken {
			continue
		}
		tried++
		result := tr.check(t, tr.write(t, fmt.Sprintf("kiln%d.json", tried), kiln))
		if harm != "" {
			if total.broken++; result.Gate.Passed {
				total.missed++
				t.Errorf("the gate passes object %d, but the server says: %s\n%s\n\tspec: %s", tried, harm, tr, spec)
			} else if bare.Summary.Breaking+bare.Summary.Warning == 0 && !bytes.Contains(spec, []byte("null")) {
				// A null that was dropped and is now kept can be refused, which we do not hold against "now nullable".
				t.Errorf("without --uses there is not even a warning, but the server says: %s\n%s\n\tspec: %s", harm, tr, spec)
			} else if bare.Gate.Passed {
				total.onlyWarned++
				t.Logf("without --uses the gate passes, but the server says: %s\n%s\n\tspec: %s", harm, tr, spec)
			}
			continue
		}
		total.intact++
		if failing := failingChanges(result); len(failing) > 0 && !slices.ContainsFunc(failing, isNotByPolicy) {
			total.byPolicy++
		} else if len(failing) > 0 {
			total.falseAlarms++
			t.Logf("the server takes object %d, but the gate says: %s %s\n%s\n\tspec: %s", tried, failing[0].Subject, failing[0].Message, tr, spec)
		}
	}
}

func failingChanges(r *diff.Result) []diff.Change {
	return slices.DeleteFunc(slices.Clone(r.Changes), func(c diff.Change) bool { return !slices.Contains(r.Gate.Failing, c.ID) })
}

// isNotByPolicy leaves out the one break that the server does not refuse: a default that changes alters the objects
// that rely on it.
func isNotByPolicy(c diff.Change) bool {
	return c.Rule != diff.DefaultChanged || c.Old == "" || c.New == ""
}

func (tr *trial) checkExamples(t *testing.T, r *diff.Result, total *tally) {
	for _, c := range r.Changes {
		if c.Level == diff.Breaking && isNotByPolicy(c) {
			total.breaks++
		}
		if c.Example == nil {
			continue
		}
		var example object
		if err := json.Unmarshal(c.Example, &example); err != nil {
			t.Fatal(err)
		}
		total.examples++
		if taken, harm := tr.ask(t, example); !taken || harm == "" {
			t.Errorf("the example for %s is false: taken before: %t; the server says %q\n%s\n\texample: %s", c.Subject, taken, harm, tr, c.Example)
		}
	}
}
