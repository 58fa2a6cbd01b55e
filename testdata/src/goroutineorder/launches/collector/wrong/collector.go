// A collector can be scraped as soon as it is registered.
package wrong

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
	prometheus.MustRegister(&collector{desc: desc, table: table}) // want `Table.routes.*Load.*\(early-reader\)`
	table.Load()
}
