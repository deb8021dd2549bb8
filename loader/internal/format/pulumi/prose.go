package pulumi

import "bytes"

// Prose reduces a description or docstring to what it says: without generated examples, Pulumi's markup and the filler
// that generators write for an undocumented kind. Lines may be indented. White space inside is kept as it is.
//
// Most text has no markup. The result is then a part of doc, and nothing is allocated.
func Prose(doc []byte) []byte {
	if contains(doc, "```") || contains(doc, "## Example") || contains(doc, "{{%") || contains(doc, chooserStart) {
		doc = dropExamples(doc)
		doc = replaceEach(doc, "{{%", reduceShortcode)
	}
	doc = bytes.TrimSpace(replaceEach(doc, "<span pulumi-lang-", reduceSpan))
	if isFiller(doc) {
		return nil
	}
	return doc
}

const (
	chooserStart = "<!--Start PulumiCodeChooser -->"
	chooserEnd   = "<!--End PulumiCodeChooser -->"
)

func contains(b []byte, s string) bool { return bytes.Contains(b, []byte(s)) }

func hasPrefix(b []byte, s string) bool { return len(b) >= len(s) && string(b[:len(s)]) == s }

func isFiller(doc []byte) bool {
	if string(doc) == "Use this data source to access information about an existing resource." {
		return true
	}
	rest, ok := bytes.CutPrefix(doc, []byte("Create a "))
	if !ok {
		return false
	}
	_, rest, _ = bytes.Cut(rest, []byte(" "))
	return string(rest) == "resource with the given unique name, props, and options."
}

// dropExamples removes the "Example Usage" section, blocks marked as examples, and code in the language of an SDK.
func dropExamples(doc []byte) []byte {
	var (
		out                   []byte
		inSection, inExamples bool
	)
	for len(doc) > 0 {
		line, rest := cutLine(doc)
		text := bytes.TrimSpace(line)
		keep := false
		switch {
		case isFence(text):
			rest = skipFence(rest)
			line = doc[:len(doc)-len(rest)]
			keep = !isSDKLanguage(text[len("```"):])
		case hasPrefix(text, chooserStart):
			// Without an end, only the marker goes: what follows may be prose.
			if end := bytes.Index(doc[len(chooserStart):], []byte("<!--")); end >= 0 && hasPrefix(doc[len(chooserStart)+end:], chooserEnd) {
				rest = doc[len(chooserStart)+end+len(chooserEnd):]
			}
		case string(text) == chooserEnd:
		case hasPrefix(text, "{{% examples %}}"):
			inExamples = true
		case hasPrefix(text, "{{% /examples %}}"):
			inExamples, inSection = false, false
		case hasPrefix(text, "## Example"):
			inSection = true
		case hasPrefix(text, "## "):
			// Published schemas leave blocks of examples unclosed, so the next heading ends one too.
			inExamples, inSection, keep = false, false, true
		default:
			keep = true
		}
		if keep && !inSection && !inExamples {
			out = append(out, line...)
		}
		doc = rest
	}
	return out
}

func cutLine(b []byte) (line, rest []byte) {
	if i := bytes.IndexByte(b, '\n'); i >= 0 {
		return b[:i+1], b[i+1:]
	}
	return b, nil
}

// isFence tells the start of a block from code that opens and closes on one line.
func isFence(text []byte) bool {
	return hasPrefix(text, "```") && bytes.IndexByte(bytes.TrimLeft(text, "`"), '`') < 0
}

// skipFence returns what follows the end of a code block. For an unclosed block it returns body, so no prose is lost.
func skipFence(body []byte) []byte {
	if _, rest, ok := bytes.Cut(body, []byte("```")); ok {
		return rest
	}
	return body
}

func isSDKLanguage(info []byte) bool {
	switch string(bytes.TrimSpace(info)) {
	case "python", "typescript", "javascript", "csharp", "go", "java":
		return true
	}
	return false
}

// replaceEach calls reduce on the text from each marker on. It returns the replacement and the text that remains, or
// false if the markup has no end, in which case no later markup has one either.
func replaceEach(doc []byte, marker string, reduce func([]byte) (text, rest []byte, ok bool)) []byte {
	var out []byte
	for {
		i := bytes.Index(doc, []byte(marker))
		if i < 0 {
			break
		}
		text, rest, ok := reduce(doc[i:])
		if !ok {
			break
		}
		out, doc = append(append(out, doc[:i]...), text...), rest
	}
	if out == nil {
		return doc
	}
	return append(out, doc...)
}

// reduceShortcode drops a shortcode, but for the name at the end of a reference:
// {{% ref #/resources/acme:index:Job/properties/name %}} reads as "name".
func reduceShortcode(b []byte) (text, rest []byte, ok bool) {
	code, rest, ok := bytes.Cut(b[len("{{%"):], []byte("%}}"))
	if target, isRef := bytes.CutPrefix(bytes.TrimSpace(code), []byte("ref ")); isRef {
		text = target[bytes.LastIndexAny(target, ":/")+1:]
	}
	return text, rest, ok
}

// reduceSpan keeps the neutral text of a span whose attributes give it in each language.
func reduceSpan(b []byte) (text, rest []byte, ok bool) {
	span, rest, ok := bytes.Cut(b, []byte("</span>"))
	quoted := false
	for i, c := range span {
		if c == '"' {
			quoted = !quoted
		} else if c == '>' && !quoted {
			return span[i+1:], rest, ok
		}
	}
	return span[bytes.LastIndexByte(span, '>')+1:], rest, ok
}
