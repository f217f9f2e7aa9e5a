package card

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/playsite/playsite/site/tools/sitetest"
	"github.com/playsite/playsite/site/tools/words"
)

func TestEveryDescriptionIsInFrench(t *testing.T) {
	french := translationsInto("fr").Docs
	for _, d := range descriptions() {
		if french[d.Key] == "" {
			t.Errorf("templates/card/engine.fr.json lacks %q: %q", d.Key, d.Text)
		}
		delete(french, d.Key)
	}
	for key := range french {
		t.Errorf("%s is translated, and describes nothing", key)
	}
}

func TestEveryKindHasAName(t *testing.T) {
	for _, text := range literalsIn(t, "model/param.go") {
		if regexp.MustCompile(`^[a-z]+$`).MatchString(text.value) && text.isConstant && !words.English().Has("card.kind."+text.value) {
			t.Errorf("there is no string card.kind.%s", text.value)
		}
	}
}

// speakers are the files whose messages can reach the editor.
var speakers = []string{
	"model/*.go", "layout/*.go", "typeset/*.go", "svg/*.go", "scene/*.go", "studio/*.go", "archive/*.go", "editor/*.go",
	"../../tools/jsondoc/parse.go", "../../../cmd/card-engine/*.go",
}

// messageFunctions are those that take a message, or a part of one.
var messageFunctions = regexp.MustCompile(`^(Errorf|Warnf|Warn|Fail|New|Refuse|mustBe|syntaxProblem|warn.*|fail.*)$`)

func TestEveryMessageIsInFrench(t *testing.T) {
	french := translationsInto("fr").Messages
	twoWords := regexp.MustCompile(`[A-Za-z']{2,},? .*[a-z]{2,}|^[a-z] [a-z]{2,}`)
	for _, pattern := range speakers {
		for _, text := range literalsIn(t, pattern) {
			if text.isMessage && twoWords.MatchString(text.value) && french[text.value] == "" {
				t.Errorf("templates/card/engine.fr.json lacks %q", text.value)
			}
		}
	}
	for format, translation := range french {
		verbs := len(formatVerb.FindAllString(strings.ReplaceAll(format, "%%", ""), -1))
		if strings.Contains(translation, "{"+strconv.Itoa(verbs+1)+"}") || verbs > 0 && !strings.Contains(translation, "{1}") {
			t.Errorf("%q does not take the %d values of %q", translation, verbs, format)
		}
	}
}

// literal is a string in the source.
type literal struct {
	value                 string
	isMessage, isConstant bool
}

func literalsIn(t *testing.T, pattern string) (all []literal) {
	names, _ := filepath.Glob(pattern)
	if names == nil {
		t.Fatalf("there is no %s", pattern)
	}
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		sitetest.Must(t, err)
		ast.PreorderStack(file, nil, func(n ast.Node, holders []ast.Node) bool {
			if text, ok := n.(*ast.BasicLit); ok && text.Kind == token.STRING {
				value, _ := strconv.Unquote(text.Value)
				_, isConstant := holders[len(holders)-1].(*ast.ValueSpec)
				isHint := strings.HasPrefix(value, "; ") && !strings.HasPrefix(value, "; did you mean")
				all = append(all, literal{value, isHint || slices.ContainsFunc(holders, givesMessage), isConstant})
			}
			return true
		})
	}
	return all
}

func givesMessage(n ast.Node) bool {
	call, isCall := n.(*ast.CallExpr)
	if !isCall {
		return false
	}
	name, _ := call.Fun.(*ast.Ident)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		name = method.Sel
	}
	return name != nil && messageFunctions.MatchString(name.Name)
}
