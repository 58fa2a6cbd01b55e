// Package config finds and reads the settings file, in the same way for every driver.
// Of this module it imports settings, check for the names of checks, baseline and spelling.
package config

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/baseline"
)

const baseName = ".startuplint"

// For returns the settings of the package in dir: those of the nearest file at or above its module, or the defaults.
func For(dir string) (settings.Settings, error) {
	file, err := find(dir)
	if err != nil || file == "" {
		return settings.Settings{}, err
	}
	return Read(file)
}

// ModuleRoot returns the nearest folder at or above dir that has a go.mod, or dir if there is none.
func ModuleRoot(dir string) string {
	for _, folder := range upwards(dir) {
		if exists(filepath.Join(folder, "go.mod")) {
			return folder
		}
	}
	return dir
}

func find(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for _, folder := range upwards(ModuleRoot(dir)) {
		long, short := filepath.Join(folder, baseName+".yaml"), filepath.Join(folder, baseName+".yml")
		switch {
		case exists(long) && exists(short):
			return "", fmt.Errorf("both %s and %s exist; remove one", long, short)
		case exists(long):
			return long, nil
		case exists(short):
			return short, nil
		}
	}
	return "", nil
}

func upwards(dir string) []string {
	folders := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		folders = append(folders, parent)
	}
	return folders
}

// exists counts a dangling link too, so that reading it fails and does not pass for the defaults.
func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// Fingerprint returns a digest of the settings and baselines that a run from dir can meet: those of its module or of
// each module in its workspace. Drivers that cache results know nothing of these files, so this must enter their keys.
func Fingerprint(ctx context.Context, dir string) (string, error) {
	list := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}")
	list.Dir = dir
	modules, _ := list.Output() // Outside a module there are none, and the driver reports a broken go.mod itself.
	digest := sha256.New()
	for folder := range strings.Lines(dir + "\n" + string(modules)) {
		folder, err := filepath.Abs(strings.TrimRight(folder, "\r\n"))
		if err != nil {
			return "", err
		}
		s, err := For(folder)
		if err != nil {
			return "", err
		}
		if err := json.NewEncoder(digest).Encode(s); err != nil {
			return "", err
		}
		if s.Baseline != "" {
			accepted, err := baseline.Read(s.BaselineFile())
			if err != nil {
				return "", err
			}
			digest.Write(baseline.Format(accepted))
		}
		if len(s.Exclude) > 0 {
			// Patterns depend on how far above the module the file lies, but not on where the checkout is.
			fmt.Fprintln(digest, strings.TrimPrefix(ModuleRoot(folder), s.Root))
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil)[:16]), nil
}
