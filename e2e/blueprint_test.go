package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/sitetest"
)

var realBlueprints = os.Getenv("REAL_FILES") + "/blueprints"

var buildRealBlueprints = sync.OnceValues(func() (string, error) {
	portal := filepath.Join(scratch, "real-blueprints")
	if err := os.CopyFS(filepath.Join(portal, "blueprints"), os.DirFS(realBlueprints)); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(portal, "site.json"), []byte(`{"languages": ["en", "fr"]}`), 0o644); err != nil {
		return "", err
	}
	return build(portal)
})

// realGame hosts the pages of a real engine's vocabulary and items, and gives the portal's folder too.
func realGame(t *testing.T) (address, portal string) {
	t.Helper()
	if os.Getenv("REAL_FILES") == "" {
		t.Skip("REAL_FILES does not name a folder of other people's files")
	}
	out, err := buildRealBlueprints()
	sitetest.Must(t, err)
	return host(t, out), filepath.Join(scratch, "real-blueprints")
}

// checkBlueprints runs site blueprint check.
func checkBlueprints(t *testing.T, portal string, args ...string) (problems []diag.Problem, exit int) {
	t.Helper()
	cmd := exec.Command(binary, append([]string{"blueprint", "check", "--portal", portal, "--cache", t.TempDir(), "--format", "json"}, args...)...)
	out, _ := cmd.Output()
	if exit = cmd.ProcessState.ExitCode(); exit != 2 {
		sitetest.Must(t, json.Unmarshal(out, &problems))
	}
	return problems, exit
}

func TestRealItemsHaveSevenFaultyFiles(t *testing.T) {
	_, portal := realGame(t)
	problems, exit := checkBlueprints(t, portal, filepath.Join(portal, "blueprints"))
	var errors, misnamed []string
	for _, problem := range problems {
		name := strings.TrimSuffix(filepath.Base(problem.File), ".json")
		if problem.Severity == diag.Error {
			errors = append(errors, name+" "+strings.Fields(problem.Message)[0])
		} else if problem.Code == "unknown-parameter" && strings.Contains(problem.Message, "did you mean") {
			misnamed = append(misnamed, name)
		}
	}
	want := []string{
		"boot-dragon-slippers 'CONDITION_FEAR'", "boot-dragon-slippers 'THREAT_SPELL'", "helm-blackguard 'THREAT_MIND_SPELL'",
		"helm-cowl-warding 'THREAT_MIND_SPELL'", "necklace-long-death 'THREAT_SPELL'", "necklace-master-lesser 'THREAT_SPELL'",
		"necklace-master 'THREAT_SPELL'", "wpn-warpick 'weapon-type-warpick'",
	}
	if exit != 1 || !slices.Equal(errors, want) {
		t.Errorf("exit %d with errors %q, want 1 with %q", exit, errors, want)
	}
	if want := []string{"boot-gargoyle", "boot-reflexes", "boot-striding", "helm-cowl-warding"}; !slices.Equal(misnamed, want) {
		t.Errorf("a parameter has the wrong name in %q, want %q", misnamed, want)
	}
}

func TestBlueprintCheckExitCodes(t *testing.T) {
	p := sitetest.New(t, `
-- warns.json --
{"entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_RING", "properties": [], "colour": "red"}
-- fails.json --
{"entityType": "ENTITY_TYPE_ITEM", "itemType": "ITEM_TYPE_RING"}
-- broken/blueprints/public-assets.en.json --
{"strings": {},}
`)
	p.Write("large.json", []byte(strings.Repeat(" ", 1<<20)))
	for _, c := range []struct {
		portal string
		args   []string
		want   string
	}{
		{"../content", []string{"../content/blueprints", "--strict"}, "0 []"},
		{"../content", []string{p.Path("warns.json")}, "0 [unknown-field]"},
		{"../content", []string{p.Path("warns.json"), "--strict"}, "1 [unknown-field]"},
		{"../content", []string{p.Path("fails.json"), p.Path("gone.json"), p.Path("large.json")}, "1 [missing-field unreadable limit]"},
		{p.Path("broken"), []string{p.Path("warns.json")}, "1 [json-syntax]"},
		{p.Dir, []string{p.Path("warns.json")}, "2 []"},
		{"../content", []string{t.TempDir()}, "2 []"},
		{"../content", nil, "2 []"},
	} {
		problems, exit := checkBlueprints(t, c.portal, c.args...)
		var codes []string
		for _, problem := range problems {
			codes = append(codes, problem.Code)
		}
		if got := fmt.Sprint(exit, " ", codes); got != c.want {
			t.Errorf("%q gives %s, want %s", c.args, got, c.want)
		}
	}
}

func TestBlueprintPagesMeetTheBars(t *testing.T) {
	base := demo(t)
	p := newTab(t)
	for name, path := range map[string]string{
		"overview": "blueprints/", "kind": "blueprints/kinds/weapon/", "table": "fr/blueprints/vocabularies/weapon-type/",
		"terms": "blueprints/vocabularies/material/", "property": "blueprints/vocabularies/item-property/item-property-extra-damage/",
		"gallery": "blueprints/gallery/", "item": "blueprints/items/arms/beacon-cutlass/",
		"creature": "fr/blueprints/items/creatures/old-toll-crab/", "guide": "blueprints/guides/first-weapon/",
	} {
		p.visit(base + path).checkQuality("blueprint-" + name)
	}
}

func TestRealBlueprintPagesMeetTheBars(t *testing.T) {
	base, _ := realGame(t)
	p := newTab(t)
	p.visit(base + "blueprints/vocabularies/armor-type/").checkQuality("blueprint-real-table")
	p.visit(base + "fr/blueprints/items/helmets/helm-cowl-warding/").checkQuality("blueprint-real-item")
	p.openInBuilder()
	p.wantText("#verdict .chip", "1 erreur", "5 avertissements")
	p.checkQuality("blueprint-real-builder")
}

func TestBlueprintTablesSortAndFilter(t *testing.T) {
	p := open(t, demo(t)+"fr/blueprints/vocabularies/weapon-type/")
	const damage, weight = "tbody td:nth-child(2)", "tbody td:nth-child(4)"
	p.click("thead th:nth-child(2) button")
	p.wantText(damage, "1d4", "1d6", "2d4 - 1", "1d6+1", "1d8", "1d10", "2d6+1")
	p.click("thead th:nth-child(4) button")
	p.click("thead th:nth-child(4) button")
	p.wantText(weight, "14", "5", "3", "2", "1", "0,5", "0,2")
	p.wantText(`[aria-sort="descending"]`, "Poids")

	p.MustElement("#_filter").MustInput("AMARREE pointe")
	p.wantText("tbody th > a", "Harpon")
	p.wantText("#_shown", "1 ligne sur 7")
	p.click("#weapon-type-harpoon td:nth-child(3) a")
	p.wantText("tr:target code", "DAMAGE_TYPE_POINT")
}

func TestBlueprintsAreInTheSearch(t *testing.T) {
	p := open(t, demo(t)+"blueprints/")
	p.click("[data-search]")
	for query, first := range map[string][]string{
		"beacon cutlass": {"Beacon cutlass", "Item"}, "MATERIAL_SEA_GLASS": {"Sea glass", "Vocabulary"}, "extra damage": {"Extra damage", "Item property"},
		"saltmarsh": {"Forge your first weapon", "Guide"}, "other equipment": {"Other equipment", "Blueprint reference"},
	} {
		p.searchFor(query)
		p.wantText("[aria-selected=true] :is(strong, .chip)", first...)
	}
}
