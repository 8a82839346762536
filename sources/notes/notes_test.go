package notes

import (
	"path/filepath"
	"strings"
	"testing"

	"deputy/sources/internal/scratch"
)

func TestFind(t *testing.T) {
	home := scratch.Home(t, `
-- d/a.md --
---
title: Front
---
# Not this
-- d/b.MD --
# Heading
-- d/file_name.md --
Text.
-- d/empty.md --
-- d/plain.txt --
Text.
-- d/deep/c.md --
Under
=====
-- d/loop --
-> .
-- d/same.md --
-> a.md
-- d/node_modules/n.md --
Text.
-- d/.hidden/h.md --
Text.
`)
	for glob, want := range map[string]string{
		"d": "Front,Heading,Under,file name", "d/*.md": "Front,Heading,file name", "*/*/c.md": "Under", "d/a.md": "Front",
		"d/*.txt": "plain", "d/{deep,.hidden}/*": "h,Under", "missing/*": "",
	} {
		found, err := new(Finder).Find(Source{Glob: filepath.ToSlash(home) + "/" + glob})
		if err != nil {
			t.Fatal(err)
		}
		var titles []string
		for _, note := range found.Notes {
			titles = append(titles, note.Title)
		}
		if got := strings.Join(titles, ","); got != want {
			t.Errorf("%s: got %q, want %q", glob, got, want)
		}
	}
}
