// The reader returns an error until the informer that it has just started has synced.
package fixed

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"informersync/unsyncedread/justjoined/fixed/pool"
)

var trees = schema.GroupVersionResource{Group: "orchard.example", Version: "v1", Resource: "trees"}

type Exporter struct{ clusters pool.Pool }

func (e *Exporter) Export(ctx context.Context, name string, api dynamic.Interface) ([]runtime.Object, error) {
	cluster := e.clusters.Get(name)
	if cluster == nil {
		cluster = e.clusters.Add(name, api)
		cluster.Watch(trees)
		cluster.Start(ctx)
	}
	if !cluster.IsSynced(trees) {
		return nil, errors.New("trees have not synced")
	}
	return cluster.Lister(trees).List(labels.Everything())
}
