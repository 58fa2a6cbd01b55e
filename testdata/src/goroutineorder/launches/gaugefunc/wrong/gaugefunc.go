// A constructor registers a gauge function before it assigns the field that the function uses.
package wrong

import (
	"os"

	"github.com/prometheus/client_golang/prometheus"
)

type spool struct{ bytes int }

func (s *spool) size() int { return s.bytes }

func openSpool(name string) (*spool, error) {
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return &spool{bytes: len(content)}, nil
}

type Journal struct{ spool *spool }

func (j *Journal) instrument(registry prometheus.Registerer) {
	size := prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: "spool_bytes"}, func() float64 { return float64(j.spool.size()) })
	registry.MustRegister(size)
}

func NewJournal(registry prometheus.Registerer, name string) (*Journal, error) {
	j := &Journal{}
	j.instrument(registry) // want `Journal.spool.*NewJournal.*\(early-reader\)`
	var err error
	if j.spool, err = openSpool(name); err != nil {
		return nil, err
	}
	return j, nil
}
