// A cluster's informer is started on first sight, and its lister is read at once.
package broken

import (
	"context"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"informersync/unsyncedread/justjoined/broken/pool"
)

var trees = schema.GroupVersionResource{Group: "orchard.example", Version: "v1", Resource: "trees"}

type Exporter struct{ clusters pool.Pool }

func (e *Exporter) Export(ctx context.Context, name string, api dynamic.Interface) ([]runtime.Object, error) {
	cluster := e.clusters.Get(name)
	if cluster == nil {
		cluster = e.clusters.Add(name, api)
		cluster.Watch(trees)
		cluster.Start(ctx) // want `Export.*\(unsynced-read\)`
	}
	return cluster.Lister(trees).List(labels.Everything())
}
