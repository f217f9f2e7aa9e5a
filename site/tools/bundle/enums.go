package bundle

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/tools/filename"
)

// TypeScript writes the values of a 'declare const enum' wherever they are used.
// esbuild sees one file at a time, and drops whatever is declared.

const declarationsExtension = ".d.ts"

var declaredEnum = regexp.MustCompile(`(?m)^([ \t]*(?:export[ \t]+)?)declare([ \t]+const[ \t]+enum\b)`)

// withOwnEnums makes real the enums that a source declares, and keeps every position.
func withOwnEnums(code string) string {
	if !strings.Contains(code, "enum") {
		return code
	}
	return declaredEnum.ReplaceAllString(code, "${1}       ${2}")
}

var referencedFile = regexp.MustCompile(`///\s*<reference\s+path\s*=\s*["']([^"']+)`)

// ambientEnums gives the members of the enums that a source sees without importing them, with their values.
func (t *translator) ambientEnums(d document, c config) map[string]string {
	places := []string{t.layout.Root(d.name)}
	for _, place := range c.covers {
		if base := path.Base(place); strings.HasSuffix(base, declarationsExtension) || strings.Contains(base, "typ") {
			places = append(places, place) // the rest may be every other entry
		}
	}
	for _, match := range referencedFile.FindAllStringSubmatch(d.text, -1) {
		places = append(places, path.Join(path.Dir(d.name), match[1]))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	members := map[string]string{}
	for _, place := range places {
		maps.Copy(members, t.enumsUnder(place))
	}
	return members
}

func (t *translator) enumsUnder(name string) map[string]string {
	if known, ok := t.enums[name]; ok {
		return known
	}
	members := map[string]string{}
	t.enums[name] = members
	if strings.HasSuffix(name, declarationsExtension) {
		text, _ := t.layout.Text(name) // types are not checked
		maps.Copy(members, enumsIn(text))
		return members
	}
	entries, _ := t.layout.List(name)
	for _, entry := range entries {
		mayDeclare := entry.Kind == source.Folder || strings.HasSuffix(entry.Name, declarationsExtension)
		if mayDeclare && !filename.IsPrivate(entry.Name) {
			maps.Copy(members, t.enumsUnder(path.Join(name, entry.Name)))
		}
	}
	return members
}

const quoted = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

var (
	comment = `//[^\n]*|/\*(?s:.*?)\*/`
	// The tokens that give a declaration file its shape. An enum is one, from its keyword to its end.
	declarationToken = regexp.MustCompile(comment + `|` + quoted + `|\b(?:namespace|module)\s+([\w$.]+)\s*\{|` +
		`\bconst\s+enum\s+([\w$]+)\s*\{(?:` + comment + `|` + quoted + `|[^}])*\}|[{}]`)
	identifier     = regexp.MustCompile(`[\w$]+`)
	compiledMember = regexp.MustCompile(`(?m)^ +(?:[\w$]+\[)?[\w$]+\["([A-Za-z_$][\w$]*)"\] = (` + quoted + `|\x60.*\x60|-?[\d.e+-]+)[\];]`)
)

// enumsIn evaluates the const enums of a declaration file, as in "Game.Direction.Up": "0".
func enumsIn(text string) map[string]string {
	members := map[string]string{}
	if !strings.Contains(text, "const enum") {
		return members
	}
	var scopes []string
	earlier := map[string]string{} // by the name of each enum at the top: its values, as code
	for _, match := range declarationToken.FindAllStringSubmatch(text, -1) {
		switch token, namespace, enum := match[0], match[1], match[2]; {
		case namespace != "":
			scopes = append(scopes, namespace+".")
		case token == "{":
			scopes = append(scopes, "")
		case token == "}":
			scopes = scopes[:max(len(scopes)-1, 0)]
		case enum != "":
			scope := strings.Join(scopes, "")
			for name, value := range evaluate(earlier, token) {
				members[scope+enum+"."+name] = value
				if scope == "" {
					earlier[enum] += name + " = " + value + ", "
				}
			}
		}
	}
	return members
}

// evaluate has esbuild work out an enum's values, which may use those of earlier ones.
func evaluate(earlier map[string]string, enum string) map[string]string {
	const divider = "divider();"
	var code strings.Builder
	words := slices.Sorted(slices.Values(identifier.FindAllString(enum, -1)))
	for _, word := range slices.Compact(words) {
		if members, isEnum := earlier[word]; isEnum {
			fmt.Fprintf(&code, "const enum %s { %s }\n", word, members)
		}
	}
	code.WriteString(divider + "\n" + enum)
	result := api.Transform(code.String(), api.TransformOptions{Loader: api.LoaderTS, Charset: api.CharsetUTF8})
	_, compiled, _ := strings.Cut(string(result.Code), divider)
	values := map[string]string{}
	for _, match := range compiledMember.FindAllStringSubmatch(inlinedName.ReplaceAllString(compiled, ""), -1) {
		values[match[1]] = asJSON(match[2])
	}
	return values
}

// inlinedName is the comment that esbuild puts after a value that it took from another member.
var inlinedName = regexp.MustCompile(` /\* [\w$]+ \*/`)

// asJSON respells a literal that esbuild printed, since it takes a definition only in JSON.
func asJSON(literal string) string {
	if !strings.ContainsAny(literal[:1], "\"'`") {
		return literal
	}
	return `"` + jsonEscapes.Replace(literal[1:len(literal)-1]) + `"`
}

var jsonEscapes = func() *strings.Replacer {
	pairs := []string{
		`\\`, `\\`, `\"`, `\"`, // so that neither is taken apart
		`"`, `\"`, `\'`, `'`, "\\`", "`", `\$`, `$`, `\0`, `\u0000`, `\v`, `\u000b`, `\x`, `\u00`,
	}
	for control := range ' ' {
		pairs = append(pairs, string(control), fmt.Sprintf(`\u%04x`, control))
	}
	return strings.NewReplacer(pairs...)
}()
