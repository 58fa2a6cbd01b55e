// A metrics collector may list a cache that has not synced, because the next scrape corrects it.
package scrape

import (
	"context"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/labels"

	"informersync/orchard"
)

type census struct{ trees orchard.TreeLister }

func (c *census) Describe(chan<- *prometheus.Desc) {}

func (c *census) Collect(out chan<- prometheus.Metric) {
	all, _ := c.trees.List(labels.Everything())
	out <- prometheus.MustNewConstMetric(&prometheus.Desc{}, prometheus.GaugeValue, float64(len(all)))
}

func Run(ctx context.Context, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	c := &census{trees: factory.Orchard().V1().Trees().Lister()}
	factory.Start(ctx.Done())
	prometheus.MustRegister(c)
	<-ctx.Done()
}
