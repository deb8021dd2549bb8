package docstring

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// passage is one sentence of a docstring, and the one after it.
type passage struct{ text, next string }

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
	// selves are the nouns by which a docstring speaks of what it documents, as in "this field is deprecated".
	selves = `field|property|attribute|argument|parameter|option|setting|flag|resource|function|data source|datasource|method|operation|endpoint|api|version|group version|type|kind|object|class`
)

var patterns = sync.OnceValue(func() (p struct{ gate, stage, defaults, immutable, mutable, label, opening, self *regexp.Regexp }) {
	p.gate = regexp.MustCompile(gateName + `(?: \w+)?? ` + gateWords + `|` + gateWords + `:? \(?` + gateName +
		`|` + gateName + ` feature (?:is |to be |must be )?(?:enabled|disabled)|(?i:enabl(?:e|es|ing)) (?:the )?` + gateName + ` feature` +
		`|(?:the|when|if) ([A-Z][a-z0-9]+) ` + gateWords)
	p.stage = regexp.MustCompile(`(?i)\b(alpha|beta|stable|GA)\b(?:[- ]level)?(?: (?:field|feature|type|API)|[.,)]| and )|\((alpha|beta)\)|\b(alpha|beta)[- ]level`)
	p.defaults = regexp.MustCompile(`(?i)\bdefault(?:s|ed)?(?: value)?(?: is set to| is| to| will be|:| =|\*\*:) ` + literal +
		"|(?:`([^`]{1,80})`|\"([^\"]{1,80})\") \\((?:the )?default\\)")
	p.immutable = regexp.MustCompile(`(?i)\bimmutable\b|\b(?:cannot|can not|can't|may not|must not) be (?:updated|changed|modified)|\bforces? (?:a )?new resource`)
	p.mutable = regexp.MustCompile(`(?i)\b(?:was|not|no longer) immutable\b`)
	p.label = regexp.MustCompile(`^(?:[^\pL\d]|(?i:note|warning|optional|required)\b)*(?:DEPRECATED\b|(?i:deprecated)(?:[^\pL\d]*$|\W*[:;,!)\]*-]| (?i:in|since|as of|and|use|please|because)\b))` +
		`|[a-z0-9)] (?:Deprecated|DEPRECATED)[:.]|\S (?:Deprecated|DEPRECATED):|> \*\*(?i:deprecated)\b`)
	p.opening = regexp.MustCompile(`^[(\[*_]*(?:DEPRECATED|[Dd]eprecated)(?:[)\]*_:.!]+(?: |$)| - )`)
	p.self = regexp.MustCompile(`(?i)(?:^|[,:;>*)-] |\bnote that )(?:the )?(\S+)(?: (` + selves + `))? (?:is|are|has been|was|is being) (?:now |considered )?\W*deprecated\b`)
	return p
})

// readProse returns what a docstring states. A regular expression is only run on a sentence with a word that it needs,
// such as "default", and most docstrings have none.
func readProse(text string) (p prose) {
	lower := strings.ToLower(text)
	has := func(s string, words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(s, word) })
	}
	if !has(lower, "feature", "default", "deprecat", "immutable", "not be ", "n't be ", "new resource") {
		return p
	}
	sentences := splitSentences(text)
	// Kubernetes ends a field's docstring with a line for each value of its enum. A notice there is about the value.
	aboutValues := false
	for i, s := range sentences {
		lower := strings.ToLower(s)
		aboutValues = aboutValues || strings.HasPrefix(lower, "possible enum values:")
		if has(lower, "feature") {
			for _, match := range patterns().gate.FindAllStringSubmatch(s, -1) {
				p.gates = append(p.gates, strings.Join(match[1:], ""))
			}
		}
		if has(lower, "default") {
			for _, match := range patterns().defaults.FindAllStringSubmatch(s, -1) {
				value := strings.Trim(strings.Join(match[1:], ""), `"'`)
				p.defaults = append(p.defaults, cmp.Or(value, `""`))
			}
		}
		if has(lower, "immutable", "not be ", "n't be ", "new resource") {
			p.immutable = p.immutable || patterns().immutable.MatchString(s) && !patterns().mutable.MatchString(s)
		}
		if has(lower, "deprecated") && !aboutValues {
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
