// A reader tests HasSynced and returns an error.
package fixed

import (
	"context"
	"errors"

	"informersync/orchard"
)

func Run(ctx context.Context, api orchard.Interface) error {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees()
	lister := trees.Lister()
	synced := trees.Informer().HasSynced
	factory.Start(ctx.Done())
	if !synced() {
		return errors.New("trees have not synced")
	}
	_, err := lister.Get("oak")
	return err
}
