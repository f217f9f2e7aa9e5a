VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
# "nodynamic" keeps the Go back end from looking for the system's libwebp, so that an archive needs no C library at all.
PURE := nodynamic
TAGS ?= $(shell pkg-config --exists 'vips >= 8.12' libwebp libjpeg 2>/dev/null && [ "$$(go env CGO_ENABLED)" = 1 ] && echo vips)
LDFLAGS := -s -w -X main.version=$(VERSION)
LINTER := bin/golangci-lint-2.15.0

.PHONY: engine build serve install dist test test-pages test-packages race browsers lint bench format setup clean

build: engine
	go build -tags '$(TAGS)' -trimpath -ldflags '$(LDFLAGS)' -o bin/site ./cmd/site

# The card engine for browsers, which the program embeds.
engine:
	@scripts/engine.sh

serve: build
	bin/site serve content $(ARGS)

install: engine
	go install -tags '$(TAGS)' -trimpath -ldflags '$(LDFLAGS)' ./cmd/site

dist: engine
	scripts/dist.sh '$(VERSION)' $(PURE) '$(LDFLAGS)' $(PLATFORMS)

# The browser's tests spend half their time waiting, so the others run beside them.
test: setup engine
	@$(MAKE) --no-print-directory -j2 test-pages test-packages

test-pages:
	go test -tags vips -timeout 20m ./e2e

test-packages:
	go test -tags vips -race ./site/pipeline/... ./site/tools/...
	go test -tags vips ./site ./site/sections/... ./cmd/...
	go test -tags $(PURE) ./site/tools/imaging ./cmd/...
	go test ./site/tools/imaging

# The sections' tests take five times as long when races are looked for.
race: setup engine
	go test -tags vips -race ./site/sections/... ./cmd/...

# The main paths in Firefox and WebKit, from Debian's packages.
browsers:
	@scripts/setup.sh browsers
	go test -tags vips,browsers ./e2e -run OtherBrowsers

lint: setup $(LINTER)
	$(LINTER) run --build-tags vips,browsers
	$(LINTER) run --build-tags $(PURE) ./site/tools/imaging ./e2e
	GOOS=windows go vet ./site/pipeline/cache
	GOOS=js GOARCH=wasm $(LINTER) run ./cmd/card-engine
	node_modules/.bin/tsc
	node_modules/.bin/biome check --error-on-warnings

bench: build
	go build -tags $(PURE) -trimpath -ldflags '$(LDFLAGS)' -o bin/site-pure ./cmd/site
	go build -trimpath -ldflags '$(LDFLAGS)' -o bin/site-libwebp ./cmd/site
	go run ./bench/portal $(ARGS) bin/site bin/site-libwebp bin/site-pure

format: setup
	gofmt -w bench cmd site e2e
	node_modules/.bin/biome check --write

setup:
	@scripts/setup.sh

$(LINTER):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
	mv bin/golangci-lint $@

clean:
	rm -rf bin dist public
	cd site/sections/card/webengine/built && rm -f engine.wasm.gz wasm_exec.js .engine.wasm .sum
