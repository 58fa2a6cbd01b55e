// An empty list that nothing has filled yet is sent in an HTTP request.
package wrong

import (
	"log"
	"net/http"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

type Inventory struct {
	url     string
	scan    func() []string
	mu      sync.Mutex
	devices []string
}

func Start(url string, scan func() []string) {
	inventory := &Inventory{url: url, scan: scan}
	go wait.Forever(inventory.refresh, time.Minute)
	go wait.Forever(inventory.upload, time.Minute) // want `upload.*Inventory.devices.*refresh.*\(early-reporter\)`
}

func (i *Inventory) refresh() {
	devices := i.scan()
	i.mu.Lock()
	defer i.mu.Unlock()
	i.devices = devices
}

func (i *Inventory) upload() {
	i.mu.Lock()
	body := strings.Join(i.devices, ",")
	i.mu.Unlock()
	response, err := http.Post(i.url, "text/plain", strings.NewReader(body))
	if err != nil {
		log.Print(err)
		return
	}
	response.Body.Close()
}
