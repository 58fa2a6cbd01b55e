package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALargerHeapMayGrowByASmallerShare(t *testing.T) {
	for megabytes, percent := range map[uint64]int{0: 8000, 160: 200, 320: 100, 640: 50, 8000: 50} {
		assert.Equal(t, percent, percentFor(megabytes<<20), "%d MB", megabytes)
	}
}
