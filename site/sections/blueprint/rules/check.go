package rules

import (
	"cmp"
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

// Check finds the faults of a whole blueprint. With no library, the names of others are not looked up.
func (r *Rules) Check(root *jsondoc.Node, library Library) []Finding {
	c := checker{Rules: r, library: library}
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
	library      Library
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
	t := c.Alternative(c.Types[typeName], n)
	switch {
	case c.full(), c.placeholders && c.isPlaceholder(n, typeName):
	case t.Always != "":
		c.report(n.Pos(), t.Always, "", n.Field())
	case t.Input == Either:
		c.report(n.Pos(), t.Wrong, "", n.Field(), quote(n), t.Written)
	case !t.fits(n):
		c.report(n.Pos(), t.Wrong, "", n.Field(), quote(n), t.Vocabulary)
	case t.Input == Choice:
		c.choice(n, t, lenient)
	case t.Input == Reference:
		c.reference(n)
	case t.Input == List:
		for _, item := range n.Children {
			c.value(item, t.Item, lenient)
		}
	case t.Input == Object:
		c.object(n, c.ShapeOf(t, n))
	}
}

func (c *checker) isPlaceholder(n *jsondoc.Node, typeName string) bool {
	return withoutMark(n.Text()) == c.Written(typeName)
}

var jsonTypes = map[jsondoc.Kind]string{
	jsondoc.Boolean: "boolean", jsondoc.Number: "number", jsondoc.String: "string", jsondoc.Array: "array", jsondoc.Object: "object",
}

var patterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	return map[string]*regexp.Regexp{wholePattern: regexp.MustCompile(wholePattern), DicePattern: regexp.MustCompile(DicePattern)}
})

func (t *Type) hasJSONType(n *jsondoc.Node) bool {
	return t.JSON == nil || slices.Contains(t.JSON, jsonTypes[n.Kind])
}

func (t *Type) fits(n *jsondoc.Node) bool {
	if !t.hasJSONType(n) {
		return false
	}
	return t.Pattern == "" || patterns()[t.Pattern].MatchString(fmt.Sprint(n.Value()))
}

func (c *checker) choice(n *jsondoc.Node, t *Type, lenient bool) {
	id := n.Text()
	switch {
	case slices.Contains(t.Rowless, id):
		c.report(n.Pos(), missingData, "", n.Field(), quote(n), t.Vocabulary)
	case slices.Contains(t.IDs, id):
	case lenient && t.Wider[id] != "":
		c.report(n.Pos(), widerID, "", n.Field(), quote(n), t.Vocabulary, t.Wider[id])
	default:
		c.report(n.Pos(), unknownID, suggest(id, t.Candidates(lenient)), n.Field(), quote(n), t.Vocabulary)
	}
}

func (c *checker) reference(n *jsondoc.Node) {
	if c.library == nil {
		return
	}
	root, found := c.library.Read(n.Text())
	if !found {
		c.report(n.Pos(), unknownReference, suggest(n.Text(), c.library.Names()), n.Field(), quote(n))
	} else if fault := c.ReferenceFault(root); fault != "" {
		c.report(n.Pos(), fault, "", n.Field(), quote(n))
	}
}

func (c *checker) object(n *jsondoc.Node, shape *Shape) {
	owner := n.Get(shape.By) // the member that picked the shape, for messages
	if shape.Open != "" {
		subject := cmp.Or(owner, n)
		c.report(subject.Pos(), shape.Open, "", subject.Field(), quote(subject))
	}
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
	for _, member := range n.Children {
		switch {
		case c.full(), shape.Field(member.Key) != nil:
		case shape.Known[member.Key] != "":
			c.value(member, shape.Known[member.Key], false)
		case !shape.Allows(member):
			c.undeclared(member, shape, owner, absent)
		}
	}
}

// undeclared checks what can be checked of a member that its shape does not have.
func (c *checker) undeclared(member *jsondoc.Node, shape *Shape, owner *jsondoc.Node, absent []Field) {
	if shape.Extra != "" {
		hint := c.intendedField(member, shape, absent)
		c.report(member.KeyPos(), shape.Extra, hint, member.Field(), member.Key, owner.Text())
	}
	if typeName, ok := shape.Strays[member.Key]; ok {
		c.value(member, typeName, false)
	} else if shape.Known != nil {
		c.blueprintsIn(member)
	}
}

// blueprintsIn checks the whole blueprints in a value of no known type, such as a creature's items.
func (c *checker) blueprintsIn(n *jsondoc.Node) {
	if c.IsBlueprint(n) {
		c.value(n, c.Root, false)
		return
	}
	for _, child := range n.Children {
		c.blueprintsIn(child)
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
