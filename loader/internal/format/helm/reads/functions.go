package reads

import (
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// call reads a call of one of Helm's functions. Those that are not listed here take all of their arguments and give a
// new value, as quote and add do.
func (r *reader) call(f *frame, name string, arguments []*value) *value {
	if len(arguments) == 0 && name != "dict" && name != "list" {
		return nil
	}
	if rest, ok := strings.CutPrefix(name, "must"); ok && rest != "" {
		name = strings.ToLower(rest[:1]) + rest[1:]
	}
	if v, ok := r.mapFunction(f, name, arguments); ok {
		return v
	}
	if v, ok := r.listFunction(name, arguments); ok {
		return v
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	switch name {
	case "include":
		return r.include(first, last)
	case "tpl":
		return r.tpl(first, last)
	case "fail":
		if first != nil {
			for _, text := range first.texts {
				r.remark(strings.ReplaceAll(text, gap, " "))
			}
		}
		return nil
	case "required":
		return last
	case "default":
		if last != nil {
			for _, k := range last.keys {
				k.fallsBack = true
			}
		}
		return anyOf(arguments)
	case "coalesce", "or":
		return anyOf(arguments)
	case "and":
		return last.loosely().after(r.useAll(arguments[:len(arguments)-1], tested))
	case "ternary":
		return anyOf(arguments[:len(arguments)-1]).after(r.use(last, tested))
	case "not", "empty", "len", "all", "any":
		return computed(r.useAll(arguments, tested).through(name))
	case "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf":
		return computed(r.use(last, probed))
	case "eq", "ne":
		if first != nil && first.exact || last != nil && last.exact {
			return r.compute(name, arguments)
		}
		// To compare a map with nil is not to read what it holds.
		return computed(r.useAll(arguments, tested).through(name))
	case "toYaml", "toYamlPretty", "toJson", "toPrettyJson", "toRawJson", "toToml":
		if last == nil {
			return nil
		}
		return &value{encoded: last, files: last.files}
	case "fromYaml", "fromYamlArray", "fromJson", "fromJsonArray", "fromToml":
		return r.decode(last)
	case "indent", "nindent", "trim", "toString":
		if last == nil || name == "toString" && last.exact {
			return last
		}
		return &value{encoded: last.encoded, files: last.files, texts: last.texts, exact: last.exact && name == "trim", trace: r.printedBeside(last)}
	case "sha256sum", "sha1sum", "sha512sum", "adler32sum":
		return r.checksum(f, last)
	case "print", "printf":
		return r.format(name, arguments)
	}
	return r.compute(name, arguments)
}

func (v *value) loosely() *value {
	if v == nil {
		return nil
	}
	return v.inexact()
}

func (r *reader) useAll(values []*value, h how) *trace {
	traces := make([]*trace, len(values))
	for i, v := range values {
		traces[i] = r.use(v, h)
	}
	return join(traces...)
}

// printedBeside returns the trace of printing a value, apart from what it is the YAML of.
func (r *reader) printedBeside(v *value) *trace {
	plain := *v
	plain.encoded = nil
	return r.use(&plain, printed)
}

func (r *reader) compute(function string, arguments []*value) *value {
	v := &value{trace: r.useAll(arguments, printed).through(function)}
	for _, argument := range arguments {
		if argument != nil {
			v.files = distinct(append(v.files, argument.files...))
		}
	}
	return v
}

// decode reads fromYaml and its kin.
func (r *reader) decode(text *value) *value {
	if text == nil {
		return nil
	}
	d := r.newDict()
	d.decoded = 1
	return either(text.encoded, dictValue(d)).after(r.printedBeside(text))
}

var checksumLabel = lazyregexp.New(`(?i)checksum|hash|sha\d`)

// checksum reads a digest. One in an annotation only restarts pods when something changes, which is no effect of its own.
func (r *reader) checksum(f *frame, of *value) *value {
	if of != nil && of.encoded == nil && len(of.keys) > 0 && !checksumLabel().MatchString(f.label) {
		return computed(r.use(of, printed))
	}
	return nil
}

// gap stands for the unknown part of a text that is otherwise known.
const gap = "\x00"

var verb = lazyregexp.New(`%[-+# 0-9.]*[a-zA-Z]`)

// format reads print and printf, with which templates make the names of keys and of other templates.
func (r *reader) format(function string, arguments []*value) *value {
	v := r.compute(function, arguments)
	parts := arguments
	if function == "printf" {
		format, ok := arguments[0].constant()
		fixed := verb().Split(format, -1)
		if !ok || len(fixed) != len(arguments) {
			return v
		}
		parts = []*value{literal(fixed[0])}
		for i, argument := range arguments[1:] {
			parts = append(parts, argument, literal(fixed[i+1]))
		}
	}
	v.texts, v.exact = []string{""}, true
	for _, part := range parts {
		endings := []string{gap}
		if part != nil && part.exact && len(part.texts)*len(v.texts) <= mostTexts {
			endings = part.texts
		} else {
			v.exact = false
		}
		var texts []string
		for _, text := range v.texts {
			for _, ending := range endings {
				texts = append(texts, text[:min(len(text), 1000)]+ending)
			}
		}
		v.texts = texts
	}
	return v
}
