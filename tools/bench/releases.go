package main

import "fmt"

// pair is two releases of a Pulumi provider.
type pair struct {
	provider, old, new string
}

// mainPair is the comparison that the other commands are measured on.
var mainPair = pair{"kubernetes", "4.10.0a1710288589", "4.20.0"}

func (p pair) String() string { return fmt.Sprintf("pulumi-%s %s to %s", p.provider, p.old, p.new) }

func (p pair) wheels(w *workspace) ([]string, error) {
	return w.fetch("pypi:pulumi-"+p.provider+"==", p.old, p.new)
}

func wheelRows(w *workspace) ([]row, error) {
	small, err := againstUnzip(w, mainPair, target{timeRatio: 0.75, memory: 100 * megabyte})
	if err != nil {
		return nil, err
	}
	large, err := againstUnzip(w, pair{"aws", "6.83.0", "7.0.0"}, target{timeRatio: 0.9, memory: 400 * megabyte})
	return append(small, large...), err
}

func giantRows(w *workspace) ([]row, error) {
	return againstUnzip(w, pair{"azure-native", "2.92.0", "3.0.0"}, target{timeRatio: 1.2, memory: 1500 * megabyte})
}

func againstUnzip(w *workspace, p pair, t target) ([]row, error) {
	wheels, err := p.wheels(w)
	if err != nil {
		return nil, err
	}
	r := row{name: p.String(), against: "`unzip -tq`", ours: w.schemadiff(wheels...), target: t}
	for _, wheel := range wheels {
		r.theirs = append(r.theirs, command{argv: []string{"unzip", "-tq", wheel}})
	}
	return []row{r}, nil
}

// collectionRows shows what postponing the first garbage collection is worth. Setting GOGC turns that off.
func collectionRows(w *workspace) ([]row, error) {
	var rows []row
	for _, p := range []pair{mainPair, {"aws", "6.83.0", "7.0.0"}} {
		wheels, err := p.wheels(w)
		if err != nil {
			return nil, err
		}
		usual := w.schemadiff(wheels...)
		usual[0].env = []string{"GOGC=100"}
		rows = append(rows, row{
			name: p.String(), against: "the same with `GOGC=100`",
			ours: w.schemadiff(wheels...), theirs: usual, target: target{timeRatio: 0.95},
		})
	}
	return rows, nil
}

func npmRows(w *workspace) ([]row, error) {
	var rows []row
	for _, p := range []pair{{"kubernetes", "4.10.0", "4.26.0"}, {"aws", "7.47.0", "7.48.0"}} {
		wheels, err := p.wheels(w)
		if err != nil {
			return nil, err
		}
		archives, err := w.fetch("npm:@pulumi/"+p.provider+"@", p.old, p.new)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row{
			name: fmt.Sprintf("`@pulumi/%s` %s to %s", p.provider, p.old, p.new), against: "the wheels",
			ours: w.schemadiff(archives...), theirs: w.schemadiff(wheels...), target: target{timeRatio: 1},
		})
	}
	return rows, nil
}

func goRows(w *workspace) ([]row, error) {
	modules, err := w.fetch("go:github.com/pulumi/pulumi-aws/sdk/", "v6@v6.83.4", "v7@v7.43.0")
	if err != nil {
		return nil, err
	}
	wheels, err := pair{"aws", "6.83.0", "7.43.0"}.wheels(w)
	if err != nil {
		return nil, err
	}
	return []row{{
		name: "The Go SDK of pulumi-aws v6.83.4 to v7.43.0", against: "the wheels 6.83.0 and 7.43.0",
		ours: w.schemadiff(modules...), theirs: w.schemadiff(wheels...), target: target{timeRatio: 2, memory: 600 * megabyte},
	}}, nil
}

func historyRows(w *workspace) ([]row, error) {
	wheels, err := w.fetch("pypi:pulumi-kubernetes==",
		"4.17.0", "4.17.1", "4.18.1", "4.18.2", "4.18.3", "4.19.0", "4.20.0", "4.21.0", "4.21.1", "4.22.0")
	if err != nil {
		return nil, err
	}
	return []row{{
		name: "`history` over ten pulumi-kubernetes wheels", against: "the first and the last",
		ours:   w.schemadiff(append([]string{"history"}, wheels...)...),
		theirs: w.schemadiff(wheels[0], wheels[len(wheels)-1]),
		target: target{timeRatio: 6, memoryRatio: 2},
	}}, nil
}
