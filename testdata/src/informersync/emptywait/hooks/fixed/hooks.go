// A closed channel orders the two post-start hooks.
package fixed

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"
	apiserver "k8s.io/apiserver/pkg/server"

	"informersync/orchard"
)

func Install(server *apiserver.GenericAPIServer, api orchard.Interface) {
	factory := orchard.NewSharedInformerFactory(api, 0)
	trees := factory.Orchard().V1().Trees().Lister()
	started := make(chan struct{})
	server.AddPostStartHookOrDie("informers", func(ctx apiserver.PostStartHookContext) error {
		factory.Start(ctx.Done())
		close(started)
		return nil
	})
	server.AddPostStartHookOrDie("index", func(ctx apiserver.PostStartHookContext) error {
		<-started
		factory.WaitForCacheSync(ctx.Done())
		fmt.Println(trees.List(labels.Everything()))
		return nil
	})
}
