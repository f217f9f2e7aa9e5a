package bundle

import (
	"cmp"
	"fmt"
	"html"
	"path"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/links"
	"github.com/playsite/playsite/site/tools/textedit"
)

// Page is an author's HTML file, and the changes with which it is published.
type Page struct {
	Name    string
	Content []byte
	Edits   []textedit.Edit
}

// pageRun points a project's page at its bundle.
type pageRun struct {
	*run
	Page
	written document
	modules []span // the script elements that the bundle stands for
	links   links.Set
}

func (b *builder) page(name string) Page {
	content, err := b.task.ReadFile(name)
	if err != nil {
		b.report(diag.From(name, err))
	}
	b.noteSource(name)
	p := pageRun{Page: Page{Name: name, Content: content}, written: document{name, string(content)}}
	p.run = &run{
		builder: b, name: filename.Stem(path.Base(name)), inline: map[string]document{},
		fromBase: links.Relative(b.local(name), ""), fromSelf: fromAssets, format: api.FormatESModule, split: true,
	}
	tags := links.Tags(content)
	for _, tag := range tags {
		p.imports = append(p.imports, ImportMapOf(tag).Names()...)
		if !isModule(tag) || !p.takeModule(tag) {
			p.followTag(tag)
		}
	}
	p.followStyles(tags)
	p.placeBundle()
	b.task.CheckLinks(p.links)
	return p.Page
}

func isModule(tag links.Tag) bool {
	return tag.Name == "script" && strings.EqualFold(tag.Get("type"), "module")
}

func (p *pageRun) replace(at span, text string) {
	p.Edits = append(p.Edits, at.replacedBy(text))
}

// at is the place of an offset in the page.
func (p *pageRun) at(offset int) diag.Position {
	return diag.At(p.written.name, p.written.text, offset)
}

// target is the path from the root that an address in the page has.
func (p *pageRun) target(name string) string { return links.Resolve(p.local(p.written.name), name) }

// takeModule reports whether a module script is the project's own, and so goes in the bundle.
func (p *pageRun) takeModule(tag links.Tag) bool {
	start := fmt.Sprintf("%s.%d.js", p.written.name, len(p.starts))
	if address := tag.Get("src"); address != "" {
		name, _, local := links.Local(address)
		if !local || p.task.IsFile(p.public(p.target(name))) {
			return false
		}
		start = p.task.Actual(path.Join(p.Folder, p.target(name)))
		if start = cmp.Or(p.Layout.Find(start), start); !p.task.IsFile(start) {
			p.report(p.written.find(address).Errorf("unresolved-import", "Cannot find '%s'%s", address, p.nearMissOf(name)))
			return true
		}
		if start = p.task.Real(start); !p.mayUse(start, p.written.name, address) {
			return true
		}
	} else {
		p.inline[start] = document{p.written.name, inPlace(p.written.text, tag)}
	}
	p.starts = append(p.starts, start)
	p.modules = append(p.modules, elementOf(p.written.text, tag))
	return true
}

func (p *pageRun) nearMissOf(name string) string {
	if strings.HasPrefix(name, "/") {
		return nearMiss(p.task.Reader, p.Folder+"/", name[1:])
	}
	return nearMiss(p.task.Reader, p.written.name, name)
}

// inPlace is an inline script at the line and column that it has in its page.
func inPlace(page string, tag links.Tag) string {
	return strings.Map(func(c rune) rune {
		if c == '\n' {
			return c
		}
		return ' '
	}, page[:tag.BodyOffset]) + tag.Body
}

var scriptEnd = regexp.MustCompile(`(?i)</script[^>]*>|\z`)

// elementOf is the whole of a script element that has an attribute.
func elementOf(page string, tag links.Tag) span {
	start := strings.LastIndexByte(page[:tag.Attributes[0].Start], '<')
	return span{start, start + scriptEnd.FindStringIndex(page[start:])[1]}
}

func (p *pageRun) followTag(tag links.Tag) {
	if tag.Name == "base" {
		return
	}
	for _, attribute := range tag.Attributes {
		follow := func(address string) string { return p.follow(tag.Name, address, attribute.Start) }
		if value := links.Readdressed(attribute.Name, attribute.Value, follow); value != attribute.Value {
			p.replace(span{attribute.Start, attribute.End}, html.EscapeString(value))
		}
	}
}

// follow publishes what an element names, and gives the address to write for it.
func (p *pageRun) follow(element, address string, offset int) string {
	local, suffix, ok := links.Local(strings.Replace(address, "%BASE_URL%", "/", 1))
	if !ok || strings.ContainsAny(local, "{}<>") {
		return address
	}
	target := p.target(local)
	name := p.task.Actual(path.Join(p.Folder, target))
	if target == "" || strings.HasSuffix(target, "/") {
		name = path.Join(name, "index.html")
	}
	switch {
	case strings.HasPrefix(target, "../"), p.task.IsFile(p.public(target)), !p.task.IsFile(name):
		p.links.Add(links.Resolve(p.Address+"/", cmp.Or(target, ".")), p.at(offset))
	case !p.mayUse(name, p.written.name, address):
	case element == "script" && IsSource(p.task.Reader, name):
		target = p.classicScript(name)
	case IsPage(name), element == "a", element == "script", filename.Ext(name) == ".webmanifest":
		p.addInPlace(name)
	default:
		target = p.publishFile(name, reference{}, p.at(offset))
	}
	return links.Relative(p.local(p.written.name), target) + suffix
}

// classicScript compiles TypeScript that is not a module, and so keeps its functions for onclick to call.
func (p *pageRun) classicScript(name string) string {
	var code []byte
	if compiled := p.translator.translate(p.document(name)); compiled != nil {
		code = compiled.code
	}
	return p.add(filename.Stem(p.local(name))+".js", output{data: code})
}

var styleURL = regexp.MustCompile(`url\(\s*["']?([^"'()&%][^"'()]*?)["']?\s*\)|<!--(?s:.*?)-->`)

// followStyles follows url() in the page's own styles.
func (p *pageRun) followStyles(tags []links.Tag) {
	text := []byte(p.written.text)
	for _, tag := range tags {
		clear(text[tag.BodyOffset : tag.BodyOffset+len(tag.Body)])
	}
	for _, match := range styleURL.FindAllSubmatchIndex(text, -1) {
		if at := (span{match[2], match[3]}); at.start >= 0 {
			p.replace(at, p.follow("style", string(text[at.start:at.end]), at.start))
		}
	}
}

var headEnd = regexp.MustCompile(`(?i)</head\s*>`)

// placeBundle puts the bundle in place of the last module, and its styles after those that the head has.
func (p *pageRun) placeBundle() {
	if len(p.modules) == 0 {
		return
	}
	files := p.compile()
	address := func(file api.OutputFile) string { return links.Relative(p.local(p.written.name), addressOf(file)) }
	last := p.modules[len(p.modules)-1]
	for _, element := range p.modules[:len(p.modules)-1] {
		p.replace(element, "")
	}
	if diag.Count(p.problems, diag.Error) > 0 {
		p.replace(last, "") // or a preview would show what the broken bundle throws, and not the cause
		return
	}
	p.replace(last, `<script type="module" src="`+address(files[".js"])+`"></script>`)
	if styles, found := files[".css"]; found {
		at := last.start
		if end := headEnd.FindStringIndex(p.written.text); end != nil {
			at = end[0]
		}
		p.replace(span{at, at}, `<link rel="stylesheet" href="`+address(styles)+`">`)
	}
}
