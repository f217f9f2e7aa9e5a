package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/jsondoc"
)

// Finding is a fault in a blueprint, yet to be worded in some language.
type Finding struct {
	diag.Position
	Severity diag.Severity
	Fault    string   // a code, and after a dot perhaps its variety
	Args     []string // the field, then what the fault's message needs
	Hint     string   // what was probably meant
}

// Code names the fault for programs.
func (f Finding) Code() string {
	code, _, _ := strings.Cut(f.Fault, ".")
	return code
}

// Parse reads a blueprint's text. Its error is a diag.Problem.
func Parse(name, text string) (*jsondoc.Node, error) {
	if len(text) > MaxSize {
		return nil, TooLarge(name)
	}
	return jsondoc.Parse(name, text)
}

// TooLarge is the error for a blueprint past MaxSize.
func TooLarge(name string) diag.Problem {
	return diag.File(name).Errorf("limit", "This blueprint is larger than the limit of %d KB", MaxSize>>10)
}

// Check finds the faults of a whole blueprint.
func (r *Rules) Check(root *jsondoc.Node) []Finding {
	c := checker{Rules: r}
	c.value(root, r.Root, false)
	return c.findings
}

// CheckExample is Check for a guide's example of some type, in which a type's name may stand for a value.
func (r *Rules) CheckExample(root *jsondoc.Node, typeName string) []Finding {
	c := checker{Rules: r, placeholders: true}
	c.value(root, typeName, false)
	return c.findings
}

// checker has a twin in static/blueprint/check.ts. TestBuilderAgreesWithTheBuild holds the two together.
type checker struct {
	*Rules
	placeholders bool // a type's name may stand for a value
	findings     []Finding
}

func (c *checker) full() bool { return len(c.findings) > c.Limits.Findings }

func (c *checker) report(at diag.Position, fault, hint string, args ...string) {
	if c.full() {
		return
	}
	if len(c.findings) == c.Limits.Findings {
		fault, hint = tooMany, ""
	}
	finding := Finding{Position: at, Fault: fault, Args: args, Hint: hint}
	finding.Severity = c.Severities[finding.Code()]
	c.findings = append(c.findings, finding)
}

func (c *checker) value(n *jsondoc.Node, typeName string, lenient bool) {
	t := c.Types[typeName]
	switch {
	case c.full(), c.placeholders && n.Text() == typeName:
	case !t.fits(n):
		c.report(n.Pos(), t.Wrong, "", n.Field(), quote(n), t.Vocabulary)
	case t.Input == Choice:
		c.choice(n, t, lenient)
	case t.Input == List:
		for _, item := range n.Children {
			c.value(item, t.Item, lenient)
		}
	case t.Input == Object:
		c.object(n, c.ShapeOf(t, n))
	}
}

var jsonTypes = map[jsondoc.Kind]string{
	jsondoc.Boolean: "boolean", jsondoc.Number: "number", jsondoc.String: "string", jsondoc.Array: "array", jsondoc.Object: "object",
}

var patterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{wholePattern: regexp.MustCompile(wholePattern), DicePattern: regexp.MustCompile(DicePattern)}
})

func (t *Type) fits(n *jsondoc.Node) bool {
	if t.JSON != nil && !slices.Contains(t.JSON, jsonTypes[n.Kind]) {
		return false
	}
	return t.Pattern == "" || patterns()[t.Pattern].MatchString(fmt.Sprint(n.Value()))
}

func (c *checker) choice(n *jsondoc.Node, t *Type, lenient bool) {
	id := n.Text()
	switch {
	case slices.Contains(t.IDs, id):
	case lenient && t.Wider[id] != "":
		c.report(n.Pos(), widerID, "", n.Field(), quote(n), t.Vocabulary, t.Wider[id])
	default:
		c.report(n.Pos(), unknownID, suggest(id, t.Candidates(lenient)), n.Field(), quote(n), t.Vocabulary)
	}
}

func (c *checker) object(n *jsondoc.Node, shape *Shape) {
	owner := n.Get(shape.By) // the member that picked the shape, for messages
	var absent []Field
	for _, field := range shape.Fields {
		if member := n.Get(field.Name); member != nil {
			c.value(member, field.Type, field.Lenient)
		} else if field.Missing != "" {
			absent = append(absent, field)
			path := strings.TrimPrefix(n.Field()+"."+field.Name, ".")
			c.report(n.Pos(), field.Missing, "", path, field.Name, owner.Text())
		}
	}
	openUnreported := shape.Open != "" && owner != nil
	for _, member := range n.Children {
		if c.full() || shape.Allows(member) {
			continue
		}
		if shape.Extra != "" {
			hint := c.intendedField(member, shape, absent)
			c.report(member.KeyPos(), shape.Extra, hint, member.Field(), member.Key, owner.Text())
		} else if openUnreported {
			openUnreported = false
			c.report(owner.Pos(), shape.Open, "", owner.Field(), owner.Text())
		}
		if typeName, ok := shape.Strays[member.Key]; ok {
			c.value(member, typeName, false)
		}
	}
}

// intendedField guesses which absent field an unknown one stands for. It takes the only choice
// that is absent if the value is one of its ids, or if the field is another template's.
func (c *checker) intendedField(member *jsondoc.Node, shape *Shape, absent []Field) string {
	if len(absent) == 1 && member.Kind == jsondoc.String {
		wanted := c.Types[absent[0].Type]
		isStray := shape.Strays[member.Key] != ""
		if wanted.Input == Choice && (isStray || slices.Contains(wanted.IDs, member.Text())) {
			return absent[0].Name
		}
	}
	var names []string
	for _, field := range absent {
		names = append(names, field.Name)
	}
	return suggest(member.Key, names)
}

// quote shows a value briefly, in no particular language.
func quote(n *jsondoc.Node) string {
	switch n.Kind {
	case jsondoc.Array:
		return "[…]"
	case jsondoc.Object:
		return "{…}"
	}
	return n.Describe()
}
