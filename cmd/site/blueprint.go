package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/playsite/playsite/site/pipeline"
	"github.com/playsite/playsite/site/pipeline/source"
	"github.com/playsite/playsite/site/pipeline/task"
	"github.com/playsite/playsite/site/sections/blueprint"
	"github.com/playsite/playsite/site/sections/blueprint/rules"
	"github.com/playsite/playsite/site/tools/diag"
	"github.com/playsite/playsite/site/tools/filename"
	"github.com/playsite/playsite/site/tools/output"
	"github.com/playsite/playsite/site/tools/textfile"
)

func blueprintCommand() *cobra.Command {
	return group("blueprint", "Work with blueprints of items and creatures", blueprintCheckCommand())
}

func blueprintCheckCommand() *cobra.Command {
	var portal portalFlags
	var report reporter
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Check blueprints against the portal's public-assets",
		Long: `Check blueprints against the portal's public-assets. A folder stands for all the
JSON files under it, and the files need not be in the portal.`,
		Example: `  site blueprint check sword.json
  site blueprint check content/blueprints/items --format github`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := blueprintFiles(args)
			if err != nil {
				return err
			}
			return portal.use(nil, func(p *pipeline.Portal) error {
				problems, checked, err := checkBlueprints(p, portal.dir, files)
				if err != nil {
					return err
				}
				quoted := func(name string) (string, error) { return readBlueprint(name, source.MaxTextSize) }
				outcome := findings{source: quoted}.with(problems, acceptsFromHere(p))
				verdict := report.report(cmd, outcome)
				report.say(cmd, "%s: %s.", checkedSummary(checked, problems), outcome)
				return verdict
			})
		},
	}
	portal.add(cmd)
	report.addFormat(cmd)
	return cmd
}

// checkedSummary counts the unchecked files even if their warnings are accepted, so that they never pass for valid.
func checkedSummary(files int, problems []diag.Problem) string {
	unchecked := map[string]bool{}
	for _, problem := range problems {
		if blueprint.IsUnchecked(problem) {
			unchecked[problem.File] = true
		}
	}
	summary := "Checked " + count(files-len(unchecked), "blueprint")
	if len(unchecked) > 0 {
		summary += fmt.Sprintf(", and left %d unchecked", len(unchecked))
	}
	return summary
}

// checkBlueprints gives the problems of some files. If public-assets has errors, it gives those and checks no file.
func checkBlueprints(portal *pipeline.Portal, dir string, files []string) (problems []diag.Problem, checked int, err error) {
	tree := portal.Tree()
	game, failures := loadGame(tree, dir)
	if failures != nil {
		return diag.Sorted(failures), 0, nil
	}
	if len(game.Kinds) == 0 {
		folder := filepath.Join(dir, rules.Folder)
		return nil, 0, usagef("there is no public-assets.<lang>.json with templates in %s; name the portal with --portal", folder)
	}
	runner := portal.Runner(tree)
	read := func(name string) (string, error) { return readBlueprint(name, rules.MaxSize) }
	// A blueprint may name another of those given, or one of the portal's.
	var nameable []string
	for _, name := range files {
		nameable = append(nameable, filepath.ToSlash(name))
	}
	for _, name := range blueprint.Files(runner) {
		nameable = append(nameable, filepath.ToSlash(tree.Path(name)))
	}
	library := blueprint.NewLibrary(nameable, read)
	byFile := task.Map(runner, files, func(name string) []diag.Problem {
		text, err := read(name)
		if err != nil {
			return []diag.Problem{diag.From(name, err)}
		}
		return blueprint.Check(game, library, name, text)
	})
	return diag.Sorted(slices.Concat(byFile...)), len(files), nil
}

// acceptsFromHere is the portal's test for problems whose files are named from the working folder.
func acceptsFromHere(portal *pipeline.Portal) func(diag.Problem) bool {
	accepts := portal.Settings().Accepts()
	return func(problem diag.Problem) bool {
		real, _ := output.RealPath(problem.File)
		inner, _ := filepath.Rel(portal.Root, real)
		problem.File = filepath.ToSlash(inner)
		return accepts(problem)
	}
}

// loadGame gives only the errors of public-assets. Its gaps are for site check to report.
func loadGame(tree *source.Tree, dir string) (game *rules.Game, failures []diag.Problem) {
	sources, unreadable := rules.Read(tree.NewReader())
	game, problems := rules.Load(sources)
	for _, problem := range slices.Concat(unreadable, problems) {
		if problem.Severity == diag.Error {
			problem.File = filepath.Join(dir, problem.File)
			failures = append(failures, problem)
		}
	}
	return game, failures
}

// blueprintFiles replaces each folder by the blueprints in it.
func blueprintFiles(args []string) ([]string, error) {
	var files []string
	for _, arg := range args {
		info, err := os.Stat(arg)
		if err != nil || !info.IsDir() {
			files = append(files, filepath.Clean(arg)) // if it cannot be read, that is one of the problems
			continue
		}
		found, err := blueprintsUnder(arg)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, usagef("there is no blueprint in %s", arg)
		}
		files = append(files, found...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// blueprintsUnder lists a folder's JSON files, less those that define the game.
func blueprintsUnder(dir string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", dir, err)
		case entry.IsDir() && filename.IsPrivate(name):
			return fs.SkipDir
		case entry.IsDir(), filename.IsPrivate(name), rules.DefinesGame(entry.Name()):
		case filename.Ext(name) == ".json":
			files = append(files, filepath.Join(dir, name))
		}
		return nil
	})
	return files, err
}

// readBlueprint reads a file from anywhere, and gives up at a limit.
func readBlueprint(name string, limit int64) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > limit {
		return "", rules.TooLarge(name)
	}
	return textfile.Decode(name, data)
}
