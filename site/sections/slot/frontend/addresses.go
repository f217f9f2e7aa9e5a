package frontend

import (
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/phrase"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/words"
)

var (
	// An address that starts a string, an attribute or a CSS url().
	address = regexp.MustCompile("(?i)[\"'`(=]((?:https?:|wss?:)?/[^\\s\"'`()<>\\\\]+)")
	host    = regexp.MustCompile(`(?i)^(?:https?:|wss?:)?//(localhost\b|[a-z0-9-]+(?:\.[a-z0-9-]+)+)`)
	comment = regexp.MustCompile(`(?m)<!--(?s:.*?)-->$|^[ \t]*(?:/\*(?s:.*?)\*/|// .*)`)

	// What comes before an address that is loaded: markup, a style or a call.
	loader = regexp.MustCompile(`(?i)(?:` + strings.Join([]string{
		`\b(?:src|poster|srcset|action)\s*[=:]`,
		`<(?:link|base|use|image)\b[^<>]*href\s*=`,
		`\b(?-i:url)\(`,
		`\b(?:import|from)`,
		`\b(?:fetch|import|importScripts|load\w*|Worker|WebSocket|EventSource|Audio|sendBeacon)\(`,
		`\.open\(\s*["']\w+["']\s*,`,
	}, "|") + ")\\s*[\"'`]?$")
	// What comes before one that is not: a link, or the start of an address of which it is the rest.
	bystander = regexp.MustCompile("(?i)(?:<a\\b[^<>]*href\\s*=|\\+)\\s*[\"'`]?$")
	// Wherever it stands, the name of a file that games load is there to be loaded.
	assetName = regexp.MustCompile(`(?i)^(?:https?:)?/[\w@./%-]*[\w-]\.` +
		`(m?js|css|json|wasm|png|jpe?g|webp|avif|svg|gif|mp[34]|m4a|webm|ogg|wav|woff2?|[ot]tf|atlas|fnt|xml|gltf|glb)([?#]|$)`)
	// These serve nothing but what pages load.
	assetHosts = []string{"fonts.googleapis.com", "use.typekit.net"}
	// Stock libraries and tools write these: names, their own sites, and what they load only if a game asks for it.
	stock = regexp.MustCompile(`^(?:https?://(?:www\.)?(?:` + strings.Join([]string{
		`w3\.org`, `json-schema\.org`, `ns\.adobe\.com`, `purl\.org`,
		`svelte\.dev`, `pixijs\.com`, `codeandweb\.com`, `esotericsoftware\.com`,
		`cdn\.jsdelivr\.net/npm/pixi\.js/transcoders`, `files\.pixijs\.download/transcoders`,
	}, "|") + `)(?:/|$)|/__data\.json$)`)
)

// checkAddresses warns once of each outside host that a file loads from, and of its first few root-absolute paths.
// It also gives the hosts that the file only names.
func checkAddresses(file, text string) (problems []diag.Problem, named []string) {
	const most, leadLength = 20, 300
	code := comment.ReplaceAllStringFunc(text, func(remark string) string { return strings.Repeat(" ", len(remark)) })
	seen := map[string]bool{}
	for _, match := range address.FindAllStringSubmatchIndex(code, -1) {
		start := match[2]
		lead, target := code[max(start-leadLength, 0):start], code[start:match[3]]
		warn := func(about, kind string, problem words.Phrase) {
			if !seen[about] && len(problems) < most {
				seen[about] = true
				problems = append(problems, problem.Warning(diag.At(file, text, start), kind))
			}
		}
		outside := host.FindStringSubmatch(target)
		switch {
		case outside == nil && strings.HasPrefix(target, "//"), stock.MatchString(target):
		case outside == nil && target[0] == '/' && isLoaded(lead, target):
			warn(target, "root-absolute", phrase.Of("address.root", shown(target)))
		case outside == nil:
		case slices.Contains(assetHosts, outside[1]) || isLoaded(lead, target):
			warn(outside[1], "outside-url", phrase.Of("address.outside", shown(target)))
		default:
			named = append(named, strings.ToLower(outside[1]))
		}
	}
	return problems, named
}

func isLoaded(lead, target string) bool {
	isQuoted := strings.ContainsAny(lead[len(lead)-1:], "\"'`")
	return loader.MatchString(lead) || isQuoted && assetName.MatchString(target) && !bystander.MatchString(lead)
}

// shown leaves out an address's query, which may hold a key, since the theme's page is public.
func shown(target string) string {
	const longest = 100
	target, _, _ = strings.Cut(target, "?")
	return strings.ToValidUTF8(target[:min(len(target), longest)], "")
}
