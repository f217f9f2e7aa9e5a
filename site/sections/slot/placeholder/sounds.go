// Package placeholder makes what a game uses in place of a missing asset: the
// neutral theme's pictures and sounds, and pictures derived from others.
package placeholder

import "embed"

//go:generate sh sounds/make.sh
//go:embed sounds/*.mp3
var sounds embed.FS

// Sound gives the neutral MP3 of a name, or else a click.
func Sound(name string) []byte {
	data, err := sounds.ReadFile("sounds/" + name + ".mp3")
	if err != nil {
		return Sound("click")
	}
	return data
}
