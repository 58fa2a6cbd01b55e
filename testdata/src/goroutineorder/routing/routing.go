// Package routing holds a pointer that is nil until it is loaded. It launches nothing, so it is silent.
package routing

import (
	"os"
	"sync"
)

type routes struct{ fallback string }

type Table struct {
	mu     sync.Mutex
	routes *routes
}

func NewTable() *Table { return &Table{} }

func (t *Table) Load() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.routes = &routes{fallback: os.Getenv("FALLBACK")}
}

func (t *Table) Fallback() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.routes.fallback
}
