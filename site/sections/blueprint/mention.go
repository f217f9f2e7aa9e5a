package blueprint

import (
	"slices"
	"strings"

	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/links"
)

// linkMention gives the address, from a guide's page, of what a text such as public-assets.strings.material names.
func (w writer) linkMention(guideFile, guidePage, text string) string {
	target, alternatives := w.resolveMention(text)
	if alternatives != nil {
		source, _ := w.task.Text(guideFile) // it is being rendered
		at := diag.At(guideFile, source, strings.Index(source, text))
		w.task.Report(at.Warnf("unknown-mention", "There is no '%s'%s", text, diag.DidYouMean(text, alternatives)))
	}
	if target == "" {
		return ""
	}
	page, fragment := links.CutSuffix(target)
	return links.Relative(guidePage, page) + fragment
}

// resolveMention finds a mention's path. For one that leads nowhere, it gives those that it might have been:
// a list that may be empty, but is nil only if the text is no mention.
func (w writer) resolveMention(text string) (target string, alternatives []string) {
	parts := strings.SplitN(text, ".", 4) // public-assets, a part of it, a name, an id
	switch {
	case parts[0] != "public-assets":
		return w.resolveID(text), nil
	case len(parts) > 1 && !slices.Contains([]string{"strings", "data", "templates"}, parts[1]):
		return "", nil // a file's name
	case len(parts) < 3:
		return homePath, nil
	}
	prefix := parts[0] + "." + parts[1] + "."
	alternatives = []string{}
	vocabulary := w.Vocabulary(parts[2])
	switch {
	case parts[1] == "templates":
		for _, kind := range w.Kinds {
			if kind.Name == parts[2] {
				return w.kindPaths[kind.Name], nil
			}
			alternatives = append(alternatives, prefix+kind.Name)
		}
	case vocabulary == nil:
		for _, other := range w.Vocabularies {
			alternatives = append(alternatives, prefix+other.Name)
		}
	case len(parts) == 3:
		return w.vocabularyPaths[vocabulary.Name], nil
	default:
		for _, id := range vocabulary.IDs {
			if parts[3] == id || strings.HasPrefix(parts[3], id+".") {
				return w.definitionPath(vocabulary, id), nil
			}
			alternatives = append(alternatives, prefix+vocabulary.Name+"."+id)
		}
	}
	return "", alternatives
}

// resolveID finds a bare id's path. One that is also a plain word may only be there for emphasis.
func (w writer) resolveID(id string) string {
	vocabulary := w.VocabularyOf(id, "")
	if vocabulary == nil || !strings.ContainsAny(id, "_-") {
		return ""
	}
	return w.definitionPath(vocabulary, id)
}
