package untemplate

import (
	"slices"
	"strings"
)

// guardSpec keeps the lines of a CRD's spec, and guards those where an action would change its schemas or its names.
// Elsewhere a conditional part counts as present, and a computed value as unknown.
func guardSpec(spec []line) {
	for i := range spec {
		spec[i].kept = true
	}
	for i := 0; i < len(spec); i++ {
		l := &spec[i]
		switch key, _ := l.entry(); {
		case !l.hasContent():
			l.guarded = l.effect == output && mayExtendVersions(spec[:i], l.column)
		case key == "openAPIV3Schema":
			i += guardSchema(spec[i:]) - 1
		case key == "webhook" || key == "webhookClientConfig":
			// The address of a webhook says where the chart is installed, and nothing about the API.
			end := i + blockLength(spec[i:])
			drop(spec[i:end])
			i = end - 1
		case l.effect != constant:
			l.guarded = !l.dropValue()
		}
	}
	dropElseBranches(spec)
}

// blockLength returns the number of lines from a key to the last content below it.
func blockLength(lines []line) int {
	length := 1
	for i, l := range lines[1:] {
		if l.hasContent() {
			if l.indent() <= lines[0].indent() {
				break
			}
			length = i + 2
		}
	}
	return length
}

// guardSchema guards a schema and the output that follows it closely enough to be a part of it. It returns the number of
// its lines.
func guardSchema(lines []line) int {
	length := blockLength(lines)
	for i := range length {
		lines[i].guarded = true
	}
	for i := range length {
		// What an action prints in a description declares nothing.
		if key, value := lines[i].entry(); key == "description" && value != "" {
			for j := range blockLength(lines[i:]) {
				lines[i+j].guarded = lines[i+j].opens != 0 || !lines[i+j].hasContent() && lines[i+j].effect == output
			}
		}
	}
	for ; length < len(lines) && !lines[length].hasContent(); length++ {
		if l := &lines[length]; l.effect == output && l.column >= 0 && l.column <= lines[0].indent() {
			break
		} else if l.effect == output {
			l.guarded = true
		}
	}
	return length
}

// mayExtendVersions reports whether output at a column, after some lines of a spec, may be a version or its schema.
func mayExtendVersions(above []line, column int) bool {
	var last *line
	top := slices.IndexFunc(above[min(1, len(above)):], line.hasContent) + 1
	inVersions := top == 0
	for i, l := range above {
		if i == 0 || !l.hasContent() {
			continue
		}
		if last = &above[i]; l.startsEntry(above[top].indent()) {
			key, _ := l.entry()
			inVersions = key == "versions" || key == "validation"
		}
	}
	if last == nil || !inVersions {
		return inVersions
	}
	key, _ := last.entry()
	return column < 0 || key == "versions" || key == "schema" || key == "validation"
}

// unknowable are the keys whose value may be left to an action. Those that are dropped are not compared, and a version
// that may be served counts as served.
var unknowable = map[string]string{
	"served": "true", "storage": "false", "deprecated": "false", "deprecationWarning": `""`, "description": `""`,
	"preserveUnknownFields": "null", "scope": Unknown, "strategy": Unknown, "priority": "0", "jsonPath": Unknown,
}

// Unknown is the value of a scope or of a conversion strategy that an action decides.
const Unknown = placeholder

// dropValue replaces the value of a line that an action has a say in, and reports whether that can be done.
func (l *line) dropValue() bool {
	key, value := l.entry()
	replacement, ok := unknowable[strings.TrimLeft(key, "- ")]
	if before, _, _ := strings.Cut(l.text, ":"); ok && l.fallback != "" && value == placeholder {
		l.text = before + ": " + l.fallback
	} else if ok {
		l.text = before + ": " + replacement
	}
	return ok
}

func drop(lines []line) {
	for i := range lines {
		lines[i].kept, lines[i].guarded = false, false
	}
}

// dropElseBranches leaves the first branch of each condition within a spec, so that no key is there twice. A schema in a
// later branch would go unread, so that is refused.
func dropElseBranches(spec []line) {
	depth := 0
	for i := 0; i < len(spec); i++ {
		if depth += spec[i].opens; depth <= 0 || !spec[i].isElse || spec[i].hasContent() || spec[i].guarded {
			continue
		}
		end, inner := i+1, 0
		for ; end < len(spec) && inner+spec[end].opens >= 0; end++ {
			inner += spec[end].opens
		}
		if branch := spec[i+1 : end]; slices.ContainsFunc(branch, func(l line) bool { return l.guarded }) {
			spec[i].guarded = true
		} else {
			drop(branch)
		}
		i = end - 1
	}
}
