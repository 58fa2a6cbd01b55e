package harm

import (
	"github.com/startuplint/startuplint/internal/caches"
	"github.com/startuplint/startuplint/internal/world"
)

// OfMiss returns the harm of a read that comes before its cache has synced.
func OfMiss(c *caches.Cache, read *world.Path) Harm {
	return Harm{Level: Lasts, Does: "take an empty cache for the truth", At: read.Step}
}
