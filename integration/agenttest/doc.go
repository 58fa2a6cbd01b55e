// Package agenttest runs the example agents on real client-go. Each test forces
// the order of events that one start-up bug needs, sees the broken agent fail,
// and sees the fixed agent get through the same. The package has only tests.
//
// The server is in the process, and the clock is simulated. With the flag
// -cluster the same tests run on a real kube-apiserver and etcd instead.
package agenttest
