// The runtime's container and memory-map bookkeeping reads files at start-up, and a process that
// lives for a millisecond needs none of it.
//go:debug containermaxprocs=0
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0

// Deputy-hook answers one Claude Code hook event from the tables compiled into it.
package main

import (
	"deputy/generated"
	"deputy/hook"
)

func main() { hook.Main(&generated.Set) }
