// Package e2e runs the stories in cmd/deputy/testdata/e2e against the real Claude Code client,
// with a scripted model on loopback. It holds only tests; `make e2e` runs them.
package e2e
