# CONTRIBUTING.md says what each target needs.
TOOL_MODULES := tools/bench tools/sdkgen
FUZZTIME ?= 5m

# golangci-lint caches findings under their absolute paths. Given those of a checkout that is gone, it cannot read
# the nolint comments and fails, so each checkout has a cache of its own.
export GOLANGCI_LINT_CACHE := $(CURDIR)/build/golangci-lint

.PHONY: build test test-real test-types test-race lint fuzz bench snapshot

build:
	CGO_ENABLED=0 go build -trimpath -o bin/ ./cmd/schemadiff

test:
	go test ./...

test-real:
	go test -tags realdata -timeout 15m ./...
	go test -tags typecheck ./gate/internal/usage/typecheck -run 'TestMypy/docker|TestTSC/docker|TestGo/small'
	go -C tools/sdkgen test ./...

test-types:
	go test -tags typecheck -timeout 30m -v ./gate/internal/usage/typecheck

test-race:
	go test -race ./...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	go vet -tags realdata,typecheck,chartbumps ./...
	golangci-lint run
	@for module in $(TOOL_MODULES); do (cd $$module && go vet ./... && golangci-lint run) || exit 1; done
	actionlint

fuzz:
	@go test -list '^Fuzz' ./... | awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { while (n) print $$2, names[--n] }' | \
		while read -r package name; do go test $$package -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s || exit 1; done

bench:
	go -C tools/bench run .

snapshot:
	goreleaser release --snapshot --clean
