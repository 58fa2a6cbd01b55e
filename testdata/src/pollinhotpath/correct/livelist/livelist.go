// A getter polls a list from the API server, which can change at any time.
package livelist

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
)

type Pool struct {
	api kubernetes.Interface
}

func (p *Pool) Size(ctx context.Context) (int, error) {
	size := 0
	err := wait.PollUntilContextTimeout(ctx, time.Second, time.Minute, true, func(ctx context.Context) (bool, error) {
		nodes, err := p.api.CoreV1().Nodes().List(ctx, metav1.ListOptions{})
		if err != nil {
			return false, err
		}
		size = len(nodes.Items)
		return len(nodes.Items) > 0, nil
	})
	return size, err
}
