package markdown

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
)

// addresses points an element's links at the published site. A page makes no
// request that its site does not allow, so an image on another site becomes a link to it.
func (r *rewriter) addresses(n *html.Node) {
	embedded := n.DataAtom != atom.A
	for i, a := range n.Attr {
		for _, written := range links.Addresses(a.Key, a.Val) {
			address := r.address(written, embedded)
			switch {
			case !embedded && address == "":
				unwrap(n)
				return
			case embedded && (address == "" || r.isForbidden(address)):
				replaceWithText(n, address)
				return
			}
			n.Attr[i].Val = strings.Replace(n.Attr[i].Val, written, address, 1)
		}
	}
	if n.DataAtom == atom.Img {
		setAttr(n, "alt", attr(n, "alt"))
		setAttr(n, "loading", "lazy")
	}
}

// address is "" for what must not be linked to.
func (r *rewriter) address(written string, embedded bool) string {
	if name, suffix, local := links.Local(written); local && !strings.ContainsAny(written, "\t\n\r") {
		name = strings.ReplaceAll(name, `\`, "/")
		if r.Link == nil {
			return links.Escape(name) + suffix
		}
		if address := r.Link(Link{name, r.source.find(name, written), embedded}); address != "" {
			return address + suffix
		}
		return ""
	}
	written = strings.TrimSpace(written)
	parsed, err := url.Parse(written)
	if err == nil && (slices.Contains([]string{"", "http", "https", "mailto", "tel"}, parsed.Scheme) ||
		embedded && parsed.Scheme == "data" && strings.HasPrefix(parsed.Opaque, "image/")) {
		return written
	}
	return ""
}

func (r *rewriter) isForbidden(address string) bool {
	return links.IsRemote(address) && (r.Allows == nil || !r.Allows(address))
}

func replaceWithText(n *html.Node, address string) {
	replacement := textNode(cmp.Or(attr(n, "alt"), attr(n, "aria-label"), address))
	if address != "" && !within(n, atom.A) {
		link := element(atom.A, "href", address)
		link.AppendChild(replacement)
		replacement = link
	}
	if n.DataAtom != atom.Source {
		n.Parent.InsertBefore(replacement, n)
	}
	n.Parent.RemoveChild(n)
}

// locator finds in the source what the tree holds. Both are in the same order,
// so each search goes on from the last.
type locator struct {
	text   string
	lines  *diag.Lines
	offset int
}

func (l *locator) find(spellings ...string) diag.Position {
	// A link's text often repeats its address, so prefer what follows an opening.
	const reach = 64 << 10
	ahead := l.text[l.offset:min(l.offset+reach, len(l.text))]
	for _, spelling := range spellings {
		best := -1
		for _, opening := range []string{"](", "](<", `="`, "='", "]: ", "\n"} {
			if i := strings.Index(ahead, opening+spelling); i >= 0 {
				best, ahead = i+len(opening), ahead[:i+len(opening)+len(spelling)]
			}
		}
		if best >= 0 {
			l.offset += best + len(spelling)
			return l.lines.At(l.offset - len(spelling))
		}
	}
	return l.lines.At(strings.Index(l.text, spellings[0])) // out of order, like a footnote
}
