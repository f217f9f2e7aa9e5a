package blueprint_test

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/playsite/playsite/site"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint"
	"github.com/playsite/playsite/site/sections/pages"
	"github.com/playsite/playsite/site/tools/sitetest"
)

// repository is an engine's own, with nothing where a portal has it.
func repository(t *testing.T, sections ...site.Section) *sitetest.Portal {
	return sitetest.New(t, "-- src/public-assets/public-assets.en.json --\n"+assets+`
-- src/templates/blade.json --
{"entityType": "ITEM", "itemType": "BLADE", "bladeType": "bladeType", "properties": ["itemProperty"]}
-- src/modules/base/data/axe.json --
{"damage": 1}
-- src/modules/base/blueprints/items/arms/dirk.json --
`+sword+`
-- src/modules/moon/data/axe.json --
{"damage": 2}
-- src/modules/moon/blueprints/sabre.json --
`+sword+`
-- notes/how to.md --
# How
Look "entityType" up in public-assets.
`, append(sections, blueprint.Section)...)
}

func wantItems(t *testing.T, s *sitetest.Site, want ...string) {
	t.Helper()
	var got []string
	for _, path := range s.Paths("blueprints/items/") {
		got = append(got, strings.TrimSuffix(strings.TrimPrefix(path, "blueprints/items/"), "/index.html"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the items are %q, want %q", got, want)
	}
}

func TestTheBuildSaysWhereTheBlueprintsSeemToBe(t *testing.T) {
	const setting = `"blueprints": {"items": ["src/modules/base/blueprints", "src/modules/moon/blueprints"], ` +
		`"guides": ["notes/how to.md"]}`
	p := repository(t)
	p.Build().WantProblems("likely blueprints lie elsewhere (2); to publish them, add to site.json: " + setting)

	p.Write("site.json", []byte("{"+setting+"}"))
	s := p.BuildLikeCold().WantProblems()
	wantItems(t, s, "arms/dirk", "sabre")
	s.WantText("blueprints/guides/how-to/", "h1", "How")

	p.Write("site.json", []byte(`{"blueprints": {"items": []}}`))
	p.BuildLikeCold().WantProblems()
}

func TestPatterns(t *testing.T) {
	p := repository(t)
	p.Add("-- public/.playsite-files.json --\n[]\n-- public/blueprints/old.json --\n" + sword)
	p.Write("[old] arms/axe.json", []byte(sword))
	for patterns, want := range map[string][]string{
		`"[old] arms/*.json"`:                       {"axe"},
		`"src/modules/*/blueprints/**/*.json"`:      {"base/items/arms/dirk", "moon/sabre"},
		`"**/blueprints", "!src/modules/base"`:      {"src/modules/moon/sabre"},
		`".\\src\\modules\\moon\\blueprints\\"`:     {"sabre"},
		`"/src/modules/moon/blueprints/sabre.json"`: {"sabre"},
	} {
		p.Write("site.json", []byte(`{"blueprints": {"items": [`+patterns+`]}}`))
		wantItems(t, p.BuildLikeCold().WantProblems(), want...)
	}
	p.Write("site.json", []byte(`{"blueprints": {"items": ["../*", "*.json", "src/module/*"]}}`))
	wantItems(t, p.Build().WantProblems(
		"site.json:1:27: warning: '../*' matches no .json file", "'*.json' matches no", "'src/module/*' matches no"))
}

func surveyWithDraft(*task.Task, site.Edition) site.Survey {
	return site.Survey{Drafts: []site.Draft{{Sources: []string{"lab/next"}}}}
}

func TestPatternsPublishNothingThatIsHeldBack(t *testing.T) {
	other := site.Section{
		Name:   "other",
		Sealed: func(name string) string { return map[string]string{"lab/math.json": "the math"}[name] },
		Survey: surveyWithDraft,
	}
	p := repository(t, other)
	p.Add(`
-- site.json --
{"exclude": ["*.old.json"], "blueprints": {"items": ["lab", "*.json"], "guides": ["lab/**/*.md"]}}
-- .gitignore --
secret*
-- account.json --
{"private_key": "-----BEGIN PRIVATE KEY-----"}
-- lab/plan.md --
---
draft: true
---
-- lab/secret.md --
-- lab/next/notes.md --
`)
	for _, name := range []string{"shown", "secret", "secrets/a", "math", "next/a", "a.old", ".hidden"} {
		p.Write("lab/"+name+".json", []byte(sword))
	}
	s := p.Build().WantProblems("'*.json' matches only what is held back, such as 'account.json': it may hold a key")
	wantItems(t, s, "shown")
	if guides := s.Paths("blueprints/guides/"); guides != nil {
		t.Errorf("%q are published", guides)
	}
}

func TestLinksLeadToWhatPatternsPublish(t *testing.T) {
	p := repository(t, pages.Section)
	p.Add(`
-- site.json --
{"languages": ["en", "fr"], "blueprints": {"items": ["src/modules/moon/blueprints"], "guides": ["notes/how to.md"]}}
-- src/public-assets/public-assets.fr.json --
` + assets + `
-- notes/how to.md --
# How
![A map](../art/map.png) of [the sabre](../src/modules/moon/blueprints/sabre.json)
-- notes/how to.fr.md --
# Comment
-- pages/about.md --
See [the guide](<../notes/how to.md>) and [the data](../src/modules/base/data/axe.json).
`)
	p.Write("art/map.png", sitetest.PNG(4, 4, color.White))
	s := p.Build().WantProblems("'src/modules/base/data/axe.json', which is not published")
	s.WantAttr("about/", "article a", "href", "../blueprints/guides/how-to/")
	s.WantAttr("blueprints/guides/how-to/", "article a", "href", "../../items/sabre/")
	s.WantAttr("blueprints/guides/how-to/", "article img", "src", "../../files/art/map.png")
	s.WantText("fr/blueprints/guides/how-to/", "h1", "Comment")
}
