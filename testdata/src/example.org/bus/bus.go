// Package bus stands for a library that no table describes.
package bus

import "net/http"

type Options struct{ OnMessage func() }

type Client struct{}

func Connect(Options) (*Client, error) { return nil, nil }
func Prepare(Options) *Client          { return nil }

func (*Client) Subscribe(topic string, receive func()) {}

type Scheduler struct{}

func StartAll()                {}
func NewJob(func()) *Scheduler { return nil }
func NewScheduler() *Scheduler { return nil }

func (*Scheduler) AddFunc(when string, job func()) {}
func (*Scheduler) Start()                          {}

type Context struct{}

type Router struct{}

func NewRouter() *Router { return nil }

func (*Router) Group(prefix string) *Router                  { return nil }
func (*Router) GET(path string, handler func(*Context))      {}
func (*Router) Run(address string) error                     { return nil }
func (*Router) ServeHTTP(http.ResponseWriter, *http.Request) {}
