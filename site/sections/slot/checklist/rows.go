package checklist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/atlas"
	"github.com/playsite/playsite/site/tools/i18n"
)

// Game is what decides a theme's rows.
type Game struct {
	ID        string // the prefix of its files
	Features  []string
	Low, High int // symbols
}

// Row is one logical key of a theme: an item in one of its states.
type Row struct {
	Key      string
	Group    string // the key without its state
	State    string
	Category string
	Title    i18n.Text
	Notes    []string
	Spec     Spec

	Required bool
	Listed   bool     // it is shown even while it has no file
	Mapped   bool     // it has an entry in assets.json even while it has no file
	Open     bool     // its key is only an example of a family
	Unneeded []string // the features that would need it, of which the game has none

	Or          [][]string // sets of keys, any of which stands in for it
	Base        string     // the key without which it is of no use
	From        string
	Effect      string
	Engine      bool
	Placeholder string

	Varies  string // the key of which it is a variant
	Variant Variant

	Aliases []string // other keys whose files it takes
	Files   []string
}

// FileName is what an artist should call the row's file.
func (r Row) FileName(theme string) string { return r.Spec.FileName(theme, r.Key) }

func fileStem(theme, key string) string { return theme + "_" + strings.ReplaceAll(key, ".", "_") }

var (
	wildcard = regexp.MustCompile(`<[a-z]+>`)
	// A wildcard that is not one of these stands for any words.
	numberPatterns = map[string]string{"<n>": `\d{1,4}`, "<nn>": `\d\d`, "<low>": `\d\d`, "<high>": `\d\d`}
	exampleOf      = strings.NewReplacer("<nn>", "01", "<n>", "2", "<", "", ">", "")
)

const anyWords = `[a-z0-9-]+(?:\.[a-z0-9-]+)*?`

// pattern turns a key with wildcards into a regular expression.
func pattern(key string) string {
	return wildcard.ReplaceAllStringFunc(regexp.QuoteMeta(key), func(name string) string {
		return cmp.Or(numberPatterns[name], anyWords)
	})
}

// Matches reports whether a key is one that a key with wildcards stands for.
func Matches(family, key string) bool {
	start, _, isFamily := strings.Cut(family, "<")
	if !isFamily || !strings.HasPrefix(key, start) {
		return family == key
	}
	return regexp.MustCompile("^" + pattern(family) + "$").MatchString(key)
}

// rows lists a game's rows. Families, such as deco.<name>, get one for each key that was found.
func (c *Checklist) rows(game Game, found []string) (rows []Row) {
	taken := map[string]bool{}
	add := func(row Row) {
		if !taken[row.Key] {
			taken[row.Key] = true
			rows = append(rows, row)
		}
	}
	has := func(key string) bool {
		_, ok := slices.BinarySearch(found, key)
		return ok
	}
	for _, item := range c.Items {
		groups, open := c.groups(item, game, found)
		for _, group := range groups {
			for _, row := range c.groupRows(item, group, game, has) {
				if open {
					row.Open, row.Mapped, row.Required = true, false, false
				}
				add(row)
			}
		}
	}
	return c.withVariants(rows, found, taken)
}

// Rows lists every row that a game could have, bar variants and the members of families.
func (c *Checklist) Rows(game Game) []Row {
	return slices.DeleteFunc(c.rows(game, nil), func(row Row) bool { return row.Open })
}

// Row finds the row that would take a file of some key.
func (c *Checklist) Row(game Game, key string) (Row, bool) {
	for _, row := range c.rows(game, []string{key}) {
		if !row.Open && (row.Key == key || slices.Contains(row.Aliases, key)) {
			return row, true
		}
	}
	return Row{}, false
}

// numbered fills a wildcard with 01, 02 and so on.
func numbered(key, wildcard string, count int) (keys []string) {
	for i := range count {
		keys = append(keys, strings.Replace(key, wildcard, fmt.Sprintf("%02d", i+1), 1))
	}
	return keys
}

// groups gives the keys that an item stands for. For a family with no file, that is one example.
func (c *Checklist) groups(item Item, game Game, found []string) (groups []string, open bool) {
	if strings.Contains(item.Key, "<low>") {
		return numbered(item.Key, "<low>", game.Low), false
	}
	if strings.Contains(item.Key, "<high>") {
		return numbered(item.Key, "<high>", game.High), false
	}
	start, _, isFamily := strings.Cut(item.Key, "<")
	if !isFamily {
		return []string{item.Key}, false
	}
	var family *regexp.Regexp
	for _, key := range found {
		if !strings.HasPrefix(key, start) {
			continue
		}
		if family == nil {
			family = c.expression(item)
		}
		if match := family.FindStringSubmatch(key); match != nil {
			groups = append(groups, match[1])
		}
	}
	if groups != nil {
		return groups, false
	}
	return []string{exampleOf.Replace(item.Key)}, true
}

// expression matches all the keys of an item, and captures their group.
func (c *Checklist) expression(item Item) *regexp.Regexp {
	var states []string
	for _, state := range c.statesOf(item) {
		states = append(states, regexp.QuoteMeta(withState("", state.Name)))
	}
	anyState := strings.Join(states, "|")
	anyVariant := c.variantPattern()
	if strings.HasSuffix(pattern(item.Key), anyWords) {
		anyVariant = socialSuffix + "|" + sheetSuffix // a number or a language is then one more word of its name
	}
	return regexp.MustCompile(fmt.Sprintf(`^(%s)(?:%s)(?:\.(?:%s))?$`, pattern(item.Key), anyState, anyVariant))
}

// knows reports whether some game could have a key.
func (c *Checklist) knows(key string) bool {
	return slices.ContainsFunc(c.Items, func(item Item) bool {
		start, _, _ := strings.Cut(item.Key, "<")
		return strings.HasPrefix(key, start) && c.expression(item).MatchString(key)
	})
}

// statesOf is an item's first state, and all that vary it. An item with none has one without a name.
func (c *Checklist) statesOf(item Item) []State {
	if len(item.States) == 0 {
		return []State{{}}
	}
	states := []State{{Name: item.States[0]}}
	for _, state := range c.States {
		if state.Name != item.States[0] && (state.From == item.States[0] || slices.Contains(item.States, state.Name)) {
			states = append(states, state)
		}
	}
	return states
}

func withState(group, state string) string { return strings.TrimSuffix(group+"."+state, ".") }

func (c *Checklist) specOf(item Item, state State) Spec {
	spec := Spec{Type: c.Types[cmp.Or(state.Type, item.Type)], Size: item.Size, Fit: item.Fit, Alpha: item.Alpha}
	if spec.Sheet {
		return sheetSpec(spec.Type, Spec{Type: c.Types[item.Type], Size: item.Size, Fit: item.Fit, Alpha: item.Alpha})
	}
	return spec
}

func sheetSpec(page Type, frame Spec) Spec {
	return Spec{Type: page, Size: []int{atlas.PageSize, atlas.PageSize}, Fit: "most", Alpha: frame.Alpha, Frame: &frame}
}

// groupRows gives a row for each state of one of an item's groups.
func (c *Checklist) groupRows(item Item, group string, game Game, has func(key string) bool) (rows []Row) {
	states := c.statesOf(item)
	first := withState(group, states[0].Name)
	inGame := func(feature string) bool { return slices.Contains(game.Features, feature) }
	needed := item.Required || slices.ContainsFunc(item.Features, inGame)
	offered := needed || len(item.Features) == 0 && !item.Unlisted
	delivered := has(first) || slices.ContainsFunc(item.Aliases, has)
	// An optional button needs its other states only once its first is there.
	inUse := needed || offered && delivered

	for i, state := range states {
		row := Row{
			Key:      withState(group, state.Name),
			Group:    group,
			State:    state.Name,
			Category: item.Category,
			Title:    item.Title,
			Notes:    item.Notes,
			Spec:     c.specOf(item, state),
		}
		if !needed {
			row.Unneeded = item.Features
		}
		if i == 0 {
			row.Required = needed
			row.Listed, row.Mapped = offered, offered
			row.Aliases, row.Or = item.Aliases, item.Or
			row.From, row.Effect = item.From, item.Effect
			row.Engine, row.Placeholder = item.Engine, item.Placeholder
		} else {
			named := slices.Contains(item.States, state.Name)
			// Nothing is derived for an item of one state, such as the plaque: it is no button.
			hasFallback := !state.Rare && (state.Effect == "" || len(item.States) > 1)
			row.Required = inUse && named
			row.Listed = inUse && (named || slices.Contains(item.Advised, state.Name))
			row.Mapped = row.Listed || (needed || delivered) && hasFallback
			row.Base = first
			row.From, row.Effect = first, state.Effect
			if state.Or != "" {
				row.Or = [][]string{{withState(group, state.Or)}}
			}
		}
		rows = append(rows, row)
	}
	return rows
}
