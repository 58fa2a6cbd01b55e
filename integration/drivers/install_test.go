package drivers

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/startuplint/startuplint/internal/checktest"
)

var goreleaser = flag.String("goreleaser", "", "the path of GoReleaser; without it TestInstall is skipped")

const (
	modulePath  = "github.com/startuplint/startuplint"
	commandPath = modulePath + "/cmd/startuplint"
	releaseTag  = "v0.9.8"
)

// copyOf returns a folder outside the checkout that holds some of its files and folders.
func copyOf(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		from, to := filepath.Join(repository, name), filepath.Join(dir, name)
		if info, err := os.Stat(from); err == nil && info.IsDir() {
			require.NoError(t, os.CopyFS(to, os.DirFS(from)))
		} else {
			checktest.Write(t, to, checktest.Read(t, from))
		}
	}
	return dir
}

func (p project) must(t *testing.T, program string, args ...string) (stdout string) {
	t.Helper()
	got := p.run(t, program, args...)
	require.Zero(t, got.status, got.stderr)
	return got.stdout
}

// taggedClone returns a repository of the present source, whose release has only this machine's archive.
func taggedClone(t *testing.T) project {
	clone := project{
		copyOf(t, "go.mod", "go.sum", "analyzers", "cmd", "internal", "docs", "recipes", "README.md", "Makefile", ".gitignore", ".goreleaser.yaml"),
		[]string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"},
	}
	file := filepath.Join(clone.dir, ".goreleaser.yaml")
	host := fmt.Sprintf("targets: [%s_%s]", runtime.GOOS, runtime.GOARCH)
	checktest.Write(t, file, regexp.MustCompile(`targets: .*`).ReplaceAllString(checktest.Read(t, file), host))
	clone.must(t, "git", "init")
	clone.must(t, "git", "add", ".")
	clone.must(t, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Release")
	clone.must(t, "git", "tag", releaseTag)
	return clone
}

// fromClone returns an environment in which the go command fetches the module from the clone, and its dependencies
// from what is downloaded already. It has no way to the network, and a module cache of its own.
func fromClone(t *testing.T, clone project) []string {
	clone.must(t, "go", "mod", "download")
	downloads := filepath.Join(strings.TrimSpace(clone.must(t, "go", "env", "GOMODCACHE")), "cache", "download")
	return append([]string{
		"GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://" + clone.dir + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath,
		"GOPRIVATE=" + modulePath, "GONOPROXY=" + modulePath, "GOPROXY=file://" + downloads, "GOSUMDB=off",
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw",
	}, clone.env...)
}

func TestInstall(t *testing.T) {
	if *goreleaser == "" {
		t.Skip("make test-install runs this")
	}
	clone := taggedClone(t)
	demo := project{dir: filepath.Join(copyOf(t, "gate", "integration/examples", "integration/go.mod", "integration/go.sum"), "integration")}
	wantWorking := func(t *testing.T, program string) {
		assert.Contains(t, demo.must(t, program, "--version"), "startuplint "+releaseTag+" ")
		got := demo.run(t, program, "./examples/broken/...")
		assert.Equal(t, 1, got.status, got.stderr)
		for _, check := range []string{"(empty-cache)", "(early-reporter)", "(poll-in-getter)"} {
			assert.Contains(t, got.stdout, check)
		}
	}

	t.Run("from the archive", func(t *testing.T) {
		clone.must(t, "make", "dist", "GORELEASER="+*goreleaser)
		archives, err := filepath.Glob(filepath.Join(clone.dir, "dist", "*.tar.gz"))
		require.NoError(t, err)
		require.Len(t, archives, 1)
		assert.Equal(t, fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(checktest.Read(t, archives[0]))), filepath.Base(archives[0])),
			checktest.Read(t, filepath.Join(clone.dir, "dist", "checksums.txt")))
		unpacked := project{dir: t.TempDir()}
		unpacked.must(t, "tar", "-xzf", archives[0])
		wantWorking(t, filepath.Join(unpacked.dir, "startuplint"))
	})

	env := fromClone(t, clone)
	t.Run("with go install", func(t *testing.T) {
		bin := t.TempDir()
		project{bin, append([]string{"GOBIN=" + bin}, env...)}.must(t, "go", "install", commandPath+"@"+releaseTag)
		wantWorking(t, filepath.Join(bin, "startuplint"))
	})

	t.Run("as a tool of a module", func(t *testing.T) {
		p := project{poolProject(t).dir, env}
		p.must(t, "go", "get", "-tool", commandPath+"@"+releaseTag)
		assert.Contains(t, p.must(t, "go", "tool", "startuplint", "--version"), releaseTag)
		got := p.run(t, "go", "tool", "startuplint", "./...")
		assert.Equal(t, 1, got.status, got.stderr)
		assert.Contains(t, got.stdout, bugPlace)
	})
}
