// Package reuse lets two releases that load at the same time see each other's work, so that a file which is the same in
// both is parsed once. The link travels in the context: it changes what a load costs and not what it reports, so the
// loader needs no option for it.
package reuse

import (
	"context"
	"sync"
)

type contextKey struct{}

// Between returns the context in which to load two releases. Their models may then share types, which are located in
// either release. That is sound only if the two are compared with each other and with no third.
func Between(ctx context.Context) context.Context {
	return context.WithValue(ctx, contextKey{}, new(sync.Map))
}

// Offers returns the table in which each load tells the other what it is reading. It is nil for a load on its own.
func Offers(ctx context.Context) *sync.Map {
	offers, _ := ctx.Value(contextKey{}).(*sync.Map)
	return offers
}
