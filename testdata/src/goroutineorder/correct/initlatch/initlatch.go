// A plain flag at the top of a single-threaded Init only keeps it from running twice.
package initlatch

import "os"

type Glossary struct {
	initialized bool
	terms       map[string]string
}

func NewGlossary() *Glossary { return &Glossary{} }

func (g *Glossary) Init() {
	if g.initialized {
		return
	}
	g.initialized = true
	g.terms = map[string]string{"home": os.Getenv("HOME")}
}

func (g *Glossary) Define(term, meaning string) {
	if g.initialized {
		g.terms[term] = meaning
	}
}
