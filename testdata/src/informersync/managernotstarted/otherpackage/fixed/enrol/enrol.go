// Package enrol reads through whichever client it is given.
package enrol

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func Describe(ctx context.Context, reader client.Reader) error {
	var services corev1.ServiceList
	if err := reader.List(ctx, &services); err != nil {
		return err
	}
	fmt.Println(len(services.Items))
	return nil
}
