package report

import (
	"encoding/xml"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/schemadiff/schemadiff/diff"
	"github.com/schemadiff/schemadiff/internal/plaintext"
)

var hostile = []string{
	"a | b \\| c", "`", "``x`` ` ```", "<script>document.title='owned'</script>", `"><img src="https://example.com/x" onerror='x'>`,
	"@someone (@org/team)", "#12 GH-12 o/r#3 !4", "::error::x", "\n::error::x\r\n  ::stop-commands::y", "##[error]x", "#", "#[error]",
	"\x1b[2J\x1b]8;;https://example.com\a\u009b0m", "\u202egnp.exe\x00\xff\ufffe", "[a](https://example.com) ![b](c) www.example.com",
	"*a* **b** _c_ ~~d~~", "**", "\\", "$x$ :tada: &lt;", "]]> <!--", "\n\n# Heading\n- item\n```\n", "1. x", "%0A::error::x", "a@example.com", " ", ":a",
}

// poison adds a payload to every string of a value that can come from an input. Those of a named type are our own.
func poison(v reflect.Value, with func(string) string) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			poison(v.Elem(), with)
		}
	case reflect.Slice:
		// Samples share their lists.
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
		for i := range v.Len() {
			poison(v.Index(i), with)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			poison(v.Field(i), with)
		}
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() && v.String() != "" {
			v.SetString(with(v.String()))
		}
	}
}

// poisoned returns the samples with a payload after every string, before it, and in its place.
func poisoned(payload string) (docs []*Document) {
	for _, with := range []func(string) string{
		func(s string) string { return s + payload }, func(s string) string { return payload + s }, func(string) string { return payload },
	} {
		for _, doc := range []*Document{alone(checked(release())), bump(), history()} {
			poison(reflect.ValueOf(doc), with)
			docs = append(docs, doc)
		}
	}
	return docs
}

// Markdown has the most ways to go wrong, so FuzzMarkdown also gives it each payload alone.
func TestHostileTextStaysText(t *testing.T) {
	for _, payload := range []string{strings.Join(hostile, " "), "::error::x", "#", "#[error]"} {
		for _, doc := range poisoned(payload) {
			for _, format := range Formats() {
				checkInert(t, format, written(t, format, doc, Options{Docs: DocsAll, Width: 30, Source: payload}))
			}
			if t.Failed() {
				t.Fatalf("with %q", payload)
			}
		}
	}
}

// A docstring must also come through whole.
func TestHostileDocstringIsShown(t *testing.T) {
	for _, payload := range hostile {
		if plaintext.Visible(payload) == payload && !strings.Contains(payload, "##[") {
			checkShown(t, payload)
		}
	}
}

func checkShown(t *testing.T, docstring string) {
	t.Helper()
	c := nameEdited(diff.Change{})
	c.Words = []diff.Span{{Op: diff.Delete, Text: docstring}, {Op: diff.Equal, Text: "and"}, {Op: diff.Insert, Text: docstring}}
	var page strings.Builder
	source := written(t, Markdown, alone(result("acme", "1.0.0", "1.0.1", diff.Patch, c)), Options{Docs: DocsAll})
	if err := markdownParser().Convert([]byte(source), &page); err != nil {
		t.Fatal(err)
	}
	// A word in backticks is shown as code, without them.
	plain := strings.NewReplacer("`", "", " ", "", "&lt;", "<", "&gt;", ">", "&quot;", `"`, "&amp;", "&")
	want := strings.NewReplacer("`", "", " ", "").Replace("“" + docstring + "and" + docstring + "”")
	if got := plain.Replace(regexp.MustCompile("<[^>]*>").ReplaceAllString(page.String(), "")); !strings.Contains(got, want) {
		t.Errorf("%q is not shown as it is in:\n%s", docstring, page.String())
	}
}

func FuzzMarkdown(f *testing.F) {
	for _, payload := range hostile {
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload string) {
		if len(payload) > 200 {
			return
		}
		for _, doc := range poisoned(payload) {
			checkInert(t, Markdown, written(t, Markdown, doc, Options{Docs: DocsAll}))
		}
	})
}

var (
	ourAnnotation = regexp.MustCompile(`^::(error|warning|notice) (file=[^:,]+,line=\d+,)?title=schemadiff[^:,]*::`)
	anyTag        = regexp.MustCompile(`<[^>]*>?`)
	ourTag        = regexp.MustCompile(`^</?(h[1-4]|p|ul|li|a|i|div|span|code|del|ins|strong|small|pre|wbr|blockquote|details|summary|section|header|main|body|html|` +
		`table|thead|tbody|tr|th|td|figure|figcaption|form|input|select|option|label|output|button)` +
		`( (id|class|role|type|value|title|scope|colspan|tabindex|placeholder|autocomplete|(aria|data)-[a-z]+)="[^"<>]*"| href="#[^"<>]*"| open| hidden| checked)*>$`)
	ourBlock  = regexp.MustCompile(`^(<details><summary>[\w ,:]+</summary>|</details>)\n$`)
	reference = regexp.MustCompile(`@\w|#\d|GH-\d|\w://|www\.|:[a-z]+:|\$`)
)

func checkInert(t *testing.T, format Format, out string) {
	t.Helper()
	if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && plaintext.Hidden(r) }) {
		t.Errorf("%s holds a control character or invalid UTF-8", format)
	}
	inLog := format != GitHub
	for line := range strings.Lines(out) {
		inLog = inLog || !ourAnnotation.MatchString(line)
		if strings.Contains(line, "##[") || inLog && strings.HasPrefix(strings.TrimSpace(line), "::") {
			t.Errorf("%s holds a workflow command: %s", format, line)
		}
	}
	switch format {
	case Markdown:
		checkMarkdown(t, out)
	case JSON, SARIF, GitLab:
		decoded(t, out)
	case JUnit:
		for dec := xml.NewDecoder(strings.NewReader(out)); ; {
			token, err := dec.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			start, isStart := token.(xml.StartElement)
			if err != nil || isStart && !slices.Contains(strings.Fields("testsuites testsuite testcase failure error skipped system-out"), start.Name.Local) {
				t.Fatalf("JUnit: %v at %v", err, token)
			}
		}
	case HTML:
		script := ""
		for _, name := range []string{"search.js", "address.js", "filters.js"} {
			script += fileText(t, "internal", "html", name)
		}
		head, body, _ := strings.Cut(strings.Replace(out, "<script>"+script+"</script>", "", 1), "</head>")
		_, title, _ := strings.Cut(head, "<title>")
		title, _, _ = strings.Cut(title, "</title>\n<style>")
		for _, tag := range anyTag.FindAllString(title+body, -1) {
			if !ourTag.MatchString(tag) {
				t.Errorf("HTML holds %s", tag)
			}
		}
	}
}

func markdownParser() goldmark.Markdown { return goldmark.New(goldmark.WithExtensions(extension.GFM)) }

func checkMarkdown(t *testing.T, out string) {
	t.Helper()
	source := []byte(out)
	counts := map[string]int{}
	var outsideCode strings.Builder
	_ = ast.Walk(markdownParser().Parser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		kind := n.Kind().String()
		counts[kind]++
		ours := strings.Fields("Document Heading Paragraph List ListItem TextBlock Text CodeSpan Emphasis Strikethrough Table TableHeader TableRow TableCell")
		if block, ok := n.(*ast.HTMLBlock); ok && ourBlock.Match(block.Lines().Value(source)) {
			return ast.WalkContinue, nil
		}
		if e, ok := n.(*ast.Emphasis); !slices.Contains(ours, kind) || ok && e.Level != 2 {
			t.Errorf("Markdown holds a %s:\n%s", kind, out)
		}
		if kind == "TableRow" && !n.LastChild().HasChildren() {
			t.Errorf("a row of a table lost its last cell:\n%s", out)
		}
		if words, ok := n.(*ast.Text); ok {
			outsideCode.Write(words.Value(source))
			return ast.WalkContinue, nil
		}
		outsideCode.WriteString(" ")
		if kind == "CodeSpan" {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	if found := reference.FindString(strings.ReplaceAll(outsideCode.String(), `\`, "")); found != "" {
		t.Errorf("a host would make something of %q in:\n%s", found, out)
	}
	var items, headings int
	for line := range strings.Lines(out) {
		if strings.HasPrefix(strings.TrimSpace(line), "- ") {
			items++
		}
		if strings.HasPrefix(line, "##") {
			headings++
		}
	}
	if items != counts["ListItem"] || headings != counts["Heading"] {
		t.Fatalf("%d items and %d headings are read as %d and %d:\n%s", items, headings, counts["ListItem"], counts["Heading"], out)
	}
}
