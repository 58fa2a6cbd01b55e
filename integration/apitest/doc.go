// Package apitest lets a test put real client-go in front of a server whose
// timing it controls. A [Server] stands in for kube-apiserver, a [Proxy] delays
// and cuts requests to it or to a real one, and an [Endpoint] serves either
// over in-memory connections, so that all three work in a synctest bubble.
//
// It may import client-go and the API types, but no agent and no gate.
package apitest
