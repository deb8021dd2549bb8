package diff

// route is one way to name a pair: a kind or named type, and the sites that lead from it.
type route struct {
	owner *pair
	// via is the site through which the pair is reached, and outer the route to that site's own pair.
	via   site
	outer *route
	// length counts the sites.
	length int
}

const (
	// mostRoutes bounds the subjects of one anonymous type. Only types that are shared within shared types come near it.
	mostRoutes = 10_000
	// mostChartSteps bounds the steps of all the subjects in a chart's values, and the work of finding them.
	mostChartSteps = 1_000_000
)

// router finds the routes to pairs.
type router struct {
	known map[*pair][]route
	// shortOnly keeps one route for each use of a pair: the shortest.
	shortOnly bool
	// If bounded is set, the router finds nothing more once it has spent [mostChartSteps].
	bounded bool
	spent   int
}

// newRouter returns the router for the findings of a walk. The definitions in a chart's schema have no names, so a few
// hundred that refer to each other have more routes than could be listed.
func (w *walker) newRouter() *router {
	r := &router{known: map[*pair][]route{}, bounded: w.new.Chart != nil}
	if !r.bounded {
		return r
	}
	for _, f := range w.findings {
		for _, route := range r.to(f.at.in) {
			r.spent += route.length
		}
		if r.gaveUp() {
			return &router{known: map[*pair][]route{}, shortOnly: true}
		}
	}
	r.bounded = false
	return r
}

func (r *router) gaveUp() bool { return r.bounded && r.spent > mostChartSteps }

// to returns the ways to name a pair.
func (r *router) to(p *pair) []route {
	if p.kind != nil || p.named != nil {
		return []route{{owner: p}}
	}
	if known, ok := r.known[p]; ok || r.gaveUp() {
		return known
	}
	if r.shortOnly {
		return r.byEachUse(p)
	}
	// A use that leads back here names nothing new.
	r.known[p] = nil
	var routes []route
	for _, use := range p.uses {
		outers := r.to(use.in)
		if r.gaveUp() {
			return nil
		}
		for i := range outers[:min(len(outers), mostRoutes-len(routes))] {
			routes = append(routes, outers[i].through(use))
		}
	}
	r.spent += len(p.uses) + len(routes)
	if len(routes) == 0 {
		// It was reached from within its own cycle: ask again when that is done.
		delete(r.known, p)
		return nil
	}
	r.known[p] = routes
	return routes
}

func (r *router) byEachUse(p *pair) (routes []route) {
	for _, use := range p.uses[:min(len(p.uses), mostRoutes)] {
		routes = append(routes, shortestRoute(use.in).through(use))
	}
	r.known[p] = routes
	return routes
}

// shortestRoute returns the route by which the walk first came to a pair.
func shortestRoute(p *pair) *route {
	if p.kind != nil || p.named != nil {
		return &route{owner: p}
	}
	return new(shortestRoute(p.uses[0].in).through(p.uses[0]))
}

func (r *route) through(use site) route {
	return route{owner: r.owner, via: use, outer: r, length: r.length + 1}
}
