package blueprint

import (
	"bytes"
	"encoding/json"
	"html/template"
	"net/url"
	"regexp"
	"strings"
	"sync"
)

// Code is some JSON on a page.
type Code struct {
	HTML    template.HTML
	Builder string // the path that opens it in the builder, if it can be
}

var jsonToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\\n]|\\.)*":?|-?\d[\d.eE+-]*|true|false|null`)
})

// highlight colours JSON as it is written, even if it does not parse.
func highlight(text string) template.HTML {
	var out strings.Builder
	done := 0
	for _, span := range jsonToken().FindAllStringIndex(text, -1) {
		token, class := classify(text[span[0]:span[1]])
		out.WriteString(template.HTMLEscapeString(text[done:span[0]]))
		out.WriteString(`<span class="` + class + `">` + template.HTMLEscapeString(token) + "</span>")
		done = span[0] + len(token)
	}
	out.WriteString(template.HTMLEscapeString(text[done:]))
	return template.HTML(out.String()) // escaped above
}

// classify gives the part of a match to colour, which leaves out a key's colon, and its class.
func classify(match string) (token, class string) {
	if key, isKey := strings.CutSuffix(match, ":"); isKey {
		return key, "hl-name"
	}
	if strings.HasPrefix(match, `"`) {
		return match, "hl-string"
	}
	return match, "hl-number"
}

// blueprintCode is for a whole blueprint, whose link to the builder carries its text beside what is known of its file.
func blueprintCode(text string, file url.Values) Code {
	code := Code{HTML: highlight(strings.TrimSpace(text))}
	var compact bytes.Buffer
	if json.Compact(&compact, []byte(text)) == nil {
		file.Set("json", compact.String())
		code.Builder = builderPath + "#" + file.Encode()
	}
	return code
}
