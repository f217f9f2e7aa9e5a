package slot

import (
	"strings"

	"github.com/playsite/playsite/site/tools/words"
)

// toDo is all that is left, as plain text: the files one by one, then the rest of the verdict.
func toDo(w words.Words, d Delivery) string {
	var mend, deliver, settle []string
	for _, stray := range d.Strays {
		row := strayRow(w, d.Place, stray)
		mend = append(mend, toDoItem(row.Name, row.Messages...))
	}
	for _, a := range d.withStudio() {
		if len(a.Problems) > 0 {
			mend = append(mend, toDoItem(d.Local(a.File), d.Describe(w, a.File, a.Problems)...))
		}
		if a.Required && a.Status == Missing {
			deliver = append(deliver, toDoItem(a.Name, describeWanted(w, a.Row)))
		}
	}
	for _, locale := range d.Locales {
		if row := localeRow(w, d.Place, locale); len(row.Messages) > 0 {
			mend = append(mend, toDoItem(row.Name, row.Messages...))
		}
	}
	for _, obstacle := range d.Readiness.Obstacles {
		if obstacle.Code != filesArea {
			settle = append(settle, toDoItem(w.Message(obstacle)))
		}
	}

	var paragraphs []string
	add := func(headingKey string, items []string) {
		if len(items) > 0 {
			paragraphs = append(paragraphs, w.Say(headingKey, d.Manifest.Name, len(items)), strings.Join(items, "\n"))
		}
	}
	add("slot.todo.mend", mend)
	add("slot.todo.make", deliver)
	add("slot.todo.settle", settle)
	return strings.Join(paragraphs, "\n\n")
}

func toDoItem(name string, details ...string) string {
	lines := append([]string{"[ ] " + name}, details...)
	return strings.Join(lines, "\n    ")
}
