package vfs

import (
	"path"
	"strings"
)

// Route gives the files that hold a name, and what it is called there.
type Route func(name string) (holder FS, inner string)

// Overlay looks for each name where a route says. Paths are still resolved by the files underneath.
func Overlay(under FS, route Route) FS { return overlay{under, route} }

type overlay struct {
	FS
	route Route
}

func (o overlay) Kind(name string) Kind {
	holder, inner := o.route(name)
	return holder.Kind(inner)
}

func (o overlay) List(dir string) ([]Entry, error) {
	holder, inner := o.route(dir)
	return holder.List(inner)
}

func (o overlay) Find(dir, base string) string {
	holder, inner := o.route(dir)
	return holder.Find(inner, base)
}

func (o overlay) Open(name string) (Content, error) {
	holder, inner := o.route(name)
	return holder.Open(inner)
}

// Mount gives the names that start with a prefix to other files.
func Mount(under FS, prefix string, mounted FS) FS {
	return Overlay(under, func(name string) (FS, string) {
		if inner, ok := strings.CutPrefix(name, prefix); ok {
			return mounted, path.Clean(inner)
		}
		return under, name
	})
}

// Unsaved puts some bytes in place of a file, which need not exist. Its folder is listed as it was.
func Unsaved(under FS, name string, data []byte) FS { return unsaved{under, name, Bytes(data)} }

type unsaved struct {
	FS
	name    string
	content Content
}

func (u unsaved) Kind(name string) Kind {
	if name == u.name {
		return File
	}
	return u.FS.Kind(name)
}

func (u unsaved) Open(name string) (Content, error) {
	if name == u.name {
		return u.content, nil
	}
	return u.FS.Open(name)
}
