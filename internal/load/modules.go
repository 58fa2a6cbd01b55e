package load

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// modulesBelow returns the folders of the modules with Go files that lie under patterns such as ./..., in order.
func (c Config) modulesBelow() (dirs []string) {
	for _, pattern := range c.Patterns {
		if root, ok := treeOf(pattern); ok {
			findModules(inFolder(c.Dir, root), "", func(dir string) { dirs = append(dirs, dir) })
		}
	}
	slices.Sort(dirs)
	return slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool {
		return c.Excludes != nil && c.Excludes(filepath.Join(dir, "go.mod"))
	})
}

// treeOf returns the folder of a pattern that stands for all that is under one.
func treeOf(pattern string) (root string, ok bool) {
	root, ok = strings.CutSuffix(filepath.ToSlash(pattern), "/...")
	isFolder := build.IsLocalImport(root) || filepath.IsAbs(root)
	return filepath.Clean(root), ok && isFolder
}

// findModules reports the module of each folder that has Go files. It passes over the folders that the go command does.
func findModules(dir, module string, found func(dir string)) {
	entries, _ := os.ReadDir(dir) // The go command reports a folder that cannot be read.
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "go.mod" }) {
		module = dir
	}
	if module != "" && slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" }) {
		found(module)
	}
	for _, entry := range entries {
		if entry.IsDir() && !holdsNoOwnCode(entry.Name()) {
			findModules(filepath.Join(dir, entry.Name()), module, found)
		}
	}
}

func holdsNoOwnCode(folder string) bool {
	return strings.ContainsAny(folder[:1], "._") || slices.Contains([]string{"testdata", "vendor", "node_modules"}, folder)
}

// names reports whether a package of the module in dir is named.
func (g *Graph) names(dir string) bool {
	return slices.ContainsFunc(g.Packages, func(p *Package) bool { return p.Named && p.Module.Dir == dir })
}

// addLeftOut lists each module that was left out, by itself. It returns what remains of the error of the top listing.
func (g *Graph) addLeftOut(ctx context.Context, top *project, topErr error) error {
	if topErr != nil && !errors.Is(topErr, errNoModule) {
		return topErr
	}
	// A tree may have all its packages in other modules. The go command then warns, or lists the pattern as broken.
	g.Unmatched = slices.DeleteFunc(g.Unmatched, func(err error) bool {
		return slices.ContainsFunc(g.config.Patterns, func(pattern string) bool {
			return g.hasLeftOutUnder(pattern) && strings.HasPrefix(err.Error(), strconv.Quote(pattern))
		})
	})
	g.Packages = slices.DeleteFunc(g.Packages, func(p *Package) bool { return g.hasLeftOutUnder(p.Path) })
	for _, dir := range g.LeftOut {
		proj := &project{dir: dir, tags: top.tags, patterns: []string{"./..."}}
		proj.leaveForeignWorkspace(ctx)
		unmatched := g.Unmatched
		if err := g.add(ctx, proj); err != nil {
			unmatched = append(unmatched, fmt.Errorf("the module in %s was not analyzed:\n%w", dir, err))
		}
		// Build constraints may leave a module without packages, as they do one that only pins tools.
		g.Unmatched = unmatched
	}
	g.LeftOut = nil
	return nil
}

func (g *Graph) hasLeftOutUnder(pattern string) bool {
	root, ok := treeOf(pattern)
	return ok && slices.ContainsFunc(g.LeftOut, func(dir string) bool {
		relative, err := filepath.Rel(inFolder(g.config.Dir, root), dir)
		return err == nil && filepath.IsLocal(relative)
	})
}

// leaveForeignWorkspace lets a module be listed that lies under a go.work file which does not use it.
func (proj *project) leaveForeignWorkspace(ctx context.Context) {
	members, _, err := proj.runGo(ctx, nil, "list", "-m", "-f={{.Dir}}")
	if err == nil && !slices.Contains(strings.Split(string(members), "\n"), proj.dir) {
		proj.setenv = []string{"GOWORK=off"}
	}
}
