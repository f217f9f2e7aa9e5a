//go:build js

// Command card-engine is the card engine for browsers. The editor's worker runs it as WebAssembly:
// static/card/editor/engine.ts declares what each of the two gives the other. `make engine` builds it.
package main

import (
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"github.com/playsite/playsite/site/sections/card/studio"
	"github.com/playsite/playsite/site/sections/card/workshop"
)

type object = map[string]any

func main() {
	debug.SetGCPercent(300) // each preview leaves megabytes of pixels, and collecting stops the one thread
	host := js.Global().Get("cardHost")
	engine := workshop.NewEngine(codecsOf(host))
	var store studio.Store

	apply := func(_ js.Value, args []js.Value) any {
		store.Apply(studio.Change{Name: args[0].Get("name").String(), Data: bytesFrom(args[0].Get("data"))})
		return nil
	}
	adopt := func(_ js.Value, args []js.Value) any {
		changes, err := store.Adopt(bytesFrom(args[0]))
		if err != nil {
			return nil
		}
		return changesFor(changes)
	}
	answer := func(_ js.Value, args []js.Value) any {
		var asked struct {
			studio.Call
			Offered []string
		}
		_ = json.Unmarshal([]byte(args[0].String()), &asked) // what is not a call has no route, and is refused
		asked.Body = bytesFrom(args[1])
		done := args[2]
		go func() { // since the codecs wait for the browser, which waits for this function
			done.Invoke(answerFor(store.Studio(engine, asked.Offered).Answer(asked.Call)))
		}()
		return nil
	}
	host.Call("started", object{"apply": js.FuncOf(apply), "adopt": js.FuncOf(adopt), "answer": js.FuncOf(answer)})
	select {}
}

func answerFor(answer studio.Answer) object {
	result := object{
		"status":  answer.Status,
		"type":    answer.Type,
		"body":    arrayFor(answer.Body),
		"version": answer.Version,
		"changes": changesFor(answer.Changes),
	}
	if img := answer.Pixels; img != nil {
		result["pixels"] = pixelsFor(img)
	}
	return result
}

func changesFor(changes []studio.Change) []any {
	list := []any{}
	for _, change := range changes {
		item := object{"name": change.Name}
		if change.Data != nil {
			item["data"] = arrayFor(change.Data)
		}
		list = append(list, item)
	}
	return list
}

func arrayFor(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// bytesFrom gives nil for undefined.
func bytesFrom(array js.Value) []byte {
	if array.IsUndefined() {
		return nil
	}
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
