package known_test

import (
	"go/token"
	"go/types"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/startuplint/startuplint/internal/known"
)

func TestAnEventIsOnlyALog(t *testing.T) {
	const clients = "k8s.io/client-go/kubernetes/typed/core/v1."
	assert.Equal(t, known.NoImpact, known.ImpactOf(clients+"EventInterface.Create", known.APICreate))
	assert.Equal(t, known.Creates, known.ImpactOf(clients+"PodInterface.Create", known.APICreate))
}

func TestAProgramThatSharesADomainWithTracingIsNoMereData(t *testing.T) {
	for path, isData := range map[string]bool{"go.opentelemetry.io/otel/trace": true, "go.opentelemetry.io/collector/service": false} {
		name := types.NewTypeName(token.NoPos, types.NewPackage(path, "p"), "T", nil)
		assert.Equal(t, isData, known.IsData(types.NewNamed(name, types.NewStruct(nil, nil), nil)), path)
	}
}
