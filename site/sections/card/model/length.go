package model

import (
	"math"
	"strconv"
	"strings"
)

// perInch is how many of each unit make an inch.
var perInch = map[string]float64{"mm": 25.4, "cm": 2.54, "in": 1, "pt": 72}

// length is a number with its unit: "" for pixels, "%", or one of perInch.
type length struct {
	number float64
	unit   string
}

func parseLength(text string) (length, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	digits := strings.TrimRight(text, "%abcdefghijklmnopqrstuvwxyz")
	unit := strings.TrimSuffix(text[len(digits):], "px")
	n, isNumber := asNumber(digits)
	if !isNumber || unit != "" && unit != "%" && perInch[unit] == 0 {
		return length{}, false
	}
	return length{n, unit}, true
}

func (l length) isPhysical() bool { return perInch[l.unit] > 0 }

// pixels converts a physical length. It rounds off what would make 63.5mm a hair over 750 pixels.
func (l length) pixels(dpi float64) float64 {
	const precision = 1e6
	return math.Round(l.number/perInch[l.unit]*dpi*precision) / precision
}

func asNumber(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, false
	}
	return n, true
}

// Number is the value of a number, or of text that spells one. Anything else is zero.
func (v *Value) Number() float64 {
	l, _ := parseLength(v.Text())
	return l.number
}

// Length is a number of pixels, or a percentage of some whole. A component's lengths have no other unit left.
func (v *Value) Length(whole float64) float64 {
	l, _ := parseLength(v.Text())
	if l.unit == "%" {
		return min(max(l.number*whole/100, -farthest), farthest)
	}
	return l.number
}

// HadUnit reports whether a length was written as a size in print, such as 2mm.
func (v *Value) HadUnit() bool { return v != nil && v.hadUnit }
