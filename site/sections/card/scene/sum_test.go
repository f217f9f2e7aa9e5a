package scene

import (
	"reflect"
	"slices"
	"testing"

	"github.com/playsite/playsite/site/tools/digest"
)

// notDrawn is the fields that change no pixel. A picture's content is known by its sum, which decides its size.
var notDrawn = []string{
	"Scene.Title", "Layer.Name", "Group.IsShadow", "Picture.Name", "Picture.Width", "Picture.Height", "Content.Size", "Content.Read",
}

// fill gives a value one of everything, with groups to some depth, and lists the numbers, flags and texts in it.
func fill(v reflect.Value, name string, depth int, leaves map[string]reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			field := v.Type().Field(i).Name
			if !slices.Contains(notDrawn, v.Type().Name()+"."+field) {
				fill(v.Field(i), name+"."+field, depth, leaves)
			}
		}
	case reflect.Pointer:
		if v.Type().Elem() == reflect.TypeFor[Group]() {
			depth--
		}
		if depth >= 0 {
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), name, depth, leaves)
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		for i := range v.Len() {
			fill(v.Index(i), name+"["+string(rune('a'+i))+"]", depth, leaves)
		}
	default:
		leaves[name] = v
	}
}

// A picture is named after its scene's sum, and browsers keep it for good.
func TestWhateverIsDrawnChangesTheSum(t *testing.T) {
	var s Scene
	leaves := map[string]reflect.Value{}
	fill(reflect.ValueOf(&s).Elem(), "Scene", 1, leaves)
	s.Outline[0].Op = Move
	seen := map[digest.Sum]string{s.Sum(): "nothing"}
	for name, leaf := range leaves {
		before := reflect.ValueOf(leaf.Interface())
		switch {
		case leaf.CanFloat():
			leaf.SetFloat(0.5)
		case leaf.CanInt():
			leaf.SetInt(1)
		case leaf.CanUint():
			leaf.SetUint(1)
		case leaf.Kind() == reflect.Bool:
			leaf.SetBool(true)
		default:
			leaf.SetString("other")
		}
		if other, taken := seen[s.Sum()]; taken {
			t.Errorf("a change of %s gives the same sum as one of %s", name, other)
		}
		seen[s.Sum()] = name
		leaf.Set(before)
	}
	if len(leaves) < 200 {
		t.Errorf("only %d values were tried", len(leaves))
	}
}

func TestShadowsWithinShadowsDoNotDouble(t *testing.T) {
	const depth = 30
	paint, _ := ParseColour("black")
	items := []Item{Fill(Rect{W: 1, H: 1}.Path(), Paint{Colour: paint})}
	for range depth {
		items = Fade(Shadow{X: 1, Paint: Paint{Colour: paint}}.Under(items), 0.9)
	}
	paths := 0
	Rewrite(items, func(item *Item) { paths += min(len(item.Path), 1) })
	if paths != depth+1 {
		t.Errorf("there are %d paths, want %d", paths, depth+1)
	}
}
