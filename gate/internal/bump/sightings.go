package bump

import (
	"cmp"
	"path"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/policy"
	"github.com/schemadiff/schemadiff/internal/lazyregexp"
	"github.com/schemadiff/schemadiff/model"
)

// sighting is a candidate's name in a file of unknown format.
type sighting struct {
	name string
	// version is a version, a range or a commit. It is empty if none stands beside the name.
	version string
	kind    sightingKind
	// at is the line of the version.
	at model.Location
}

type sightingKind uint8

const (
	ofPackage sightingKind = iota
	ofChart
	// ofManifests has an address for a name, with VERSION in the place of its version.
	ofManifests
)

// key is equal for two sightings of one release.
func (s sighting) key() [2]string {
	if s.kind == ofManifests {
		return [2]string{projectAndFile(s.name), s.version}
	}
	return [2]string{productOf(s.name), strings.ReplaceAll(s.version, " ", "")}
}

// isOfSame reports whether two sightings are of one candidate, at any versions.
func (s sighting) isOfSame(other sighting) bool { return s.key()[0] == other.key()[0] }

const (
	number   = `v?\d+(?:\.(?:\d+|[x*+]))+(?:-?(?:alpha|beta|rc|dev|a|b)[\w.]*|\.(?:post|dev)\d+)?`
	operator = `(?:[=!<>~]=|~>|===?|[<>^~])`
	clause   = `(?:` + operator + ` ?(?:` + number + `|\d+\b)|` + number + `)`
	// anyVersion matches "6.1.0", "v6.1", ">=6,<7" and a commit's hash.
	anyVersion = `(` + clause + `(?:(?:, ?| )` + operator + ` ?(?:` + number + `|\d+\b))*|[0-9a-f]{7,40}\b)`
)

var (
	// providerName finds what [providerPackage] may match, and the commands that install a provider by its bare name.
	providerName = lazyregexp.New(`(?i)@pulumi(?:verse)?/[a-z][\w-]*|com\.pulumi(?:verse)?["'\s%:/,]+(?:name=")?[a-z][\w-]*|` +
		`install_?plugin\((?:ctx, *)?["'][a-z][\w-]*|` +
		`pulumi(?:verse)?(?:\.[a-z]\w*|(?:[-_][a-z][a-z0-9]*)+)|pulumi +(?:plugin +install +resource|package +(?:add|gen-sdk|get-schema)) +(?:terraform-provider +[\w./-]+/)?[a-z][\w-]*`)
	// thirdPartyPin matches @acme/pulumi-cloud and acme-pulumi-cloud, but only as an installer is given them. An image or a
	// stack may have such a name too.
	thirdPartyPin = lazyregexp.New(`(?i)(?:^|[\s"':])(?:(@[\w-]+/[\w-]*pulumi[\w-]*)@|([\w-]+[-_]pulumi[\w-]*)(?:\[[\w, -]*\])? ?[=~>]=)`)
	anyName       = lazyregexp.New(`@?[A-Za-z]\w*(?:[-./:][A-Za-z]\w*)*`)
	// nameEnd is the part of PULUMI_AWS_VERSION or pulumi-aws-v6.1.0 that is not the name.
	nameEnd = lazyregexp.New(`(?i)([-_](sdk|plugin|provider))?[-_]?(version|ver|tag|ref)$|-v\d+$`)

	// versionAfterName allows only punctuation and a few words in between, so that the 15.4 in
	// pulumi_aws.rds.Instance(engine_version="15.4") is not taken for the package's.
	versionAfterName = lazyregexp.New(`(?i)^(?:\[[\w, -]*\]|\.git|[-_.]?version|[-_](?:sdk|plugin|provider|ver|tag|ref)|\b(?:rev|tag|ref|at|mvn)\b|-v\s|` +
		`/sdk(?:/v\d+)?|/releases/download|/archive(?:/refs/tags)?|-sdk/\w+(?:/v\d+)?|=>|["']\s*>|[-\s"'=:@,;|(){}\[/#?%>])*?` + anyVersion)
	majorAfterName = lazyregexp.New(`^@(\d+)\b`)
	// versionKey matches a line that gives the version of something that a line nearby names.
	versionKey = lazyregexp.New(`(?i)^[\s"'<,{-]*(?:(?:arg|env|export) +)?(?:[\w-]*[-_])?(?:version|targetRevision|rev|tag|ref)["'>\s:=]*?` + anyVersion +
		`|^[\s"'-]*` + anyVersion + `[\s"',]*$`)
	// endsEntry matches the rest of a line on which a name has no version yet.
	endsEntry = lazyregexp.New(`^(?:[\s"',;:={(\[\]>]|</\w+>)*$`)
	// Neither my-pulumi-app, nor an image or a workflow's step with such a name, is a package.
	partOfOtherName = lazyregexp.New(`[A-Za-z0-9-]`)
	isImageOrAction = lazyregexp.New(`^[\s"'-]*(FROM |(image|uses)"?:)`)
	isImport        = lazyregexp.New(`^\s*(import|from|using)\s`)
	isComment       = lazyregexp.New(`^\s*(#|//|/?\*|<!--|;|--\s)`)
	// isDirective matches the lines that look like comments, and give a script of F#, C# or Java its dependencies.
	isDirective = lazyregexp.New(`^(#r |#:package |//DEPS )`)
	// nameFollows matches a line up to the value of a key that names a package, and versionField another key of that entry.
	nameFollows  = lazyregexp.New(`(?i)(?:^|[\s"'{,])(?:p?name|id|include|package)` + assigned + `$`)
	versionField = lazyregexp.New(`(?i)(?:^|[\s"'{,])version` + assigned + anyVersion)
)

// reach is the number of lines that may lie between a name and its version.
const reach = 6

// scanner finds the sightings in one file.
type scanner struct {
	file string
	// packages are the policy's patterns for more candidates.
	packages []string
	// oneLine says that a version counts only on the line of its name.
	oneLine bool

	lines []string
	found []sighting
}

func (s *scanner) sightings(text string) []sighting {
	s.lines = splitLines(text)
	inScriptHeader := false
	aboutClusters := holdsAny(strings.ToLower(text), "kube", "k8s", "manifest", "crd")
	for i, line := range s.lines {
		// A Python script declares its dependencies in a comment, between "# /// script" and "# ///".
		if strings.HasPrefix(line, "# ///") {
			inScriptHeader = strings.HasPrefix(line, "# /// script")
		} else if inScriptHeader {
			s.lines[i] = strings.TrimPrefix(line, "#")
		}
		// Most lines of most files hold none of these words, and the expressions are slow.
		lower := strings.ToLower(line)
		if holdsAny(lower, "pulumi", "plugin(") {
			s.providers(i)
		}
		if strings.Contains(lower, "chart") || strings.Contains(lower, "helm") {
			s.charts(i)
		}
		if holdsAny(line, "://", "github.com/") {
			s.manifests(i, aboutClusters)
		}
		if len(s.packages) > 0 {
			s.policyPackages(i)
		}
	}
	return s.found
}

func splitLines(text string) []string {
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
}

// indent counts the dash of a list's item as a space, so that the keys of one item are indented alike.
func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t-")) }

func startsItem(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "- ") }

func (s *scanner) providers(i int) {
	line := s.lines[i]
	for _, at := range thirdPartyPin().FindAllStringSubmatchIndex(line, -1) {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		if name := line[start:end]; mentionsPulumi(name) && !namesProvider(name) {
			// `if min_pulumi_version >= 3.1` compares a variable.
			if !nameEnd().MatchString(name) {
				s.add(name, i, s.lines[i][end:])
			}
			// The end of its name is not another provider's.
			line = line[:start] + strings.Repeat(" ", end-start) + line[end:]
		}
	}
	for _, at := range providerName().FindAllStringIndex(line, -1) {
		name := nameEnd().ReplaceAllString(line[at[0]:at[1]], "")
		rest := line[at[0]+len(name):]
		if partOfOtherName().MatchString(line[max(at[0]-1, 0):at[0]]) || isImageOrAction().MatchString(line) {
			continue
		}
		// A program calls pulumi.String("1.26.3"), where a property is named pulumi.aws.version.
		if strings.HasPrefix(rest, "(") || strings.HasPrefix(name, "pulumi.") && !strings.HasPrefix(rest, ".version") {
			continue
		}
		// A stack's settings start with the name of its project, as in pulumi-infra:version.
		if strings.HasPrefix(path.Base(s.file), "Pulumi.") && strings.HasPrefix(rest, ":version") {
			continue
		}
		// Pulumi builds this one from a provider of Terraform's, and no package has its versions.
		if _, source, ok := strings.Cut(name, "terraform-provider "); ok {
			s.add(strings.TrimSpace(source), i, rest)
			continue
		}
		if words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`"' %,`, r) }); len(words) > 1 {
			name = "pulumi-" + words[len(words)-1]
		}
		if namesProvider(name) {
			s.add(name, i, rest)
		}
	}
}

func (s *scanner) policyPackages(i int) {
	line := s.lines[i]
	for _, at := range anyName().FindAllStringIndex(line, -1) {
		if name := line[at[0]:at[1]]; !namesProvider(name) && policy.MatchPackage(s.packages, name) {
			s.add(name, i, line[at[1]:])
		}
	}
}

// add records a name on a line with the version in the rest of that line, or else on one of the next.
func (s *scanner) add(name string, i int, rest string) {
	line := s.lines[i]
	m := versionAfterName().FindStringSubmatch(rest)
	if m == nil {
		m = majorAfterName().FindStringSubmatch(rest)
	}
	// The keys of an entry come in any order, so its version may stand before `name: pulumi-aws`.
	before := strings.TrimSuffix(line[:len(line)-len(rest)], name)
	entry := before[strings.LastIndexAny(before, "{<(")+1:]
	isField := nameFollows().MatchString(entry) && !s.oneLine
	switch {
	case isImport().MatchString(line) && !strings.HasPrefix(rest, "@"):
	case isComment().MatchString(line) && !isDirective().MatchString(line):
		// Renovate is told in a comment what the next line's version is of.
		if strings.Contains(line, "depName=") && i+1 < len(s.lines) {
			s.record(sighting{name: name, version: loneVersion().FindString(s.lines[i+1])}, i+1)
		}
	case m != nil:
		s.record(sighting{name: name, version: m[1]}, i)
	case isField && versionField().MatchString(entry):
		s.record(sighting{name: name, version: versionField().FindStringSubmatch(entry)[1]}, i)
	case endsEntry().MatchString(rest) && !s.oneLine:
		version, at := s.versionBelow(i)
		if version == "" && isField {
			version, at = s.sibling(i, versionField())
		}
		s.record(sighting{name: name, version: version}, at)
	case strings.IndexAny(rest+" ", ` "'`) == 0:
		s.record(sighting{name: name}, i)
	}
}

var loneVersion = lazyregexp.New(number)

func (s *scanner) record(found sighting, i int) {
	if strings.Contains(s.lines[i], "</") {
		found.version = strings.TrimPrefix(found.version, ">") // That ends a tag.
	}
	found.at = model.Location{File: s.file, Line: i + 1}
	s.found = append(s.found, found)
}

// versionBelow looks for a version on the lines after a name, as far as the entry goes: not past a blank line, another
// item of a list, or a line that is indented less. Without one it returns the name's line.
func (s *scanner) versionBelow(i int) (version string, line int) {
	for j := i + 1; j < len(s.lines) && j <= i+reach; j++ {
		other := s.lines[j]
		if strings.TrimSpace(other) == "" || indent(other) < indent(s.lines[i]) || startsItem(other) {
			break
		}
		if m := versionKey().FindStringSubmatch(other); m != nil && indent(other) <= indent(s.lines[i])+4 {
			return cmp.Or(m[1], m[2]), j
		}
	}
	return "", i
}
