package diag

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"
)

// Printer writes problems for people and for programs.
type Printer struct {
	Dir    string                            // put before each file name, so that it opens from the working folder
	Source func(name string) (string, error) // a file's text, for quoting a line
	Colour bool
	All    bool // warnings that repeat are not grouped
}

// Text writes each problem as path:line:col: severity: message, over its source line.
func (p Printer) Text(w io.Writer, problems []Problem) error {
	groups := Grouped(problems)
	if p.All {
		groups = nil
		for _, problem := range problems {
			groups = append(groups, Group{Problem: problem})
		}
	}
	var out strings.Builder
	var file string
	var lines []string
	for _, group := range groups {
		if group.File != file {
			file, lines = group.File, p.linesOf(group.File)
		}
		p.write(&out, group, lines)
	}
	if len(groups) < len(problems) {
		out.WriteString("Use --all-warnings to see them all, or 'accept' in site.json to hear no more of a code.\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (p Printer) linesOf(name string) []string {
	text, err := p.Source(name)
	if err != nil {
		return nil // a folder or an image has no line to quote
	}
	return strings.Split(text, "\n")
}

func (p Printer) write(out io.Writer, g Group, lines []string) {
	const bold, faint, red, yellow = "1", "2", "1;31", "1;33"
	colour, code := red, ""
	if g.Severity == Warning {
		colour, code = yellow, p.paint(faint, " ["+g.Code+"]")
	}
	place := fmt.Sprintf("%s:%d:%d:", Printable(p.path(g.File)), g.Line, g.Column)
	fmt.Fprintln(out, p.paint(bold, place), p.paint(colour, string(g.Severity)+":"), Printable(g.Message)+code)
	if line, caret := Excerpt(lines, g.Position); line != "" {
		fmt.Fprintf(out, "%5d | %s\n      | %*s%s\n", g.Line, line, caret, "", p.paint(colour, "^"))
	}
	if g.Copies > 0 {
		fmt.Fprintf(out, "      and the same in %d more places\n", g.Copies)
	}
	if g.Kindred > 0 {
		fmt.Fprintf(out, "      and %d more with the code %s\n", g.Kindred, g.Code)
	}
}

// JSON writes the problems as one array.
func (p Printer) JSON(w io.Writer, problems []Problem) error {
	located := make([]Problem, len(problems))
	for i, problem := range problems {
		problem.File = filepath.ToSlash(p.path(problem.File))
		located[i] = problem
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(located)
}

// GitHub writes the problems as GitHub Actions annotations.
func (p Printer) GitHub(w io.Writer, problems []Problem) error {
	message := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var out strings.Builder
	for _, problem := range problems {
		file := property.Replace(Printable(filepath.ToSlash(p.path(problem.File))))
		fmt.Fprintf(&out, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			problem.Severity, file, problem.Line, problem.Column, problem.Code, message.Replace(Printable(problem.Message)))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// Excerpt is the part of a line around a position, and the position's place in it.
// It is empty when the position stands for the whole file.
func Excerpt(lines []string, at Position) (line string, caret int) {
	const reach = 60
	if at.Line < 1 || at.Line > len(lines) || at == File(at.File) {
		return "", 0
	}
	runes := []rune(strings.ReplaceAll(lines[at.Line-1], "\t", " "))
	caret = min(max(at.Column-1, 0), len(runes))
	start := max(caret-reach, 0)
	return Printable(string(runes[start:min(caret+reach, len(runes))])), caret - start
}

// Printable replaces control characters, with which a file could drive the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (p Printer) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(p.Dir, name)
}

func (p Printer) paint(code, text string) string {
	if !p.Colour {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}
