//go:build vips

package e2e

const buildTags = "vips"
