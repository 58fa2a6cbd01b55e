module github.com/startuplint/startuplint/gate/kubegate

go 1.24.0

require (
	github.com/startuplint/startuplint/gate v0.0.0
	go.uber.org/goleak v1.3.0
	k8s.io/apimachinery v0.33.0
	k8s.io/client-go v0.33.0
	pgregory.net/rapid v1.2.0
)

replace github.com/startuplint/startuplint/gate => ../
