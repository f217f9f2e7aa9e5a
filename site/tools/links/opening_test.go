package links

import (
	"strings"
	"testing"
)

func TestAScriptGoesAfterWhatMustStayAtTheTop(t *testing.T) {
	for _, marked := range []string{
		"|<canvas></canvas><script></script>",
		"\ufeff<!DOCTYPE html>|\n<header>",
		`<?xml version="1.0"?><!-- a > b --> <!doctype html><HTML onclick="a=>b"><head>|<title>A</title><script></script>`,
		`<!doctype html><title>A</title><link href="a.css"><meta charset=iso-8859-1>|<script></script>`,
		`<head><meta http-equiv="Content-Type" content="text/html; CHARSET=utf-8" />|</head>`,
		`<head>|<script></script><meta charset="utf-8">`,
		`<head>|<meta http-equiv="Content-Security-Policy" content="script-src 'self'"><meta charset="utf-8">`,
	} {
		want := strings.Index(marked, "|")
		if got, found := Opening([]byte(strings.Replace(marked, "|", "", 1))); got != want || !found {
			t.Errorf("%q: got %d, want %d", marked, got, want)
		}
	}
	for _, page := range []string{"\xff\xfe<\x00p\x00>\x00", "<svg onload=\"fetch('#')\">\x8b\x00\x1f"} {
		if _, found := Opening([]byte(page)); found {
			t.Errorf("%q would be changed", page)
		}
	}
}
