package summary

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/startuplint/startuplint/internal/ir"
)

// A fact stays within these bounds by leaving out the farthest packages, whose functions then count as unseen code.
const (
	maxFactOps      = 1_000_000
	maxFactPackages = 500
)

// A fact carries a package's summaries, first, and then those of the packages that it uses. Under go vet a package's
// fact reaches only its direct importers, so each must pass on all that its functions can call.
type fact struct {
	packages []*ir.Carried
}

func (*fact) AFact() {}

func (f *fact) String() string { return fmt.Sprintf("summaries of %d packages", len(f.packages)) }

func factOf(p *ir.Program) *fact {
	packages := p.NearestFirst()
	ops := 0
	for i, pkg := range packages {
		if ops += pkg.Size; i > 0 && (ops > maxFactOps || i == maxFactPackages) {
			return &fact{packages[:i]}
		}
	}
	return &fact{packages}
}

// Own returns the fact without what it passes on, and the imports from whose facts that comes. A driver that can reach
// every package's fact need store no more.
func (f *fact) Own() (own analysis.Fact, imports []string) {
	return &fact{f.packages[:1]}, f.packages[0].Uses
}

// Include undoes Own.
func (f *fact) Include(imported []analysis.Fact) {
	carried := make([][]*ir.Carried, len(imported))
	for i, theirs := range imported {
		carried[i] = theirs.(*fact).packages
	}
	*f = *factOf(ir.NewProgram(f.packages[0], carried))
}

// Unpack decodes all the summaries now, and not when each is first needed.
func (f *fact) Unpack() {
	for _, pkg := range f.packages {
		pkg.Open()
	}
}

func carry(pkg *ir.Package) *ir.Carried {
	return &ir.Carried{
		Header: ir.Header{Origin: pkg.Origin, Uses: pkg.Uses},
		Open:   func() *ir.Package { return pkg },
		Encode: sync.OnceValues(func() ([]byte, error) { return encodePackage(pkg) }),
	}
}

type wirePackage struct {
	Header ir.Header
	Body   []byte
}

// GobEncode implements gob.GobEncoder.
func (f *fact) GobEncode() ([]byte, error) {
	wire := make([]wirePackage, len(f.packages))
	for i, pkg := range f.packages {
		body, err := pkg.Encode()
		if err != nil {
			return nil, fmt.Errorf("encoding the summaries of %s: %w", pkg.Path, err)
		}
		wire[i] = wirePackage{pkg.Header, body}
		if i > 0 {
			// Only a direct importer asks whether it uses a package.
			wire[i].Header.Imports = nil
		}
	}
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(wire)
	return out.Bytes(), err
}

// GobDecode implements gob.GobDecoder.
func (f *fact) GobDecode(data []byte) error {
	var wire []wirePackage
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&wire); err != nil {
		return fmt.Errorf("decoding summaries: %w", err)
	}
	f.packages = make([]*ir.Carried, len(wire))
	for i, w := range wire {
		f.packages[i] = &ir.Carried{
			Header: w.Header,
			Encode: func() ([]byte, error) { return w.Body, nil },
			Open: sync.OnceValue(func() *ir.Package {
				pkg, err := decodePackage(w.Body)
				if err != nil {
					// The same binary wrote these bytes, so the build cache is damaged. The analyzers report the fault.
					panic(fmt.Sprintf("decoding the summaries of %s: %v", w.Header.Path, err))
				}
				return pkg
			}),
		}
	}
	return nil
}
