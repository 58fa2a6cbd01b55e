// Calls are served while the table is still being loaded.
package wrong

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
	go table.Load()
	return s.Serve(listener) // want `Route.*Table.routes.*Load.*\(early-reader\)`
}
