package replay

import (
	"slices"
	"strings"

	"github.com/startuplint/startuplint/internal/ir"
	"github.com/startuplint/startuplint/internal/known"
	"github.com/startuplint/startuplint/internal/world"
)

// clientSettings tell which reads of a controller-runtime client go to its cache.
type clientSettings struct {
	// skipped lists the types that go to the API server.
	skipped      []string
	unstructured bool
	// unclear marks options that may send any read there.
	unclear bool
}

// applyOptions adds to a constructor's arguments the options that its functions set.
func (a *activation) applyOptions(args []objectSet) []objectSet {
	options := objectSet{a.newObject(object{foreign: true})}
	a.callValues(functionsIn(args), []objectSet{options}, world.Step{Via: world.Callback})
	return append(slices.Clip(args), options)
}

// configureClient reads the options of a manager or a client.
func (a *activation) configureClient(client *object, options []objectSet) {
	settings := &clientSettings{}
	a.managerOf(client.factory).clients[client] = settings
	a.reach(union(options), func(o *object) bool {
		switch known.ClientOptionOf(o.Name) {
		case known.CachesUnstructured:
			settings.unstructured = o.Initial == ir.NonZero
		case known.SkipsKinds, known.ReplacesClient:
			a.reach(o.contents, func(kind *object) bool {
				settings.unclear = settings.unclear || kind.kind == function || kind.Given
				settings.skipped = append(settings.skipped, kind.typeName)
				return true
			})
		}
		if o.Name == known.WebhookServerField && len(o.contents) == 1 {
			a.adoptHooks(client.factory, o.contents[0])
		}
		if o.Name == known.ElectionField && o.Initial != ir.IsZero {
			client.factory.Elects = true
		}
		isCopied := o.parent == nil && o.Class == ir.Struct && o.copyOf != nil
		settings.unclear = settings.unclear || isCopied
		return !o.isPrivate() && !o.Given
	})
}

// newClient returns a cached client if the options name a cache.
func (a *activation) newClient(c call) ([]objectSet, bool) {
	var clients objectSet
	a.reach(union(c.args), func(o *object) bool {
		if known.ClientOptionOf(o.Name) != known.ReadsFrom {
			return !o.isPrivate() && !o.Given
		}
		for _, cache := range viewsIn([]objectSet{o.contents}) {
			if cache.factory != nil {
				client := a.newObject(object{kind: view, shape: known.CachedClient, factory: cache.factory})
				a.configureClient(client, c.args)
				clients = append(clients, client)
			}
		}
		return false
	})
	return []objectSet{clients, nil}, clients != nil
}

// upsert plays CreateOrUpdate and its kin.
func (a *activation) upsert(c call) {
	if len(c.args) > 2 {
		for _, client := range viewsIn(c.args[1:2]) {
			a.readThrough(client, c.args[1], c.args[2:])
		}
	}
	a.callValues(functionsIn(c.args), nil, world.Step{Via: world.Callback})
	a.add(world.Step{Kind: world.Publish})
}

// written returns all that an operand of the current operation may be, or nil if a library makes the call.
func (a *activation) written(operand int) objectSet {
	if op := &a.ops[a.ref]; a.values != nil && operand < len(op.Args) {
		return a.value(op.Args[operand])
	}
	return nil
}

// readThrough plays a read of a cache or a cached client, which is one of the readers that a variable may hold.
func (a *activation) readThrough(reader *object, readers objectSet, args []objectSet) {
	if reader.factory == nil || slices.ContainsFunc(readers, func(o *object) bool { return o.Given }) {
		return // the variable may hold a live client by now
	}
	settings := a.managerOf(reader.factory).clients[reader]
	if settings == nil {
		settings = &clientSettings{unstructured: reader.shape == known.Cache}
	}
	if settings.unclear {
		reader.factory.Bypassed = true
	}
	for _, target := range union(args) {
		kind := strings.TrimSuffix(target.typeName, "List")
		if target.hasMethod(known.ObjectMethod) && settings.caches(kind, target) {
			if known.IsAnyObject(kind) || known.IsMetadataOnly(kind) {
				kind = ""
			}
			informer := a.informerOf(reader.factory, kind)
			setResource(informer, kind)
			a.add(world.Step{Kind: world.ClientRead, Factory: reader.factory, Informer: informer})
		}
	}
}

func (s *clientSettings) caches(kind string, target *object) bool {
	switch {
	case kind == "" && !target.Given:
		// Generic code has made an object of the type that it is given.
		return s.skipped == nil
	case known.IsUnstructured(kind):
		return s.unstructured && s.skipped == nil
	case known.IsMetadataOnly(kind):
		return s.skipped == nil
	}
	return !known.IsAnyObject(kind) && !slices.Contains(s.skipped, kind)
}
