module github.com/startuplint/startuplint

go 1.26.0

require (
	github.com/stretchr/testify v1.12.1 // indirect
	golang.org/x/tools v0.53.0 // indirect
)
