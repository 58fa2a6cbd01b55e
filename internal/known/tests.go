package known

import (
	"path/filepath"
	"slices"
	"strings"
)

// IsTestHandle reports whether the type, spelled "path.Name", is what a test or a benchmark is given.
func IsTestHandle(name string) bool {
	return name == "testing.T" || name == "testing.TB" || name == "testing.B"
}

var testFolders = setOf("test tests e2e testing testutil testutils")

// IsTestSupport reports whether a package lies in one of the folders in which a module keeps its tests' helpers.
func IsTestSupport(path, module string) bool {
	return slices.ContainsFunc(strings.Split(strings.TrimPrefix(path, module), "/"), func(folder string) bool { return testFolders[folder] })
}

var mockWords = setOf("mock mocks fake fakes test testing testutil testutils")

// IsMockFile reports whether a file is named as one that holds stand-ins or helpers for tests.
func IsMockFile(path string) bool { return mentions(filepath.Base(path), mockWords) }
