// The card engine reads JSON in browsers too, where it checks no schema and the library would be dead weight.

//go:build !js

package jsondoc

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/playsite/playsite/site/tools/diag"
)

// Schema is a JSON Schema of our own, compiled on first use. Two keywords that
// are not standard shape its messages:
//
//	"patternErrorMessage"  what a string must be, in words (editors show it too)
//	"descriptive": true    a bad value here is only a warning, and is dropped
type Schema struct {
	compiled func() (*jsonschema.Schema, *Node)
}

// NewSchema panics on first use if the schema is not valid.
func NewSchema(data []byte) *Schema {
	return &Schema{sync.OnceValues(func() (*jsonschema.Schema, *Node) {
		const address = "playsite:///schema.json"
		compiler := jsonschema.NewCompiler()
		definition, err := Parse(address, string(data))
		if err != nil {
			panic(err)
		}
		if err := compiler.AddResource(address, bytes.NewReader(data)); err != nil {
			panic(err)
		}
		return compiler.MustCompile(address), definition
	})}
}

// Check validates a document. An unknown field or a bad descriptive value is a
// warning and is removed, so a document with no error can be decoded.
func (s *Schema) Check(root *Node) []diag.Problem {
	compiled, definition := s.compiled()
	failure, failed := errors.AsType[*jsonschema.ValidationError](compiled.Validate(root.Value()))
	if !failed {
		return nil
	}
	c := checker{definition: definition, root: root}
	c.visit(failure)
	if c.full() { // which of them were reached is a matter of chance
		return []diag.Problem{root.Pos().Errorf("limit",
			"This file has more than %d problems; it may be of another kind than its name says", maxProblems)}
	}
	for _, n := range c.dropped {
		n.Remove()
	}
	return diag.Sorted(c.problems)
}

// maxProblems bounds the work on a file that is all wrong.
const maxProblems = 1000

type checker struct {
	definition, root *Node
	problems         []diag.Problem
	dropped          []*Node
}

func (c *checker) full() bool { return len(c.problems) > maxProblems }

func (c *checker) visit(failure *jsonschema.ValidationError) {
	for _, cause := range failure.Causes {
		c.visit(cause)
	}
	if len(failure.Causes) > 0 || c.full() {
		return
	}
	_, pointer, _ := strings.Cut(failure.AbsoluteKeywordLocation, "#")
	n, keyword := c.root.at(failure.InstanceLocation), c.definition.at(pointer)
	rule := keyword.parent
	if rule == nil {
		rule = keyword
	}
	switch keyword.Key {
	case "additionalProperties":
		known := keysOf(rule.Get("properties"))
		for _, member := range n.Children {
			if !slices.Contains(known, member.Key) && !c.full() {
				c.problems = append(c.problems, member.KeyPos().Warnf("unknown-field",
					"Unknown field '%s' is ignored%s", member.Field(), diag.DidYouMean(member.Key, known)))
				c.dropped = append(c.dropped, member)
			}
		}
	case "required":
		for _, name := range keyword.Children {
			if n.Get(name.Text()) == nil {
				c.report(n, rule, n.Pos().Errorf("missing-field", "Missing required field '%s'", n.member(name.Text())))
			}
		}
	default:
		subject := "'" + n.Field() + "'"
		if n.parent == nil {
			subject = "The document"
		}
		c.report(n, rule, n.Pos().Errorf("invalid-value", "%s %s", subject, requirement(keyword, rule, n)))
	}
}

// report lowers the problem to a warning if the rule, or one above it, is descriptive.
func (c *checker) report(n, rule *Node, problem diag.Problem) {
	for ; rule != nil && n != nil; rule = rule.parent {
		if rule.Get("descriptive") != nil {
			problem = problem.AsWarning()
			c.dropped = append(c.dropped, n)
			break
		}
		if rule.Key == "properties" || rule.Key == "items" || rule.Key == "additionalProperties" {
			n = n.parent
		}
	}
	c.problems = append(c.problems, problem)
}

func requirement(keyword, rule, n *Node) string {
	limit := fmt.Sprint(keyword.Value())
	switch keyword.Key {
	case "type":
		kinds := map[string]Kind{
			"string": String, "number": Number, "integer": wholeNumber, "boolean": Boolean,
			"array": Array, "object": Object, "null": Null,
		}
		var wanted []string
		for _, name := range append(slices.Clone(keyword.Children), keyword) {
			if kind, ok := kinds[name.Text()]; ok {
				wanted = append(wanted, string(kind))
			}
		}
		return "must be " + strings.Join(wanted, " or ") + ", not " + n.Describe() + quotesHint(n, wanted)
	case "enum":
		var allowed []string
		for _, option := range keyword.Children {
			allowed = append(allowed, fmt.Sprint(option.Value()))
		}
		return "must be one of " + strings.Join(allowed, ", ") + ", not " + n.Describe() + diag.DidYouMean(n.Text(), allowed)
	case "const":
		return "must be " + keyword.Describe() + ", not " + n.Describe()
	case "pattern", "format":
		if words := rule.Get("patternErrorMessage"); words != nil {
			return words.Text() + ", not " + n.Describe()
		}
	case "minLength", "minItems", "minProperties":
		if limit == "1" {
			return "must not be empty"
		}
		return "is too short; the least is " + limit
	case "maxLength":
		return fmt.Sprintf("has %d characters; the most is %s", utf8.RuneCountInString(n.Text()), limit)
	case "maxItems", "maxProperties":
		return fmt.Sprintf("has %d items; the most is %s", len(n.Children), limit)
	case "minimum":
		return "must be at least " + limit + ", not " + n.Describe()
	case "exclusiveMinimum":
		return "must be more than " + limit + ", not " + n.Describe()
	case "maximum":
		return "must be at most " + limit + ", not " + n.Describe()
	case "uniqueItems":
		return "holds the same value twice"
	}
	return "cannot be " + n.Describe()
}

// quotesHint names the cause when a text would be of a wanted kind without its quotes.
func quotesHint(n *Node, wanted []string) string {
	bare, err := Parse("", n.Text())
	if err != nil {
		return ""
	}
	isWhole := bare.Kind == Number && !strings.Contains(n.Text(), ".")
	if slices.Contains(wanted, string(bare.Kind)) || isWhole && slices.Contains(wanted, wholeNumber) {
		return "; remove the quotes around it"
	}
	return ""
}

const wholeNumber = "a whole number"

// at follows a JSON pointer, percent-encoded as the validator gives them, as far as it leads.
func (n *Node) at(pointer string) *Node {
	if plain, err := url.PathUnescape(pointer); err == nil {
		pointer = plain
	}
	for token := range jsontext.Pointer(pointer).Tokens() {
		next := n.Get(token)
		if i, err := strconv.Atoi(token); err == nil && n.Kind == Array && i < len(n.Children) {
			next = n.Children[i]
		}
		if next == nil {
			break
		}
		n = next
	}
	return n
}

func keysOf(n *Node) []string {
	members, _ := n.Value().(map[string]any)
	return slices.Sorted(maps.Keys(members))
}
