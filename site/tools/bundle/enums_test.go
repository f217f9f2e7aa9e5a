package bundle

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
)

func TestAnEnumMayBuildOnThoseBeforeIt(t *testing.T) {
	text := "declare const enum E0 { A = -1, Name = 'a' }\n"
	for i := range 200 {
		text += fmt.Sprintf("declare const enum E%d { A = E%d.A + 1, Name = E%[2]d.Name }\n", i+1, i)
	}
	members := enumsIn(text + "declare const enum E200 { B = A * 2 }")
	if members["E200.B"] != "398" || members["E200.Name"] != `"a"` {
		t.Errorf("the last enum has %s and %s", members["E200.B"], members["E200.Name"])
	}
}

func TestAnEnumsTextKeepsItsQuotesAndEscapes(t *testing.T) {
	members := enumsIn(`declare const enum Say { Hi = 'a "b"', Both = "a \"b's\" ${c}", Odd = "\0\t\v\x1b\\x" }`)
	for name, want := range map[string]string{"Say.Hi": `a "b"`, "Say.Both": `a "b's" ${c}`, "Say.Odd": "\x00\t\v\x1b\\x"} {
		var got string
		if err := json.Unmarshal([]byte(members[name]), &got); err != nil || got != want {
			t.Errorf("%s is %s, want %q: %v", name, members[name], want, err)
		}
	}
}

func FuzzDeclaredEnumsAreWhatTheCompilerCanDefine(f *testing.F) {
	f.Add(`declare const enum A { B, C = 1 << 3, D = "}" /* } */, E = -1.5 }
		declare namespace Game.Ui { const enum Side { Up = A.C | 1 } }`)
	f.Add(`declare module "a" { export const enum É { 'b c', D = 1e21 } } // const enum F { G }`)
	f.Fuzz(func(t *testing.T, text string) {
		if len(withOwnEnums(text)) != len(text) {
			t.Errorf("positions move in %q", text)
		}
		members := enumsIn(text)
		if result := api.Transform("", api.TransformOptions{Define: members}); result.Errors != nil {
			t.Errorf("%q gives %q: %s", text, members, result.Errors[0].Text)
		}
	})
}
