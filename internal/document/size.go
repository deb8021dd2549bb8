package document

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/schemadiff/schemadiff/internal/limit"
)

// The readers count values as they go, but by the time that they reach the limit they hold hundreds of megabytes, and
// the YAML library has built its whole tree before that. So a file that is long enough to matter is counted first.

// mayHoldTooMany reports whether so many bytes have room for more values than the limit allows, as in "[0,0,0]".
func mayHoldTooMany(bytes int) bool { return int64(bytes) > 2*limit.Values.Max }

func tooManyValues(line int) *Error {
	return &Error{Line: line, Err: &limit.Error{Limit: limit.Values}}
}

// checkJSONSize refuses JSON with too many values. It leaves a syntax error to the reader.
func checkJSONSize(data []byte, text string) *Error {
	// Every value in a container follows a comma or an opening bracket. Counting those is quick, and clears most files.
	if !mayHoldTooMany(len(text)) || int64(1+strings.Count(text, ",")+strings.Count(text, "{")+strings.Count(text, "[")) <= limit.Values.Max {
		return nil
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for values := int64(0); values <= limit.Values.Max; {
		in, tokens := dec.StackIndex(dec.StackDepth())
		token, err := dec.ReadToken()
		if err != nil {
			return nil //nolint:nilerr // The reader meets it again, and says where.
		}
		if isKey := in == '{' && tokens%2 == 0; !isKey && token.Kind() != ']' {
			values++
		}
	}
	return tooManyValues(lineAt(text, int(dec.InputOffset())))
}

// checkYAMLSize refuses YAML that plainly has too many values. It counts the dashes, keys and commas that start one,
// outside comments and strings, and may miss some.
func checkYAMLSize(text string) *Error {
	if !mayHoldTooMany(len(text)) {
		return nil
	}
	var count yamlCount
	number := 0
	for line := range strings.Lines(text) {
		number++
		if count.addLine(line); count.values > limit.Values.Max {
			return tooManyValues(number)
		}
	}
	return nil
}

// yamlCount is a count of values, and what the lines so far have left open.
type yamlCount struct {
	values int64
	// textIndent is the indentation from which a line goes on with a string that began above, or 0.
	textIndent int
	// brackets is the depth of flow style, and quote the mark of a string that is open within it.
	brackets int
	quote    byte
}

func (c *yamlCount) addLine(line string) {
	if c.brackets > 0 {
		c.addFlow(line)
		return
	}
	line = strings.TrimRight(line, " \t\r\n")
	rest := strings.TrimLeft(line, " ")
	indent := len(line) - len(rest)
	if rest == "" || rest[0] == '#' || c.textIndent > 0 && indent >= c.textIndent {
		return
	}
	for strings.HasPrefix(rest, "- ") {
		c.values++
		indent, rest = len(line)-len(rest), strings.TrimLeft(rest[1:], " ")
	}
	if key, value, ok := strings.Cut(rest, ": "); rest[0] != '[' && rest[0] != '{' && (ok || strings.HasSuffix(key, ":")) {
		c.values++
		indent, rest = len(line)-len(rest), strings.TrimLeft(value, " ")
	}
	c.textIndent = 0
	switch {
	case rest == "" || rest[0] == '#' || rest[0] == '&' && !strings.Contains(rest, " ") || rest == "---" || rest == "-":
	case rest[0] == '[' || rest[0] == '{':
		c.addFlow(rest)
	default:
		c.textIndent = indent + 1
	}
}

func (c *yamlCount) addFlow(text string) {
	for i := 0; i < len(text); i++ {
		switch b := text[i]; {
		case c.quote == '"' && b == '\\':
			i++
		case c.quote != 0:
			if b == c.quote {
				c.quote = 0
			}
		case (b == '"' || b == '\'') && (i == 0 || strings.IndexByte(" [{,:'", text[i-1]) >= 0):
			c.quote = b
		case b == '#' && (i == 0 || text[i-1] == ' '):
			return
		case b == ',':
			c.values++
		case b == '[' || b == '{':
			c.brackets++
		case b == ']' || b == '}':
			c.brackets--
			// The last member has no comma after it.
			if before := strings.TrimRight(text[:i], " "); before != "" && strings.IndexByte("[{,", before[len(before)-1]) < 0 {
				c.values++
			}
			if c.brackets == 0 {
				return
			}
		}
	}
}
