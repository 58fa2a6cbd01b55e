module github.com/startuplint/startuplint/gate

go 1.24
