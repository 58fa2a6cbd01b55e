# Needs only Go and make, except where a target says otherwise. docs/development.md describes the targets.

STATICCHECK := honnef.co/go/tools/cmd/staticcheck@v0.8.2
ACTIONLINT := github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

MODULES := . gate gate/kubegate integration integration/drivers
BIN := $(CURDIR)/bin
FUZZTIME := 30s
CHROMIUM ?= chromium
OWN_GORELEASER := .cache/goreleaser/bin/goreleaser
GORELEASER := $(or $(shell command -v goreleaser),$(OWN_GORELEASER))

# Each build of the linter has results of its own, which are of no use in the user's cache.
export STARTUPLINT_CACHE := $(CURDIR)/.cache/results

# The race detector needs a C compiler. Where there is none, Go switches cgo off and the tests run without it.
RACE := $(if $(filter 1,$(shell go env CGO_ENABLED)),-race)

.PHONY: build demo test test-picture picture test-cluster test-install dist lint fuzz docs bench staticcheck

build:
	go build -o bin/ ./cmd/startuplint

# Status 1, findings, is what the demo is for.
demo: build
	bin/startuplint -v -C integration ./examples/broken/...; test $$? -eq 1
	bin/startuplint -C integration ./examples/fixed/...
	bin/startuplint map -format=html -C integration ./examples/broken/... >bin/broken.html
	bin/startuplint map -format=html -C integration ./examples/fixed/... >bin/fixed.html
	@echo "The fixed twin has no finding. For the reasons behind one, run: bin/startuplint explain empty-cache"
	@echo "To see how each of the two starts, open bin/broken.html and bin/fixed.html."

# The tests of a single analyzer share nothing between goroutines, and take minutes under the race detector.
# kubegate runs under it in integration, which spares compiling a second client-go for it.
test: test-picture
	go test ./...
	go test $(RACE) ./analyzers ./internal/load ./internal/standalone
	go -C gate test $(RACE) ./...
	go -C gate/kubegate test ./...
	go -C integration test $(RACE) ./... github.com/startuplint/startuplint/gate/kubegate
	go -C integration/drivers test -timeout=30m ./...

# Needs Node.js, Chromium and the packages of integration/picture. Only CI fails without them.
test-picture: build
	@if command -v node >/dev/null && command -v "$(CHROMIUM)" >/dev/null && test -d integration/picture/node_modules; then \
		cd integration/picture && CHROMIUM="$$(command -v "$(CHROMIUM)")" node --test --test-concurrency=1; \
	else \
		echo "SKIPPED: the tests of the map's page and diagrams need node, $(CHROMIUM) and: npm ci --prefix integration/picture"; \
		test -z "$$CI"; \
	fi

# Needs what test-picture needs.
picture: build
	CHROMIUM="$$(command -v "$(CHROMIUM)")" node integration/picture/screenshot.js docs/map.png

# Needs kube-apiserver and etcd in the folder that KUBEBUILDER_ASSETS names.
test-cluster:
	go -C integration test $(RACE) ./agenttest -cluster

# Needs git, and GoReleaser or micromamba.
test-install: $(GORELEASER)
	go -C integration/drivers test -run=TestInstall . -goreleaser="$(abspath $(GORELEASER))"

# Needs git, and GoReleaser or micromamba.
dist: $(GORELEASER)
	"$(GORELEASER)" release --snapshot --clean

$(OWN_GORELEASER):
	micromamba create --quiet --yes --prefix "$(CURDIR)/.cache/goreleaser" --override-channels --channel conda-forge \
		goreleaser=2.11.2

lint: build staticcheck
	@files=$$(find . -name '.?*' -prune -o -name testdata -prune -o -name '*.go' -exec gofmt -l {} +) && \
		test -z "$$files" || { echo "not formatted: $$files"; exit 1; }
	@set -e; for module in $(MODULES); do \
		echo "lint $$module"; \
		(cd $$module && go mod tidy -diff && go build ./... && go vet ./... && "$(BIN)/staticcheck" ./... && \
			"$(BIN)/startuplint" -config="$(CURDIR)/.ci/startuplint.yaml"); \
	done
	go run $(ACTIONLINT)

staticcheck:
	GOBIN="$(BIN)" go install $(STATICCHECK)

fuzz:
	@set -e; for package in check config baseline load; do \
		go test ./internal/$$package -run='^$$' -fuzz=. -fuzztime=$(FUZZTIME) -fuzzminimizetime=1s; \
	done

docs:
	go test ./internal/output -run=TestManualIsCurrent -update

bench: build staticcheck
	go -C integration/drivers build -o "$(BIN)/" ./benchmark
	bin/benchmark $(ARGS)
