package bump

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/schemadiff/schemadiff/internal/lazyregexp"
)

// someChart stands in where a line does not say which chart it is about.
const someChart = "a chart"

// assigned is what lies between a key and its value, in `a: "b"`, `"a" = 'b'` and `A: pulumi.String("b")`.
const assigned = `["']?\s*[:=]\s*(?:[\w.]+\()?["']?`

// fallback is what may lead up to a version that holds unless another is given: `try(var.a, "`, `args.a ?? "`, `a | default('`.
const fallback = `(?:(?:try|lookup|coalesce|[\w.]*\.get|[\w.]*getenv)\([^()]*, *["']|[^,#]*?(?:\?\?|\|\||\bor|\bdefault\(?) *["'])??`

var (
	// chartKey matches `chart: shop` and `remoteChart = "ours/shop"`. The name is empty if a template fills it in.
	chartKey = lazyregexp.New(`(?i)(?:^[\s-]*|[{(,]\s*)["']?(?:remote|helm)?[-_]?chart(?:_ref|_?name)?` + assigned + `(?:([\w.][\w./:-]*)|\{\{|<<|\$\S)`)
	// holdsLabels matches the keys below which "chart" and "version" only describe an object.
	holdsLabels = lazyregexp.New(`(?i)(labels|annotations|selector)$`)
	// chartEntry matches a key below which a chart has a name and a version, and generatorKind a line beside which it has.
	chartEntry    = lazyregexp.New(`(?i)^[\s"-]*(?:helm)?chart"?\s*[:=]\s*\{?\s*$`)
	generatorKind = lazyregexp.New(`^kind: HelmChartInflationGenerator\b`)
	nameKey       = lazyregexp.New(`^[\s"'-]*name` + assigned + `(\w[\w./-]*)`)
	chartVersion  = lazyregexp.New(`(?i)(?:^[\s-]*|[{(,]\s*)["']?(?:(?:helm[-_]?)?(?:chart|release)?[-_]?version|target_?revision|tag)` + assigned + fallback + anyVersion)

	// versionPatch matches the path of a JSON patch that sets the version of a Flux release.
	versionPatch = lazyregexp.New(`\bpath` + assigned + `/spec/chart/spec/version\b`)
	patchValue   = lazyregexp.New(`\bvalue` + assigned + anyVersion)

	helmCommand = lazyregexp.New(`(?i)\bhelm\b.*\b(?:install|upgrade|pull|fetch|template)\b|\bhelm:\w+://`)
	versionFlag = lazyregexp.New(`--version[= ]+["']?(?:\$\{\w+:?[-=])?` + anyVersion)
	// startsWithFlag matches a line of a command that YAML folds, and that so needs no backslash.
	startsWithFlag = lazyregexp.New(`^\s+--?[a-z]`)
	chartInCall    = lazyregexp.New(`\s["']?((?:oci://[\w.:/-]+|\w[\w-]*)/[\w-]+)["']?(?:\s|$)`)
	// pathFlag matches the flags whose values may look like a chart's name.
	pathFlag = lazyregexp.New(`\s(?:-f|--values|--kubeconfig|--output-dir|--destination|--untardir|-d) +\S+`)
	// versionedChart matches oci://example.com/shop:1.2.0, cdk8s's helm:https://example.com/shop@1.2.0, and shop-1.2.0.tgz.
	versionedChart = lazyregexp.New(`(?:oci|helm:\w+)://\S*/([\w-]+)[:@](` + number + `)|([\w-]+?)-(` + number + `)\.tgz`)
)

// charts finds a chart as Terraform, Ansible, an operator, a Pulumi program or a script names one.
func (s *scanner) charts(i int) {
	line := s.lines[i]
	switch m := chartKey().FindStringSubmatch(line); {
	case isComment().MatchString(line):
	case helmCommand().MatchString(strings.ReplaceAll(line, "plugin install", "")):
		s.chartInCommand(i)
	case m != nil && holdsLabels().MatchString(parentKey(s.lines, i)):
	case m != nil && m[1] != "":
		s.chartBeside(i, path.Base(m[1]), chartVersion())
	case m != nil:
		s.chartBeside(i, someChart, chartVersion())
	case path.Base(s.file) == "fleet.yaml" && strings.Trim(line, " -") == "helm:" && indent(line) > 0 && i+1 < len(s.lines):
		// Fleet gives some clusters a version of their own.
		s.chartBeside(i+1, someChart, chartVersion())
	case versionPatch().MatchString(line):
		s.chartBeside(i, someChart, patchValue())
	case generatorKind().MatchString(line):
		s.chartByName(i)
	case chartEntry().MatchString(line) && i+1 < len(s.lines) && indent(s.lines[i+1]) > indent(line):
		s.chartByName(i + 1)
	}
}

// chartByName records the chart whose name and version are keys of the entry around a line.
func (s *scanner) chartByName(i int) {
	if name, _ := s.sibling(i, nameKey()); name != "" {
		s.chartBeside(i, path.Base(name), chartVersion())
	}
}

func (s *scanner) chartBeside(i int, name string, key *regexp.Regexp) {
	if version, at := s.sibling(i, key); version != "" {
		s.record(sighting{name: name, version: version, kind: ofChart}, at)
	}
}

// sibling returns what a key's pattern captures on a line, or else on another line of the same entry. An entry is known by
// its indentation, so what is nested in it, such as the tag of an image, is passed over.
func (s *scanner) sibling(i int, key *regexp.Regexp) (value string, line int) {
	if m := key.FindStringSubmatch(s.lines[i]); m != nil {
		return m[1], i
	}
	const longestEntry = 300
	depth := indent(s.lines[i])
	for _, step := range [...]int{1, -1} {
		for j := i + step; 0 <= j && j < len(s.lines) && (j-i)*step <= longestEntry; j += step {
			other, lower := s.lines[j], s.lines[max(j, j-step)]
			if startsItem(lower) && indent(lower) <= depth || strings.HasPrefix(other, "---") {
				break
			}
			if strings.TrimSpace(other) == "" || isComment().MatchString(other) || indent(other) > depth {
				continue
			}
			// A line with a chart of its own is another entry.
			if indent(other) < depth || chartKey().MatchString(other) {
				break
			}
			if m := key.FindStringSubmatch(other); m != nil {
				return m[1], j
			}
		}
	}
	return "", i
}

// chartInCommand reads a call of helm, which may go on over several lines.
func (s *scanner) chartInCommand(i int) {
	last := i
	for last+1 < len(s.lines) && last < i+10*reach && (strings.HasSuffix(s.lines[last], `\`) || startsWithFlag().MatchString(s.lines[last+1])) {
		last++
	}
	for j := i; j <= last; j++ {
		if m := versionedChart().FindStringSubmatch(s.lines[j]); m != nil {
			s.record(sighting{name: cmp.Or(m[1], m[3]), version: cmp.Or(m[2], m[4]), kind: ofChart}, j)
		} else if m := versionFlag().FindStringSubmatch(s.lines[j]); m != nil {
			name := someChart
			command := pathFlag().ReplaceAllString(strings.Join(s.lines[i:last+1], " "), "")
			if chart := chartInCall().FindStringSubmatch(command); chart != nil {
				name = path.Base(chart[1])
			}
			s.record(sighting{name: name, version: m[1], kind: ofChart}, j)
		}
	}
}
