// Bench times every hook event and every command as whole processes, beside an empty Go program.
// "make bench" runs it from the root of the checkout. It works in a scratch home of its own.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"
)

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 200, "runs of each hook event")
	only := flag.String("only", "", "time only the rows whose name holds this")
	sizes := flag.String("catalogs", "30,482,5000,50x482", "entries in each catalog; 50x482 adds 50 projects and 1,000 notes; or a folder with agents and skills, or a marketplace")
	keep := flag.Bool("keep", false, "keep the scratch folder, for profiling")
	reread := flag.Bool("reread", false, "time programs as read back from disk, not as just written (needs GNU dd)")
	flag.Parse()
	scratch, err := os.MkdirTemp("", "deputy-bench-")
	if err != nil {
		log.Fatal(err)
	}
	err = run(scratch, strings.Split(*sizes, ","), *only, *runs, *reread)
	if *keep {
		log.Println("kept", scratch)
	} else if err := os.RemoveAll(scratch); err != nil {
		log.Println(err)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(scratch string, catalogs []string, only string, runs int, reread bool) error {
	tools, err := buildTools(scratch)
	if err != nil {
		return err
	}
	worlds := make([]*world, len(catalogs))
	for i, name := range catalogs {
		log.Println("installing on the catalog", name)
		if worlds[i], err = newWorld(tools, name); err != nil {
			return err
		}
	}
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	lines := []string{"CASE\tAGAINST\t" + strings.Join(catalogs, "\t")}
	for _, r := range rows(runs) {
		if !strings.Contains(r.name, only) {
			continue
		}
		if err := level(worlds, reread); err != nil {
			return err
		}
		line, err := r.measure(worlds)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		lines = append(lines, line)
	}
	if _, err := fmt.Fprintln(out, strings.Join(lines, "\n")); err != nil {
		return err
	}
	return out.Flush()
}
