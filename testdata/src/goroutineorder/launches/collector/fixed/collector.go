// The table is loaded before the registration.
package fixed

import (
	"github.com/prometheus/client_golang/prometheus"

	"goroutineorder/routing"
)

type collector struct {
	desc  *prometheus.Desc
	table *routing.Table
}

func (c *collector) Describe(descs chan<- *prometheus.Desc) { descs <- c.desc }

func (c *collector) Collect(metrics chan<- prometheus.Metric) {
	metrics <- prometheus.MustNewConstMetric(c.desc, prometheus.GaugeValue, 1, c.table.Fallback())
}

func Export(desc *prometheus.Desc) {
	table := routing.NewTable()
	table.Load()
	prometheus.MustRegister(&collector{desc: desc, table: table})
}
