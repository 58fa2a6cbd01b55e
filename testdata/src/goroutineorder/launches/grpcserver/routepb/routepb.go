// Package routepb has the shape of a generated gRPC service.
package routepb

import (
	"context"

	"google.golang.org/grpc"
)

type Request struct{}

type Reply struct{ Target string }

type RouterServer interface {
	Route(context.Context, *Request) (*Reply, error)
}

func RegisterRouterServer(s grpc.ServiceRegistrar, srv RouterServer) {
	s.RegisterService(&grpc.ServiceDesc{ServiceName: "Router", HandlerType: (*RouterServer)(nil)}, srv)
}
