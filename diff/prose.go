package diff

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// edit is a change to a docstring, with what it says about the API.
type edit struct {
	old, new string
	words    []Span
	// essence is the word diff without the words that stay.
	essence string

	cosmetic                  bool
	gate                      *FeatureGate
	oldDefaults, newDefaults  []string
	wasImmutable, isImmutable bool
	// oldNotices and newNotices are the sentences that speak of deprecation.
	oldNotices, newNotices []passage
}

// passage is one sentence of a docstring, and the one after it.
type passage struct{ text, next string }

// read works out the word diff and what the two texts state.
func (e *edit) read() {
	olds, news := strings.Fields(e.old), strings.Fields(e.new)
	e.old, e.new, e.words = strings.Join(olds, " "), strings.Join(news, " "), diffWords(olds, news)
	var essence strings.Builder
	for _, s := range e.words {
		if s.Op != Equal {
			essence.WriteString(string(s.Op) + "\x00" + s.Text + "\x00")
		}
	}
	e.essence = essence.String()
	e.cosmetic = e.sameSubstance()

	was, is := readProse(e.old), readProse(e.new)
	e.gate = gateChange(was, is)
	e.oldDefaults, e.newDefaults = was.defaults, is.defaults
	e.wasImmutable, e.isImmutable = was.immutable, is.immutable
	e.oldNotices, e.newNotices = was.notices, is.notices
}

// sameSubstance reports whether only case, punctuation and links changed.
func (e *edit) sameSubstance() bool {
	var was, is []rune
	first := slices.IndexFunc(e.words, func(s Span) bool { return s.Op != Equal })
	for i, s := range e.words {
		if s.Op == Equal && (i < first || i == len(e.words)-1) {
			continue
		}
		if s.Op != Insert {
			was = appendSubstance(was, s.Text)
		}
		if s.Op != Delete {
			is = appendSubstance(is, s.Text)
		}
	}
	return slices.Equal(was, is)
}

// appendSubstance appends the letters and numbers of a text, and the signs that change what a number means.
func appendSubstance(to []rune, text string) []rune {
	for word := range strings.FieldsSeq(text) {
		for _, link := range [...]string{"](", "http://", "https://"} {
			word, _, _ = strings.Cut(word, link)
		}
		for i, r := range word {
			beforeDigit := i+1 < len(word) && unicode.IsDigit(rune(word[i+1]))
			if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '=' || beforeDigit && strings.ContainsRune("-.<>", r) || word == "<" {
				to = append(to, unicode.ToLower(r))
			}
		}
	}
	return to
}

// prose is what one docstring states.
type prose struct {
	gates     []string
	stage     string
	defaults  []string
	immutable bool
	notices   []passage
}

const (
	// A gate's name has two capitals or more, unless it stands right beside the words "feature gate".
	gateName  = "[\"'`]?([A-Z][a-z0-9]*[A-Z][A-Za-z0-9]*)[\"'`]?"
	gateWords = `(?i:feature[- ]?(?:gate|flag)s?)`
	// A literal is quoted, a number, a boolean, or one word that ends its sentence.
	literal = "(?:`([^`]{1,80})`|\"([^\"]{0,80})\"|'([^']{0,80})'|\\*\\*([^*]{1,80})\\*\\*|(-?[0-9][0-9A-Za-z%]*(?:[.,:/][0-9]+)*|true\\b|false\\b)|([A-Za-z][\\w/-]*)(?:[.)]?$|[.)] ))"
	selves  = `field|property|attribute|argument|parameter|option|setting|flag|resource|function|data source|datasource|method|operation|endpoint|api|version|group version|type|kind|object|class`
)

var patterns = sync.OnceValue(func() (p struct{ gate, stage, defaults, immutable, mutable, label, self *regexp.Regexp }) {
	p.gate = regexp.MustCompile(gateName + `(?: \w+)?? ` + gateWords + `|` + gateWords + `:? \(?` + gateName +
		`|` + gateName + ` feature (?:is |to be |must be )?(?:enabled|disabled)|(?i:enabl(?:e|es|ing)) (?:the )?` + gateName + ` feature` +
		`|(?:the|when|if) ([A-Z][a-z0-9]+) ` + gateWords)
	p.stage = regexp.MustCompile(`(?i)\b(alpha|beta|stable|GA)\b(?:[- ]level)?(?: (?:field|feature|type|API)|[.,)]| and )|\((alpha|beta)\)|\b(alpha|beta)[- ]level`)
	p.defaults = regexp.MustCompile(`(?i)\bdefault(?:s|ed)?(?: value)?(?: is set to| is| to| will be|:| =|\*\*:) ` + literal +
		"|(?:`([^`]{1,80})`|\"([^\"]{1,80})\") \\((?:the )?default\\)")
	p.immutable = regexp.MustCompile(`(?i)\bimmutable\b|\b(?:cannot|can not|can't|may not|must not) be (?:updated|changed|modified)|\bforces? (?:a )?new resource`)
	p.mutable = regexp.MustCompile(`(?i)\b(?:was|not|no longer) immutable\b`)
	p.label = regexp.MustCompile(`^(?:[^\pL\d]|(?i:note|warning|optional|required)\b)*(?:DEPRECATED\b|(?i:deprecated)(?:[^\pL\d]*$|\W*[:;,!)\]*-]| (?i:in|since|as of|and)\b))` +
		`|[a-z0-9)] (?:Deprecated|DEPRECATED)[:.]|> \*\*(?i:deprecated)\b`)
	p.self = regexp.MustCompile(`(?i)(?:^|[,:;>*)-] |\bnote that )(?:the )?(\S+)(?: (` + selves + `))? (?:is|are|has been|was|is being) (?:now |considered )?\W*deprecated\b`)
	return p
})

// readProse looks at each sentence that holds a telling word. Most hold none, and cost no regular expression.
func readProse(text string) (p prose) {
	lower := strings.ToLower(text)
	has := func(s string, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
	}
	if !has(lower, "feature", "default", "deprecat", "immutable", "not be ", "n't be ", "new resource") {
		return p
	}
	sentences := splitSentences(text)
	for i, s := range sentences {
		lower := strings.ToLower(s)
		if has(lower, "feature") {
			for _, match := range patterns().gate.FindAllStringSubmatch(s, -1) {
				p.gates = append(p.gates, strings.Join(match[1:], ""))
			}
		}
		if has(lower, "default") {
			for _, match := range patterns().defaults.FindAllStringSubmatch(s, -1) {
				value := strings.Trim(strings.Join(match[1:], ""), `"'`)
				p.defaults = append(p.defaults, either(value == "", `""`, value))
			}
		}
		if has(lower, "immutable", "not be ", "n't be ", "new resource") {
			p.immutable = p.immutable || patterns().immutable.MatchString(s) && !patterns().mutable.MatchString(s)
		}
		if has(lower, "deprecated") {
			p.notices = append(p.notices, passage{s, strings.Join(sentences[i+1:min(i+2, len(sentences))], "")})
		}
	}
	if len(p.gates) > 0 {
		if match := patterns().stage.FindStringSubmatch(text); match != nil {
			p.stage = strings.Replace(strings.ToLower(strings.Join(match[1:], "")), "ga", "stable", 1)
		}
	}
	return p
}

func splitSentences(text string) []string {
	var sentences []string
	for part := range strings.SplitAfterSeq(text, ". ") {
		sentences = append(sentences, strings.TrimSpace(part))
	}
	return sentences
}

func gateChange(was, is prose) *FeatureGate {
	if dropped := missing(was.gates, is.gates); len(dropped) > 0 {
		return &FeatureGate{Name: dropped[0], Note: GateDropped, From: was.stage}
	}
	if added := missing(is.gates, was.gates); len(added) > 0 {
		return &FeatureGate{Name: added[0], Note: GateAdded, To: is.stage}
	}
	if was.stage != is.stage && was.stage != "" && is.stage != "" {
		return &FeatureGate{Name: is.gates[0], Note: GateMoved, From: was.stage, To: is.stage}
	}
	return nil
}

// changedDefault returns the stated default before and after, if one value went and another came.
func (e *edit) changedDefault() (from, to string, changed bool) {
	lacks := func(list []string) func(string) bool {
		return func(value string) bool {
			return !slices.ContainsFunc(list, func(other string) bool {
				return slices.Equal(appendSubstance(nil, value), appendSubstance(nil, other))
			})
		}
	}
	i, j := slices.IndexFunc(e.oldDefaults, lacks(e.newDefaults)), slices.IndexFunc(e.newDefaults, lacks(e.oldDefaults))
	if i < 0 || j < 0 {
		return "", "", false
	}
	return e.oldDefaults[i], e.newDefaults[j], true
}

// newDeprecation returns the notice by which the new text deprecates what it documents, if the old text had none.
func (e *edit) newDeprecation(names []string) string {
	deprecates := func(s passage) bool { return deprecatesSelf(s.text, names) }
	i := slices.IndexFunc(e.newNotices, deprecates)
	if i < 0 || slices.ContainsFunc(e.oldNotices, deprecates) {
		return ""
	}
	s := e.newNotices[i]
	if at := max(strings.Index(s.text, " Deprecated:"), strings.Index(s.text, " **Deprecated")); at >= 0 {
		s.text = s.text[at+1:]
	}
	// What follows a notice is most often what to use instead.
	return strings.TrimSpace(s.text + " " + either(strings.Contains(e.old, s.next), "", s.next))
}

// deprecatesSelf reports whether a sentence deprecates the thing with one of the names, and not something else.
func deprecatesSelf(text string, names []string) bool {
	if patterns().label.MatchString(text) {
		return true
	}
	for _, match := range patterns().self.FindAllStringSubmatch(text, -1) {
		subject := letters(match[1])
		if strings.EqualFold(subject, "this") || slices.ContainsFunc(names, func(name string) bool {
			return name != "" && strings.EqualFold(subject, letters(name[strings.LastIndexByte(name, '.')+1:]))
		}) {
			return true
		}
	}
	return false
}
