// Package harm shows, on real client-go where one is needed, what goes wrong in
// programs of the shapes that startuplint reports in public projects. Each test
// forces one order of events on a small program, once as reported and once with
// the remedy that the finding recommends. The programs copy the shape only: the
// projects themselves are not run.
//
// The package has only tests, which may import client-go and package apitest.
package harm
