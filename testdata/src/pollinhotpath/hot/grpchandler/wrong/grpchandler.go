// A gRPC method calls an unexported getter.
package wrong

import (
	"context"
	"net"
	"time"

	"google.golang.org/grpc"
	"k8s.io/apimachinery/pkg/util/wait"
)

type atlas struct{ indexed func() bool }

func (a *atlas) region() string {
	if wait.Poll(time.Second, 10*time.Second, func() (bool, error) { return a.indexed(), nil }) != nil { // want `region.*up to 10s.*\(poll-in-getter\)`
		return "unknown"
	}
	return "north"
}

type locator struct{ atlas *atlas }

func (l *locator) Locate(_ context.Context, parcel *string) (*string, error) {
	place := *parcel + l.atlas.region()
	return &place, nil
}

type locatorServer interface {
	Locate(context.Context, *string) (*string, error)
}

func registerLocatorServer(s grpc.ServiceRegistrar, srv locatorServer) {
	s.RegisterService(&grpc.ServiceDesc{ServiceName: "Locator", HandlerType: (*locatorServer)(nil)}, srv)
}

func Serve(listener net.Listener, indexed func() bool) error {
	a := &atlas{indexed: indexed}
	s := grpc.NewServer()
	registerLocatorServer(s, &locator{atlas: a})
	return s.Serve(listener)
}
