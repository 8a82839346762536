GO ?= go

.PHONY: build test demo generate lint bench

build: ## Build deputy and the starter catalog's hook into .cache/bin
	$(GO) build -o .cache/bin/ ./cmd/deputy ./cmd/deputy-hook

test: ## Run the tests; they need no network once the modules are fetched
	$(GO) test ./...

generate: ## Derive the lexicon's weights and rewrite generated/
	$(GO) generate ./...
