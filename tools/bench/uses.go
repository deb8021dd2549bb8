package main

import (
	"fmt"
	"strings"
	"time"
)

// program is a made-up Pulumi program: a header, and a unit that is repeated under numbered names.
type program struct {
	language, extension, header, unit string
}

var programs = []program{
	{"Python", "py", "import pulumi\nimport pulumi_kubernetes as k8s\n", `
labels_# = {"app": "service-#"}
deployment_# = k8s.apps.v1.Deployment(
    "service-#",
    metadata=k8s.meta.v1.ObjectMetaArgs(name="service-#", labels=labels_#),
    spec=k8s.apps.v1.DeploymentSpecArgs(
        replicas=2,
        selector={"match_labels": labels_#},
        template={
            "metadata": {"labels": labels_#},
            "spec": {
                "host_aliases": [{"ip": "192.0.2.1", "hostnames": ["example.com"]}],
                "containers": [
                    k8s.core.v1.ContainerArgs(name="app", image="app:#", ports=[{"container_port": 80}]),
                ],
            },
        },
    ),
)
pulumi.export("name-#", deployment_#.metadata.name)
`},
	{"TypeScript", "ts", "import * as k8s from \"@pulumi/kubernetes\";\n", `
const labels# = { app: "service-#" };
const deployment# = new k8s.apps.v1.Deployment("service-#", {
    metadata: { name: "service-#", labels: labels# },
    spec: {
        replicas: 2,
        selector: { matchLabels: labels# },
        template: {
            metadata: { labels: labels# },
            spec: {
                hostAliases: [{ ip: "192.0.2.1", hostnames: ["example.com"] }],
                containers: [
                    { name: "app", image: "app:#", ports: [{ containerPort: 80 }] },
                ],
            },
        },
    },
});

export const name# = deployment#.metadata.name;
`},
}

func usesRows(w *workspace) ([]row, error) {
	const files, linesEach = 200, 500
	wheels, err := mainPair.wheels(w)
	if err != nil {
		return nil, err
	}
	var rows []row
	for _, p := range programs {
		for i := range files {
			if err := w.write(fmt.Sprintf("%s/stack_%d.%s", p.language, i, p.extension), p.source(linesEach)); err != nil {
				return nil, err
			}
		}
		rows = append(rows, row{
			name: "`--uses` over 100,000 lines of " + p.language, against: "no `--uses`",
			ours: w.schemadiff(wheels[0], wheels[1], "--uses", p.language), theirs: w.schemadiff(wheels...),
			target: target{extraTime: time.Second},
		})
	}
	python := programs[0]
	for i := range 10 * files {
		if err := w.write(fmt.Sprintf("million/stack_%d.%s", i, python.extension), python.source(linesEach)); err != nil {
			return nil, err
		}
	}
	rows = append(rows, row{
		name: "`--uses` over a million lines of Python", against: "no `--uses`",
		ours: w.schemadiff(wheels[0], wheels[1], "--uses", "million"), theirs: w.schemadiff(wheels...),
		target: target{extraTime: 10 * time.Second, memory: 2000 * megabyte},
	})
	return rows, nil
}

// source returns a file of at least so many lines.
func (p program) source(lines int) string {
	var b strings.Builder
	b.WriteString(p.header)
	for n := 0; lines > 0; n++ {
		b.WriteString(strings.ReplaceAll(p.unit, "#", fmt.Sprint(n)))
		lines -= strings.Count(p.unit, "\n")
	}
	return b.String()
}
