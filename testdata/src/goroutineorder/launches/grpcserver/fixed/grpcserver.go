// A service runs only once the server does, so loading after the registration is in time.
package fixed

import (
	"context"
	"net"

	"google.golang.org/grpc"

	"goroutineorder/launches/grpcserver/routepb"
	"goroutineorder/routing"
)

type router struct{ table *routing.Table }

func (r *router) Route(context.Context, *routepb.Request) (*routepb.Reply, error) {
	return &routepb.Reply{Target: r.table.Fallback()}, nil
}

func Serve(listener net.Listener) error {
	table := routing.NewTable()
	s := grpc.NewServer()
	routepb.RegisterRouterServer(s, &router{table: table})
	table.Load()
	return s.Serve(listener)
}
