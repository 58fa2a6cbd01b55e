// Package analyzers lists startuplint's analyzers, for any go/analysis driver.
// It imports only the analyzers and their settings.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/analyzers/goroutineorder"
	"github.com/startuplint/startuplint/analyzers/informersync"
	"github.com/startuplint/startuplint/analyzers/pollinhotpath"
	"github.com/startuplint/startuplint/analyzers/settings"
)

// New returns a fresh instance of every analyzer. The zero Settings give the defaults.
func New(s settings.Settings) []*analysis.Analyzer {
	return []*analysis.Analyzer{informersync.New(s), goroutineorder.New(s), pollinhotpath.New(s)}
}
