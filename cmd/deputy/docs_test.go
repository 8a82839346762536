package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestDocs runs the manual's examples, page by page, where testdata/docs.txtar sets the scene.
// In an "sh" block each deputy command must succeed. In a "console" block it must also print what
// is shown, where a line of three dots stands for the rest.
func TestDocs(t *testing.T) {
	scene, err := os.ReadFile("testdata/docs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	dir := t.TempDir()
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		checkLinks(t, page, string(text))
		if steps := exampleSteps(string(text)); steps != "" {
			script := strings.Replace(string(scene), "# EXAMPLES\n", steps, 1)
			if err := os.WriteFile(filepath.Join(dir, filepath.Base(page)+".txtar"), []byte(script), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	runScripts(t, dir)
}

func exampleSteps(page string) string {
	quoted := func(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
	var steps strings.Builder
	for _, block := range regexp.MustCompile("(?ms)^```(sh|console)\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		if block[1] == "sh" {
			for _, command := range regexp.MustCompile(`(?m)^deputy .*`).FindAllString(block[2], -1) {
				fmt.Fprintf(&steps, "stdin $WORK/yes\nexec sh -c %s\n", quoted(command))
			}
			continue
		}
		for _, example := range strings.Split("\n"+block[2], "\n$ ")[1:] {
			command, output, _ := strings.Cut(strings.TrimSpace(example), "\n")
			output, more := strings.CutSuffix(output, "\n...")
			pattern := `\A` + strings.ReplaceAll(regexp.QuoteMeta(output), "\n", `\n`) + `\n`
			pattern = strings.ReplaceAll(pattern, " ~/", ` \S+/home/`)
			if !more {
				pattern += `\z`
			}
			fmt.Fprintf(&steps, "exec sh -c %s\nstdout %s\n", quoted(command), quoted(pattern))
		}
	}
	return steps.String()
}

// checkLinks requires each relative link to lead to a file, and to one of its headings if it names one.
func checkLinks(t *testing.T, page, text string) {
	t.Helper()
	for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(text, -1) {
		target := page
		if link[1] != "" {
			target = filepath.Join(filepath.Dir(page), link[1])
		}
		content, err := os.ReadFile(target)
		heading := regexp.MustCompile(`(?im)^#+\W+` + strings.ReplaceAll(regexp.QuoteMeta(link[2]), "-", `\W+`) + `\W*$`)
		if err != nil || link[2] != "" && !heading.Match(content) {
			t.Errorf("%s: the link %s leads nowhere", page, link[0])
		}
	}
}
