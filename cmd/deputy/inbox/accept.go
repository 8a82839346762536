package inbox

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"deputy/hook/host"
	"deputy/sources"
)

// head is the frontmatter of a note or a skill.
type head struct {
	Name        string `yaml:"name,omitempty"`
	Title       string `yaml:"title,omitempty"`
	Description string `yaml:"description"`
}

// Note turns a gotcha into a note of the project, and returns the note's path.
func (in Inbox) Note(g Gotcha) (string, error) {
	title := opening(g.Text, 12)
	name := filepath.Join(sources.KnowledgeFolder, strings.TrimPrefix(slug(opening(g.Text, 6))+"-"+g.ID+".md", "-"))
	return in.accept(name, head{Title: title, Description: g.Text}, g.Text+"\n", g)
}

// Skill turns gotchas into one draft skill of the project, and returns the skill's path.
func (in Inbox) Skill(name string, gotchas ...Gotcha) (string, error) {
	if name == "" || name != slug(name) {
		return "", fmt.Errorf("%q cannot name a skill: use at most 60 lower-case letters, digits and hyphens", name)
	}
	var about []string
	body := "# " + name + "\n\nA draft, made from what workers found in this project. Edit it freely.\n\n"
	for _, g := range gotchas {
		about, body = append(about, opening(g.Text, 40)), body+"- "+g.Text+"\n"
	}
	// The client runs a command that a skill spells !`like this`, and cuts frontmatter at "---".
	inert := strings.NewReplacer("!`", "! `", "```!", "``` !", "---", "-")
	h := head{Name: name, Description: inert.Replace(opening("Known pitfalls in this project. "+strings.Join(about, " "), 120))}
	return in.accept(filepath.Join("skills", name, "SKILL.md"), h, inert.Replace(body), gotchas...)
}

func (in Inbox) accept(name string, h head, body string, gotchas ...Gotcha) (string, error) {
	front, err := yaml.Marshal(h)
	if err != nil {
		return "", err
	}
	base, name := in.root, filepath.Join(".claude", name)
	if in.root == host.Home() { // no project: it belongs with the user's own entries
		base, name = host.ConfigDir(), strings.TrimPrefix(name, ".claude"+string(filepath.Separator))
	}
	path := filepath.Join(base, name)
	if err := create(base, name, "---\n"+string(front)+"---\n\n"+body); errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s already exists", path)
	} else if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", path, err)
	}
	for _, g := range gotchas {
		g.State, g.Decided, g.Path = Accepted, time.Now(), path
		err = cmp.Or(err, in.save(g))
	}
	return path, err
}

// create writes a new file below base. A cloned repository's links cannot lead it elsewhere.
func create(base, name, text string) error {
	root, err := os.OpenRoot(base)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := root.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	f, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return cmp.Or(err, f.Close())
}

// SkillName suggests a name for a skill made from the gotcha.
func (g Gotcha) SkillName() string { return cmp.Or(slug(opening(g.Text, 4)), "gotcha-"+g.ID) }

func opening(text string, words int) string {
	all := strings.Fields(text)
	return strings.Join(all[:min(len(all), words)], " ")
}

func slug(text string) string {
	const longest = 60
	joined := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
	return strings.TrimSuffix(joined[:min(len(joined), longest)], "-")
}
