// Three gauge functions that one helper registers before their field is set are one mistake.
package wrong

import "github.com/prometheus/client_golang/prometheus"

type spool struct{ bytes, files, limit int }

type Journal struct{ spool *spool }

func (j *Journal) instrument(registry prometheus.Registerer) {
	registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "bytes"}, func() float64 { return float64(j.spool.bytes) }))
	registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "files"}, func() float64 { return float64(j.spool.files) }))
	registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "limit"}, func() float64 { return float64(j.spool.limit) }))
}

func NewJournal(registry prometheus.Registerer, limit int) *Journal {
	j := &Journal{}
	j.instrument(registry) // want `Journal.spool.*NewJournal.*\(early-reader\)`
	j.spool = &spool{limit: limit}
	return j
}
