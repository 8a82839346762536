package router

// Step is one job of a plan.
type Step struct{}
