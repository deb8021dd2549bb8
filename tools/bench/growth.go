package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// node is a JSON object of a generated document.
type node = map[string]any

// growthShape makes the schemas of an OpenAPI document, of which "T0" is the request and the response. The edited
// release differs throughout, so that the report grows with the input.
type growthShape struct {
	name string
	// usual is about the size of the largest real input of the shape.
	usual   int
	schemas func(size int, edited bool) node
}

var growthShapes = []growthShape{
	{"wide, %d fields", 5000, func(size int, edited bool) node {
		fields := node{}
		for i := range size {
			fields[fmt.Sprint("f", i, mark(edited && i%10 == 0))] = node{"type": "string"}
		}
		return node{"T0": node{"properties": fields}}
	}},
	{"deep, %d types in a chain", 1000, func(size int, edited bool) node {
		schemas := node{fmt.Sprint("T", size): node{}}
		for i := range size {
			schemas[fmt.Sprint("T", i)] = node{"properties": node{"next": ref(i + 1), fmt.Sprint("f", i, mark(edited)): node{}}}
		}
		return schemas
	}},
	{"densely cyclic, %d types", 500, func(size int, edited bool) node {
		schemas := node{}
		for i := range size {
			fields := node{fmt.Sprint("f", i, mark(edited)): node{}}
			for j := range 10 {
				fields[fmt.Sprint("to", j)] = ref((i*(2*j+1) + j + 1) % size)
			}
			schemas[fmt.Sprint("T", i)] = node{"properties": fields}
		}
		return schemas
	}},
	{"%d subtypes of one base", 500, func(size int, edited bool) node {
		schemas := node{"T0": node{"discriminator": node{"propertyName": "kind"}, "properties": node{"kind": node{}, "f" + mark(edited): node{}}}}
		for i := 1; i <= size; i++ {
			schemas[fmt.Sprint("T", i)] = node{"allOf": []node{ref(0), {"properties": node{"child": ref(0), fmt.Sprint("f", i, mark(edited)): node{}}}}}
		}
		return schemas
	}},
	{"densely cyclic, %d bounds tightened", 300, func(size int, edited bool) node {
		schemas := node{}
		for i := range size {
			bounded := node{"type": "string", "maxLength": 9 - len(mark(edited))}
			schemas[fmt.Sprint("T", i)] = node{"properties": node{"next": ref((i + 1) % size), "far": ref((7*i + 3) % size), fmt.Sprint("f", i): bounded}}
		}
		return schemas
	}},
	{"%d union branches", 1000, func(size int, edited bool) node {
		branches := make([]node, size)
		for i := range size {
			at := i
			if edited {
				at = size - 1 - i
			}
			branches[at] = node{"type": "object", "properties": node{"kind": node{"const": fmt.Sprint("k", i)}, fmt.Sprint("f", i, mark(edited)): node{}}}
		}
		return node{"T0": node{"oneOf": branches}}
	}},
	{"%d union branches with a required tag", 1000, func(size int, edited bool) node {
		branches := make([]node, size)
		for i := range size {
			fields := node{"kind": node{"const": fmt.Sprint("k", i)}, fmt.Sprint("f", i, mark(edited)): node{}}
			branches[i] = node{"type": "object", "required": []string{"kind"}, "properties": fields}
		}
		return node{"T0": node{"oneOf": branches}}
	}},
	{"%d docstrings, all changed", 2000, func(size int, edited bool) node {
		fields := node{}
		for i := range size {
			doc := strings.Repeat(fmt.Sprintf("Field %d%s holds a value, which is kept for as long as its owner is. ", i, mark(edited)), 4)
			fields[fmt.Sprint("f", i)] = node{"type": "string", "description": doc}
		}
		return node{"T0": node{"properties": fields}}
	}},
}

func mark(edited bool) string {
	if edited {
		return "x"
	}
	return ""
}

func ref(i int) node { return node{"$ref": fmt.Sprint("#/components/schemas/T", i)} }

func growthRows(w *workspace) ([]row, error) {
	var rows []row
	for i, shape := range growthShapes {
		var jobs []job
		for _, size := range []int{10 * shape.usual, shape.usual} {
			args := []string{"--format", "json"}
			for _, edited := range []bool{false, true} {
				name := fmt.Sprintf("growth-%d-%d%s.json", i, size, mark(edited))
				if err := writeOpenAPI(w, name, shape.schemas(size, edited)); err != nil {
					return nil, err
				}
				args = append(args, name)
			}
			jobs = append(jobs, w.schemadiff(args...))
		}
		rows = append(rows, growthRow(fmt.Sprintf(shape.name, 10*shape.usual), jobs[0], jobs[1]))
	}
	projects, err := projectRows(w)
	return append(rows, projects...), err
}

func growthRow(name string, large, usual job) row {
	return row{
		name: "Growth: " + name, against: "a tenth of it",
		ours: large, theirs: usual, target: target{timeRatio: 12, memoryRatio: 12, reportRatio: 12},
	}
}

func writeOpenAPI(w *workspace, name string, schemas node) error {
	body := node{"description": "A value.", "content": node{"application/json": node{"schema": ref(0)}}}
	data, err := json.Marshal(node{
		"openapi":    "3.1.0",
		"info":       node{"title": "Growth", "version": "1.0.0"},
		"paths":      node{"/values": node{"post": node{"requestBody": body, "responses": node{"200": body}}}},
		"components": node{"schemas": schemas},
	})
	if err != nil {
		return err
	}
	return w.write(name, string(data))
}
