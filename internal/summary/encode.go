package summary

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"io"

	"github.com/startuplint/startuplint/internal/ir"
)

// gob numbers types in the order in which a process first meets them. Meeting ours now keeps facts byte for byte the same.
func init() {
	encoder := gob.NewEncoder(io.Discard)
	if err := errors.Join(encoder.Encode(new(ir.Package)), encoder.Encode([]wirePackage{})); err != nil {
		panic(err)
	}
}

// encodePackage compresses because the same long names recur in most operations, and every importer copies the result.
func encodePackage(pkg *ir.Package) ([]byte, error) {
	var out bytes.Buffer
	compressor, err := flate.NewWriter(&out, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	err = errors.Join(gob.NewEncoder(compressor).Encode(pkg), compressor.Close())
	return out.Bytes(), err
}

func decodePackage(data []byte) (*ir.Package, error) {
	pkg := new(ir.Package)
	return pkg, gob.NewDecoder(flate.NewReader(bytes.NewReader(data))).Decode(pkg)
}
