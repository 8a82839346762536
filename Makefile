GO ?= go

# Property tests draw the same cases every time; RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

.PHONY: build test demo generate lint bench

build: ## Build deputy and the starter catalog's hook into .cache/bin
	$(GO) build -o .cache/bin/ ./cmd/deputy ./cmd/deputy-hook

test: ## Run the tests; they need no network once the modules are fetched
	$(GO) test ./...

generate: ## Derive the lexicon's weights and rewrite generated/
	$(GO) generate ./...

demo: build ## Show the starter catalog's hook answering
	@sh docs/demo.sh

LINT_VERSION := v2.12.2
LINT := .cache/lint-$(LINT_VERSION)/golangci-lint

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

lint: $(LINT) ## Run go vet, also for the other systems, and golangci-lint
	$(GO) vet ./...
	GOOS=darwin $(GO) vet ./...
	GOOS=windows $(GO) vet ./...
	$(LINT) run ./...

bench: ## Time the hook and the commands; BENCH='-only prompt -catalogs 482' picks some
	$(GO) run ./cmd/deputy/bench $(BENCH)
	$(GO) test -run '^$$' -bench 'Route|Lookup' ./hook/router ./compiler/mph

.PHONY: install e2e dist

install: ## Install deputy with "go install", then compile and register your hook
	$(GO) install ./cmd/deputy
	"$$($(GO) list -f '{{.Target}}' ./cmd/deputy)" install

CLIENT_VERSION := 2.1.358
CLIENT := .cache/client-$(CLIENT_VERSION)/node_modules/.bin/claude

$(CLIENT):
	npm install --prefix .cache/client-$(CLIENT_VERSION) --no-audit --no-fund --no-save @anthropic-ai/claude-code@$(CLIENT_VERSION)

e2e: $(if $(DEPUTY_E2E_CLIENT),,$(CLIENT)) ## Run the stories with the real client; STORY=NAME picks some
	DEPUTY_E2E_CLIENT="$(or $(DEPUTY_E2E_CLIENT),$(CURDIR)/$(CLIENT))" $(GO) test -count=1 -timeout=30m -run 'TestStories/$(STORY)' ./cmd/deputy/e2e

VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64 windows-arm64
DIST ?= .cache/dist

dist: ## Write an archive of deputy for each platform, and their checksums, to .cache/dist
	@set -e; mkdir -p "$(DIST)"; for platform in $(PLATFORMS); do \
		name=deputy-$(VERSION)-$$platform; \
		CGO_ENABLED=0 GOOS=$${platform%-*} GOARCH=$${platform#*-} \
			$(GO) build -trimpath -ldflags '-s -w -X main.version=$(VERSION)' -o "$(DIST)/$$name/" ./cmd/deputy; \
		cp -R $(wildcard README.md CHANGELOG.md LICENSE docs) "$(DIST)/$$name/"; \
		tar -C "$(DIST)" -czf "$(DIST)/$$name.tar.gz" $$name; \
		rm -r "$(DIST)/$$name"; \
		echo "$(DIST)/$$name.tar.gz"; \
	done
	@cd "$(DIST)" && $$(command -v sha256sum || echo shasum -a 256) deputy-*.tar.gz > SHA256SUMS
