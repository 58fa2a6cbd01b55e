// Package libraryfacts shows, on real client-go and controller-runtime, the
// behaviour on which startuplint's checks rest. If a test here fails after an
// upgrade, the check that it names may have become wrong. The package has only
// tests, which may import those libraries and package apitest.
package libraryfacts
