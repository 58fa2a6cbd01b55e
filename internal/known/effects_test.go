package known_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/known"
)

func TestAnEventIsOnlyALog(t *testing.T) {
	const clients = "k8s.io/client-go/kubernetes/typed/core/v1."
	assert.Equal(t, known.NoImpact, known.ImpactOf(clients+"EventInterface.Create", known.APICreate))
	assert.Equal(t, known.Creates, known.ImpactOf(clients+"PodInterface.Create", known.APICreate))
}
