package jsondoc_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
	"github.com/playsite/playsite/site/tools/textfile"
)

func TestSlipsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": 1,\n}":            "2:9: error: Invalid JSON: remove this trailing comma",
		"[1, 2, ]":                     "1:6: error: Invalid JSON: remove this trailing comma",
		"{\n  // note\n  \"a\": 1}":    "2:3: error: Invalid JSON: comments are not allowed",
		"{\"a\": 1, /* note */}":       "1:10: error: Invalid JSON: comments are not allowed",
		"{\"é\": 1,\n \"é\": 2}":       "2:2: error: Duplicate key 'é'",
		"{“a”: 1}":                     "1:2: error: Invalid JSON: curly quotes",
		"{\"a\": “b”}":                 "1:7: error: Invalid JSON: curly quotes",
		"{'a': 1}":                     "1:2: error: Invalid JSON: single quotes",
		"{\"a\":\u00a01}":              "1:6: error: Invalid JSON: this is a no-break space",
		"{\"a\": \"b”,\n\"c\": 1}":     "1:11: error: Invalid JSON: the text is not closed on its line",
		`{"a": "src\main.ts"}`:         "1:11: error: Invalid JSON: a backslash must be doubled",
		"{\"a\": 1\n \"b\": 2}":        "2:2: error: Invalid JSON: a comma is missing",
		"{\"a\": [1,\n":                "1:10: error: Invalid JSON: the file ends early",
		"{} {}":                        "1:4: error: Invalid JSON: there is more text",
		" \n":                          "1:1: error: Invalid JSON: the file is empty",
		"[1e999]":                      "1:2: error: This number is too large",
		strings.Repeat("[", 1_000_000): "1:101: error: Objects and lists are nested deeper than the limit of 100",
		"{\n\"a\": \"caf\xe9\"}":       "2:10: error: This file is not UTF-8",
		"{\x00\"\x00a\x00":             "1:2: error: This file is not UTF-8",
	} {
		decoded, err := textfile.Decode("a.json", []byte(text))
		if err == nil {
			_, err = jsondoc.Parse("a.json", decoded)
		}
		if err == nil || !strings.Contains(err.Error(), "a.json:"+want) {
			t.Errorf("%.30q: %v\nwant %s", text, err, want)
		}
	}
}

func TestPositionsThroughOddKeys(t *testing.T) {
	schema := jsondoc.NewSchema([]byte(`{"additionalProperties": {"items": {"type": "integer"}}}`))
	root, _ := jsondoc.Parse("a.json", `{"é a/b~%": [1, "x"]}`)
	if got := schema.Check(root); len(got) != 1 || got[0].Error() != "a.json:1:17: error: 'é a/b~%[1]' must be a whole number, not 'x'" {
		t.Errorf("got %v", got)
	}
}

func TestAFileThatIsAllWrongGetsOneError(t *testing.T) {
	schema := jsondoc.NewSchema([]byte(`{"items": {"type": "string"}}`))
	root, _ := jsondoc.Parse("a.json", "["+strings.Repeat("1,", 20_000)+"1]")
	if got := schema.Check(root); len(got) != 1 || !strings.Contains(got[0].Error(), "error: This file has more than 1000 problems") {
		t.Errorf("got %d problems, from %v", len(got), got[0])
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"b": [1, 2.50, null, true], "a": "é\n"}`)
	f.Fuzz(func(t *testing.T, text string) {
		root, err := jsondoc.Parse("a.json", text)
		if err != nil {
			if _, ok := errors.AsType[diag.Problem](err); !ok {
				t.Errorf("the error has no position: %v", err)
			}
		} else if written, _ := root.MarshalJSON(); !json.Valid([]byte(text)) || !json.Valid(written) {
			t.Errorf("%q was read, and written as %s", text, written)
		}
	})
}
