// Package drivers tests the built command as people run it: by itself, under go vet, inside golangci-lint and from the
// CI recipes. It is a module of its own so that golangci-lint's many requirements touch no other.
package drivers
