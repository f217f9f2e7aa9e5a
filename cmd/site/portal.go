package main

import (
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
)

// portalFlags names a portal and its cache on the command line.
type portalFlags struct{ dir, cache string }

// addCache is for commands that take the portal as their argument.
func (f *portalFlags) addCache(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.cache, "cache", "", "`folder` for the cache (default: in the user's cache folder)")
}

// add is for commands whose arguments are something else.
func (f *portalFlags) add(cmd *cobra.Command) {
	f.addPortal(cmd)
	f.addCache(cmd)
}

func (f *portalFlags) addPortal(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.dir, "portal", "", "the portal `folder` (default: content if there is one, else .)")
}

// resolve settles the portal folder: the argument if any, else the flag, else the default.
func (f *portalFlags) resolve(args ...string) string {
	if len(args) > 0 {
		f.dir = args[0]
	}
	if f.dir == "" {
		f.dir = "."
		if info, err := os.Stat("content"); err == nil && info.IsDir() {
			f.dir = "content"
		}
	}
	return f.dir
}

// use opens the portal for the length of a function, and then saves its cache.
func (f *portalFlags) use(args []string, work func(*pipeline.Portal) error) error {
	portal, err := pipeline.Open(f.resolve(args...), f.cache, sections)
	if err != nil {
		return usageError{err}
	}
	err = work(portal)
	if closeErr := portal.Close(); err == nil {
		err = closeErr
	}
	return err
}

func checkBaseURL(address string) error {
	parsed, err := url.Parse(address)
	isWeb := err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != ""
	if address != "" && (!isWeb || strings.ContainsAny(address, "?# ")) {
		return usagef("--base-url must be an address such as https://example.org/arcade/, not '%s'", address)
	}
	return nil
}
