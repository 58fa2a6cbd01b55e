// The read is reached through a slice of closures from another package and a bound method.
package wrong

import (
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"goroutineorder/earlyreporter/closures/sections"
)

type Board interface{ Pin(*sections.Bulletin) }

type pulse struct {
	mu    sync.RWMutex
	heard time.Time
}

func (p *pulse) mark(at time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.heard = at
}

func (p *pulse) diagnose() error {
	p.mu.RLock()
	defer p.mu.RUnlock()
	if !p.heard.Add(time.Minute).After(time.Now()) {
		return errors.New("the pump is down")
	}
	return nil
}

type Station struct {
	board    Board
	ping     func() error
	pulse    *pulse
	sections []sections.Section
}

func NewStation(board Board, ping func() error) *Station {
	s := &Station{board: board, ping: ping, pulse: &pulse{}}
	s.sections = append(s.sections, sections.Author("station"), sections.Problem(s.pulse.diagnose))
	return s
}

func (s *Station) Run(stop <-chan struct{}) {
	go wait.Until(s.post, time.Minute, stop) // want `post.*pulse.heard.*listen.*\(early-reporter\)`
	go wait.Until(s.listen, time.Second, stop)
}

func (s *Station) listen() {
	if s.ping() != nil {
		return
	}
	s.pulse.mark(time.Now())
}

func (s *Station) post() {
	bulletin := &sections.Bulletin{}
	for _, fill := range s.sections {
		fill(bulletin)
	}
	s.board.Pin(bulletin)
}
