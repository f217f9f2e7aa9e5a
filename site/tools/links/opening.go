package links

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"
)

// encodingReach is how far into a page a browser looks for its encoding.
const encodingReach = 1024

var (
	utf8Mark = []byte("\xef\xbb\xbf")
	runsCode = regexp.MustCompile(`(?i)<script|[\s"'/]on\w+\s*=|javascript:`)
)

// RunsCode reports whether a page has a script or an event handler.
func RunsCode(page []byte) bool { return runsCode.Match(page) }

// Opening is the place in a page for a script that must run first. It is after all that must stay at the
// top for the page's mode, attributes and encoding to hold. A page in UTF-16 has none,
// nor has one that unpacks its own bytes.
func Opening(page []byte) (offset int, found bool) {
	if bytes.IndexByte(page, 0) >= 0 {
		return 0, false
	}
	text := bytes.TrimPrefix(page, utf8Mark)
	offset = len(page) - len(text)
	tokens := html.NewTokenizer(bytes.NewReader(text))
	inOpening := true
	for read := offset; inOpening || read < encodingReach; {
		kind := tokens.Next()
		read += len(tokens.Raw())
		token := tokens.Token()
		isTag := kind == html.StartTagToken || kind == html.SelfClosingTagToken
		switch {
		case kind == html.ErrorToken, isTag && token.Data == "script", mentions(token, "content-security-policy"):
			return offset, true
		case isTag && token.Data == "meta" && mentions(token, "charset"):
			return read, true
		case kind == html.TextToken:
			inOpening = inOpening && strings.TrimSpace(token.Data) == ""
		case kind != html.DoctypeToken && kind != html.CommentToken && token.Data != "html" && token.Data != "head":
			inOpening = false
		case inOpening && kind != html.EndTagToken:
			offset = read
		}
	}
	return offset, true
}

func mentions(token html.Token, word string) bool {
	for _, attribute := range token.Attr {
		if token.Data == "meta" && (attribute.Key == word || strings.Contains(strings.ToLower(attribute.Val), word)) {
			return true
		}
	}
	return false
}
