package check

import (
	"go/ast"
	"go/types"
	"slices"
)

// mayBeNeeded reports whether a directive that silences nothing in its own package must not be called stale.
//
// An importer sees more of the program, and may report a use on the directive's line. Under go vet no package hears
// from its importers, so each driver calls a directive stale only where the package itself can tell.
func (s *sifter) mayBeNeeded(d silencer) bool {
	undecided := s.judgedLines()
	for _, l := range d.lines() {
		if unknown, judged := undecided[l]; judged {
			return unknown
		}
	}
	return s.pass.Pkg.Name() != "main" && slices.ContainsFunc(d.lines(), s.usesWhatImportersSupply)
}

// judgedLines has the lines that play a part in a verdict, and tells for each whether one of those is unknown.
func (s *sifter) judgedLines() map[line]bool {
	undecided := map[line]bool{}
	mark := func(e Event, v Verdict) {
		undecided[e.line()] = undecided[e.line()] || v == Unknown
		for _, hop := range e.Route {
			undecided[hop.line()] = undecided[hop.line()] || v == Unknown
		}
	}
	for _, thing := range s.things() {
		for _, event := range slices.Concat([]Event{thing.Event}, thing.Starts, thing.Waits) {
			mark(event, thing.Verdict)
		}
		for _, use := range thing.Uses {
			mark(use.Event, use.Verdict)
		}
	}
	return undecided
}

// usesWhatImportersSupply reports whether a line could be a use, of the analyzer's kind, of something made elsewhere.
func (s *sifter) usesWhatImportersSupply(l line) bool {
	file := s.files[l.file]
	for node := range ast.Preorder(file.syntax) {
		name, ok := node.(*ast.Ident)
		if ok && file.position(name.Pos()).line() == l && isSupplied(s.pass.TypesInfo.Uses[name], s.analyzer) {
			return true
		}
	}
	return false
}

func isSupplied(object types.Object, analyzer string) bool {
	switch object := object.(type) {
	case *types.Func:
		// Listers, stores and clients are interfaces.
		receiver := object.Signature().Recv()
		return analyzer == informerSync && receiver != nil && types.IsInterface(receiver.Type())
	case *types.Var:
		shared := object.IsField() || object.Kind() == types.PackageVar
		return analyzer == goroutineOrder && shared
	}
	return false
}
