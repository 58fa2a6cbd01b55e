// Package locale has a language from the start, which can be changed later.
package locale

import "sync"

type language struct{ code string }

var (
	mu      sync.Mutex
	current *language
)

func init() { current = &language{code: "en"} }

func Set(code string) {
	mu.Lock()
	defer mu.Unlock()
	current = &language{code: code}
}

func Code() string {
	mu.Lock()
	defer mu.Unlock()
	return current.code
}
