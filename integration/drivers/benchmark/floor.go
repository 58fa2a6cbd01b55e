//go:build unix

package main

import (
	"errors"

	"golang.org/x/tools/go/packages"
)

// typeCheckAll loads and type-checks the packages and all their imports from source, with every function body. That is
// what a whole-program analyzer pays before it analyzes anything.
func typeCheckAll(patterns []string) error {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, patterns...)
	if err != nil {
		return err
	}
	if packages.PrintErrors(loaded) > 0 {
		return errors.New("some packages do not type-check")
	}
	return nil
}
