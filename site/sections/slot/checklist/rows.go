package checklist

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/playsite/playsite/site/sections/slot/atlas"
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
	Title    map[string]string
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

	aliases []string
	Files   []string
}

// FileName is what an artist should call the row's file.
func (r Row) FileName(theme string) string {
	return fileStem(theme, r.Key) + "." + r.Spec.Formats[0]
}

func fileStem(theme, key string) string { return theme + "_" + strings.ReplaceAll(key, ".", "_") }

// socialSuffix marks a picture's variant without restricted words.
const socialSuffix = ".social"

var wildcard = regexp.MustCompile(`<[a-z]+>`)

// pattern turns a key with wildcards into a regular expression.
func pattern(key string) string {
	return wildcard.ReplaceAllStringFunc(regexp.QuoteMeta(key), func(name string) string {
		return cmp.Or(map[string]string{"<n>": `\d{1,4}`, "<nn>": `\d\d`, "<low>": `\d\d`, "<high>": `\d\d`}[name], `[a-z0-9-]+(?:\.[a-z0-9-]+)*?`)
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
			taken[row.Key], rows = true, append(rows, row)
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
				if social := row.Key + socialSuffix; has(social) && !row.Spec.Sheet {
					add(Row{Key: social, Group: row.Group, State: strings.TrimPrefix(row.State+socialSuffix, "."),
						Category: row.Category, Title: row.Title, Spec: row.Spec, Base: row.Key})
				}
			}
		}
	}
	return rows
}

// groups gives the keys that an item stands for. For a family with no file, that is one example.
func (c *Checklist) groups(item Item, game Game, found []string) (groups []string, open bool) {
	for name, count := range map[string]int{"<low>": game.Low, "<high>": game.High} {
		if strings.Contains(item.Key, name) {
			for i := range count {
				groups = append(groups, strings.Replace(item.Key, name, fmt.Sprintf("%02d", i+1), 1))
			}
			return groups, false
		}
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
	return []string{strings.NewReplacer("<nn>", "01", "<n>", "2", "<", "", ">", "").Replace(item.Key)}, true
}

// expression matches all the keys of an item, and captures their group.
func (c *Checklist) expression(item Item) *regexp.Regexp {
	var states []string
	for _, state := range c.statesOf(item) {
		states = append(states, regexp.QuoteMeta(withState("", state.Name)))
	}
	return regexp.MustCompile("^(" + pattern(item.Key) + ")(?:" + strings.Join(states, "|") + ")(?:" + regexp.QuoteMeta(socialSuffix) + ")?$")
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

func (c *Checklist) groupRows(item Item, group string, game Game, has func(key string) bool) (rows []Row) {
	states := c.statesOf(item)
	first := withState(group, states[0].Name)
	needed := item.Required || slices.ContainsFunc(item.Features, func(feature string) bool { return slices.Contains(game.Features, feature) })
	offered := needed || len(item.Features) == 0 && !item.Unlisted
	delivered := has(first) || slices.ContainsFunc(item.Aliases, has)

	for i, state := range states {
		row := Row{Key: withState(group, state.Name), Group: group, State: state.Name, Category: item.Category, Title: item.Title, Notes: item.Notes,
			Spec: Spec{Type: c.Types[cmp.Or(state.Type, item.Type)], Size: item.Size, Fit: item.Fit, Alpha: item.Alpha}}
		if !needed {
			row.Unneeded = item.Features
		}
		if row.Spec.Sheet {
			row.Spec.Size, row.Spec.Fit = []int{atlas.PageSize, atlas.PageSize}, "most"
		}
		if i == 0 {
			row.Required, row.Listed, row.Mapped, row.aliases = needed, offered, offered, item.Aliases
			row.Or, row.From, row.Effect, row.Engine, row.Placeholder = item.Or, item.From, item.Effect, item.Engine, item.Placeholder
		} else {
			// An optional button needs its other states only once its first is there.
			inUse, named := needed || offered && delivered, slices.Contains(item.States, state.Name)
			row.Required = inUse && named
			row.Listed = inUse && (named || slices.Contains(item.Advised, state.Name))
			// Nothing is derived for an item of one state, such as the plaque: it is no button.
			row.Mapped = row.Listed || (needed || delivered) && !state.Rare && (state.Effect == "" || len(item.States) > 1)
			row.Base, row.From, row.Effect = first, first, state.Effect
			if state.Or != "" {
				row.Or = [][]string{{withState(group, state.Or)}}
			}
		}
		rows = append(rows, row)
	}
	return rows
}
