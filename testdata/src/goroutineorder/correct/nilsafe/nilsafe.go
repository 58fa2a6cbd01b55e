// Closing a nil file is no crash, and a key that an empty table lacks is an answer.
package nilsafe

import (
	"log"
	"os"
	"sync"
)

type Journal struct {
	mu   sync.Mutex
	file *os.File
}

func (j *Journal) open() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.file, _ = os.Open("journal")
}

func (j *Journal) stop() {
	j.mu.Lock()
	defer j.mu.Unlock()
	log.Print(j.file.Close())
}

func Run(done func()) {
	j := &Journal{}
	go j.open()
	done()
	j.stop()
}

type Counter struct {
	mu   sync.Mutex
	seen map[string]bool
}

func (c *Counter) count(name string, note func(string)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.seen[name]; ok {
		note(name)
	}
}

func Count(note func(string), load func() map[string]bool) {
	c := &Counter{seen: map[string]bool{}}
	go c.count("web", note)
	seen := load()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen = seen
}
