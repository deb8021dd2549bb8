package ci

import (
	"strings"

	"github.com/schemadiff/schemadiff/diff"
)

type sarifFix struct {
	Description sarifText         `json:"description"`
	Changes     []sarifFileChange `json:"artifactChanges"`
}

type sarifFileChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

type sarifRegion struct {
	Line      int `json:"startLine"`
	Column    int `json:"startColumn"`
	EndLine   int `json:"endLine"`
	EndColumn int `json:"endColumn"`
}

// sarifFixLines bounds a fix. Each result repeats its own, so a rename across a large program would grow with the square.
const sarifFixLines = 200

func isTooLong(fix *diff.Fix) bool {
	lines := 0
	for _, e := range fix.Edits {
		if lines += max(1, strings.Count(e.Text, "\n")); lines > sarifFixLines {
			return true
		}
	}
	return false
}

func sarifFixes(from *diff.Fix) []sarifFix {
	if from == nil || len(from.Edits) == 0 || isTooLong(from) {
		return nil
	}
	edits := from.Edits
	fix := sarifFix{Description: sarifText{"The edit that schemadiff fix makes."}}
	for i, e := range edits {
		if i == 0 || e.File != edits[i-1].File {
			fix.Changes = append(fix.Changes, sarifFileChange{Artifact: sarifArtifact{fileURI(cleanPath(e.File))}})
		}
		change := &fix.Changes[len(fix.Changes)-1]
		change.Replacements = append(change.Replacements, sarifReplacement{sarifRegion{e.Line, e.Column, e.EndLine, e.EndColumn}, sarifText{e.Text}})
	}
	return []sarifFix{fix}
}
