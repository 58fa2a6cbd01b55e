package load

import (
	"errors"
	"go/token"
	"go/types"
	"sync"
	"weak"

	"github.com/startuplint/startuplint/internal/exportdata"
)

var errNoTypes = errors.New("it does not load")

// exports is what a finished package offers its importers. They always get it through export data, cached or not: that
// makes both kinds of run the same, and drops the scopes of function bodies, which a checked package holds on to.
type exports struct {
	// data is nil if the package has no declarations to offer.
	data func() ([]byte, error)
	// digests is set only with a cache.
	digests digests

	mu sync.Mutex
	// Any type of a decoded package keeps the package alive. So once the weak pointer is nil, a second decoding cannot
	// meet the first.
	decoded weak.Pointer[types.Package]
	// held keeps it decoded until released is set, which is when no direct importer is left.
	held     *types.Package
	released bool
}

// types returns the declarations of a finished package.
func (p *Package) types(fset *token.FileSet) (*types.Package, error) {
	if p.Path == "unsafe" {
		return types.Unsafe, nil
	}
	e := &p.exports
	if e.data == nil {
		return nil, errNoTypes
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if pkg := e.decoded.Value(); pkg != nil {
		return pkg, nil
	}
	data, err := e.data()
	if err != nil {
		return nil, err
	}
	pkg, err := exportdata.Decode(fset, p.Path, data, func(path string) (*types.Package, error) {
		if referred := p.project.packages[path]; referred != nil {
			return referred.types(fset)
		}
		return nil, errNoTypes
	})
	if err != nil {
		return nil, err
	}
	if e.decoded = weak.Make(pkg); !e.released {
		e.held = pkg
	}
	return pkg, nil
}

func (e *exports) release() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.held, e.released = nil, true
}
