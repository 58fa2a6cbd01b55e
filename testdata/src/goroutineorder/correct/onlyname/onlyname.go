// An object is filled with the unset status, but only its name goes to the API server.
package onlyname

import (
	"context"
	"log"
	"os"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

type pump struct {
	mu     sync.Mutex
	status string
}

func (p *pump) inspect() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = os.Getenv("PUMP")
}

func (p *pump) describe(card *corev1.ConfigMap) {
	p.mu.Lock()
	defer p.mu.Unlock()
	card.Data = map[string]string{"status": p.status}
}

func Run(ctx context.Context, api kubernetes.Interface) {
	p := &pump{}
	go wait.Until(p.inspect, time.Second, ctx.Done())
	go wait.Until(func() {
		card := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "bilge"}}
		p.describe(card)
		log.Print(api.CoreV1().ConfigMaps("repairs").Delete(ctx, card.Name, metav1.DeleteOptions{}))
	}, time.Second, ctx.Done())
}
