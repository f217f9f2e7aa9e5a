package markdown

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Colouring is slow, so code past these limits is shown plain.
const (
	maxHighlighted = 32 << 10 // in one block
	maxLanguages   = 50       // in one file
)

// Looking up an unknown language tries every lexer's file patterns, so misses are kept too.
var lexerByLanguage sync.Map

func (r *rewriter) codeBlock(pre *html.Node) {
	setAttr(pre, "tabindex", "0") // it may scroll sideways
	code := pre.FirstChild
	if code == nil || code.DataAtom != atom.Code || code.NextSibling != nil ||
		code.FirstChild == nil || code.FirstChild != code.LastChild || code.FirstChild.Type != html.TextNode {
		r.children(pre)
		return
	}
	language, text := strings.TrimPrefix(attr(code, "class"), "language-"), code.FirstChild.Data
	if r.Code != nil {
		r.Code(language, text, r.source.find(text, strings.SplitN(text, "\n", 2)[0]))
	}
	r.languages[language] = true
	if language == "" || len(text) > maxHighlighted || len(r.languages) > maxLanguages {
		return
	}
	known, ok := lexerByLanguage.Load(language)
	if !ok {
		known, _ = lexerByLanguage.LoadOrStore(language, lexers.Get(language))
	}
	lexer, ok := known.(chroma.Lexer)
	if !ok {
		return
	}
	tokens, err := chroma.Coalesce(lexer).Tokenise(nil, text)
	if err != nil {
		return
	}
	code.RemoveChild(code.FirstChild)
	for _, token := range tokens.Tokens() {
		n := textNode(token.Value)
		if class := classOf(token.Type); class != "" {
			span := element(atom.Span, "class", class)
			span.AppendChild(n)
			n = span
		}
		code.AppendChild(n)
	}
}

var nameTokens = []chroma.TokenType{chroma.NameTag, chroma.NameFunction, chroma.NameClass, chroma.NameBuiltin, chroma.NameAttribute}

// classOf folds chroma's many token types into the few that the theme colours.
func classOf(token chroma.TokenType) string {
	switch {
	case token.InCategory(chroma.Keyword):
		return "hl-keyword"
	case token.InCategory(chroma.Comment):
		return "hl-comment"
	case token.InSubCategory(chroma.LiteralString), token == chroma.GenericInserted:
		return "hl-string"
	case token.InSubCategory(chroma.LiteralNumber), token == chroma.GenericDeleted:
		return "hl-number"
	case slices.Contains(nameTokens, token):
		return "hl-name"
	}
	return ""
}
