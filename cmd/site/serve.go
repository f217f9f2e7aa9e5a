package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/serve"
	"github.com/playsite/playsite/site/tools/diag"
)

const (
	defaultPort = 8080
	portsToTry  = 50
)

type serveFlags struct {
	portalFlags
	reporter
	host string
	port int
	open bool
}

func serveCommand() *cobra.Command {
	var flags serveFlags
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Preview the portal in a browser, and follow your edits",
		Long: `Preview the portal in DIR (default: content if there is one, else .).

Saving a file updates the pages that use it. Errors show over the page, which
stays as the last good build left it. The output folder is never touched.`,
		Example: `  site serve --open
  site serve my-portal --port 3000
  site serve --host 0.0.0.0    # to play on a phone`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.port < 0 || flags.port > 65535 {
				return usagef("--port must be from 0 to 65535, not %d", flags.port)
			}
			if flags.host == "" { // which would mean every network
				return usagef("--host must be an address, such as 0.0.0.0 for every network")
			}
			return flags.use(args, func(portal *pipeline.Portal) error { return flags.serve(cmd, portal) })
		},
	}
	flags.addCache(cmd)
	flags.addAll(cmd)
	cmd.Flags().StringVar(&flags.host, "host", "127.0.0.1", "the `address` to listen on; 0.0.0.0 lets other devices in")
	cmd.Flags().IntVarP(&flags.port, "port", "p", defaultPort, "the port's `number`; a busy default moves to the next, and 0 takes any")
	cmd.Flags().BoolVar(&flags.open, "open", false, "open the portal in your browser")
	return cmd
}

func (f *serveFlags) serve(cmd *cobra.Command, portal *pipeline.Portal) error {
	ports := portsToTry
	if cmd.Flags().Changed("port") {
		ports = 1
	}
	listener, err := serve.Listen(f.host, f.port, ports)
	if err != nil {
		return fmt.Errorf("%w; choose another --port or --host", err)
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	log := &serveLog{cmd: cmd, flags: f, listener: listener, stdout: cmd.OutOrStdout(), stderr: cmd.ErrOrStderr()}
	options := serve.Options{Names: []string{f.host}, Built: log.built, Notice: log.warn}
	options.Progress, log.eraseProgress = progressBar(log.stderr)
	if machine, err := os.Hostname(); err == nil {
		options.Names = append(options.Names, machine, strings.TrimSuffix(machine, ".local")+".local")
	}
	return serve.Run(ctx, portal, listener, options)
}

// serveLog tells the terminal what is new after each build, and is silent if nothing is.
type serveLog struct {
	cmd            *cobra.Command
	flags          *serveFlags
	listener       net.Listener
	stdout, stderr io.Writer
	eraseProgress  func()

	base, failure string
	problems      []diag.Problem
}

func (l *serveLog) built(update serve.Update) {
	result, took := update.Result, update.Took.Round(time.Millisecond)
	if update.First {
		l.eraseProgress()
	}
	failure := ""
	if update.Err != nil {
		failure = update.Err.Error()
	}
	news := failure != l.failure || !slices.Equal(result.Problems, l.problems)
	l.failure, l.problems = failure, result.Problems
	found := findingsOf(l.flags.dir, result)
	if news {
		_ = l.flags.report(l.cmd, found) // the server goes on either way
		if failure != "" {
			fmt.Fprintln(l.stderr, "site: error:", diag.Printable(failure))
		}
	}
	failed := failure != "" || result.Failed(false)
	switch {
	case failed && news:
		fmt.Fprintln(l.stdout, "The build failed; it runs again when you save.")
	case failed:
	case update.First:
		fmt.Fprintf(l.stdout, "Built %s in %v, with %s.\n", contents(result), took, found)
	case news || update.Edited && update.Changed > 0:
		fmt.Fprintf(l.stdout, "Updated %s in %v, with %s.\n", count(update.Changed, "file"), took, found)
	}
	if base := result.Settings.BasePath(); update.First || !failed && base != l.base {
		l.base = base
		l.announce(update.First && l.flags.open)
	}
}

func (l *serveLog) announce(open bool) {
	local, network := serve.Origins(l.listener)
	fmt.Fprintf(l.stdout, "Serving at %s%s (Ctrl-C stops)\n", local, l.base)
	for _, origin := range network {
		fmt.Fprintf(l.stdout, "On a phone on this network: %s%s\n", origin, l.base)
	}
	if open {
		go l.openBrowser(local + l.base) // some systems' openers wait for the browser to close
	}
}

func (l *serveLog) openBrowser(address string) {
	browser.Stdout, browser.Stderr = nil, nil
	if err := browser.OpenURL(address); err != nil {
		l.warn("cannot open a browser: " + err.Error())
	}
}

func (l *serveLog) warn(message string) {
	fmt.Fprintln(l.stderr, "site: warning:", diag.Printable(message))
}
