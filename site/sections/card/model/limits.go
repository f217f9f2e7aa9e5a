package model

// The limits, each far above what a real card needs.
const (
	MaxSide         = 8000      // pixels of a card's width or height
	MaxQuantity     = 1000      // copies of one card
	MaxFaces        = 64        // of one card
	MaxRepeat       = 1000      // copies of one component
	MaxChain        = 32        // parents above a card
	MaxDepth        = 32        // components within components, and snippets within snippets
	MaxComponents   = 5000      // components of a card, once plugins and snippets are expanded
	MaxText         = 20_000    // bytes of text on a card, once snippets are expanded
	MaxPathData     = 2 << 20   // bytes of path data on a card, over all its symbols
	MaxDrawingSteps = 2_000_000 // of the pen, over all the SVG files on a card
	MaxMembers      = 5000      // of one object or list in a file
	MaxRows         = 20_000    // rows of a sheet
	MaxColumns      = 500       // of a sheet
	MaxFileSize     = 8 << 20

	maxExpanded = 1 << 20 // bytes of one value, once its fields are filled in
	farthest    = 100_000 // how far from zero a number can be, unless it has a range of its own
)
