package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"deputy/cmd/deputy/inbox"
	"deputy/hook/host"
)

// decisions are what the person has decided on the command line.
type decisions struct {
	accept, drop []string
	skill        string
}

func learnCommand() *cobra.Command {
	var chosen decisions
	var past historyFlags
	cmd := &cobra.Command{
		Use:   "learn",
		Short: "Turn workers' gotchas into notes, or your history into examples",
		Long: `Show the gotchas that workers listed in this project, and on a terminal ask what to do with each.
Nothing that a worker wrote reaches a later prompt until you accept it.

With --history, read your past sessions, show the examples that they give the router, and ask
before adding them to a file that you can edit.`,
		Example: "  deputy learn --accept 3fa9c01e\n  deputy learn --accept 3fa9c01e,77b2d410 --skill release-pitfalls\n  deputy learn --history --dry-run",
		Args:    cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.Flags().StringSliceVar(&chosen.accept, "accept", nil, "turn the gotchas with these `IDS`, or \"all\", into notes")
	cmd.Flags().StringVar(&chosen.skill, "skill", "", "with --accept: make one draft skill with this `NAME` instead")
	cmd.Flags().StringSliceVar(&chosen.drop, "drop", nil, "discard the gotchas with these `IDS`, or \"all\"")
	past.register(cmd)
	for _, flag := range []string{"accept", "skill", "drop"} {
		cmd.MarkFlagsMutuallyExclusive("history", flag)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if past.enabled {
			return past.learn(cmd, *asJSON)
		}
		if err := needsHistory(cmd, "dry-run", "force", "yes"); err != nil {
			return err
		}
		dir, err := os.Getwd()
		if err != nil {
			return err
		}
		l := learner{cmd: cmd, box: inbox.Open(host.Repository(dir)), quiet: *asJSON}
		return l.run(chosen)
	}
	return cmd
}

// learner works through one inbox.
type learner struct {
	cmd     *cobra.Command
	box     inbox.Inbox
	quiet   bool
	written bool
}

func (l *learner) run(chosen decisions) (err error) {
	waiting := l.box.Waiting()
	switch {
	case chosen.accept != nil || chosen.drop != nil || chosen.skill != "":
		err = l.apply(chosen, waiting)
	case l.quiet:
	case len(waiting) == 0:
		say(l.cmd, "No gotchas are waiting in this project.")
	case term.IsTerminal(int(os.Stdin.Fd())):
		err = l.ask(waiting)
	default:
		for _, g := range waiting {
			l.show(g)
		}
		say(l.cmd, "`deputy learn --accept ID` makes a note, with `--skill NAME` a draft skill; `--drop ID` discards.")
	}
	if l.quiet && err == nil {
		return jsonOutput(l.cmd).Encode(slices.DeleteFunc(append([]inbox.Gotcha{}, l.box.All()...), func(g inbox.Gotcha) bool {
			return !slices.ContainsFunc(waiting, func(w inbox.Gotcha) bool { return w.ID == g.ID })
		}))
	}
	if l.written {
		l.tell("The next sync indexes what was written; `deputy sync` does it now.")
	}
	return err
}

func (l *learner) show(g inbox.Gotcha) {
	say(l.cmd, strings.TrimSpace(fmt.Sprintf("%s  %s  %s  %s", g.ID, g.Found.Local().Format("Jan 02"), g.Agent, excerpt(g.Task, 60))))
	say(l.cmd, "  "+g.Text)
	say(l.cmd, "")
}

func (l *learner) tell(line string) {
	if !l.quiet {
		say(l.cmd, line)
	}
}

func (l *learner) apply(chosen decisions, waiting []inbox.Gotcha) error {
	accepted, unknown := pick(waiting, chosen.accept)
	dropped, alsoUnknown := pick(waiting, chosen.drop)
	if err := errors.Join(unknown, alsoUnknown); err != nil {
		return err
	}
	if slices.ContainsFunc(dropped, func(g inbox.Gotcha) bool { return slices.Contains(accepted, g) }) {
		return errors.New("a gotcha is named by both --accept and --drop")
	}
	var failures []error
	switch {
	case chosen.skill != "" && len(accepted) == 0:
		return errors.New("--skill needs the gotchas to make it from: add --accept")
	case chosen.skill != "":
		failures = append(failures, l.wrote(l.box.Skill(chosen.skill, accepted...)))
	default:
		for _, g := range accepted {
			failures = append(failures, l.wrote(l.box.Note(g)))
		}
	}
	for _, g := range dropped {
		failures = append(failures, l.drop(g))
	}
	return errors.Join(failures...)
}

func pick(waiting []inbox.Gotcha, ids []string) ([]inbox.Gotcha, error) {
	if slices.Contains(ids, "all") {
		return waiting, nil
	}
	var picked []inbox.Gotcha
	for _, id := range ids {
		at := slices.IndexFunc(waiting, func(g inbox.Gotcha) bool { return strings.EqualFold(g.ID, strings.TrimSpace(id)) })
		if at < 0 {
			return nil, fmt.Errorf("no gotcha %q is waiting; `deputy learn` lists them", id)
		}
		if !slices.Contains(picked, waiting[at]) {
			picked = append(picked, waiting[at])
		}
	}
	return picked, nil
}

func (l *learner) ask(waiting []inbox.Gotcha) error {
	answers := bufio.NewScanner(l.cmd.InOrStdin())
	for _, g := range waiting {
		l.show(g)
		l.cmd.PrintErr("[a]ccept as a note, make a [s]kill, [d]rop, [q]uit, or Enter for later: ")
		if !answers.Scan() {
			return answers.Err()
		}
		var err error
		switch strings.ToLower(strings.TrimSpace(answers.Text())) {
		case "a", "accept", "y", "yes":
			err = l.wrote(l.box.Note(g))
		case "s", "skill":
			err = l.wrote(l.box.Skill(g.SkillName(), g))
		case "d", "drop":
			err = l.drop(g)
		case "q", "quit":
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *learner) wrote(path string, err error) error {
	if err == nil {
		l.written = true
		l.tell("Wrote " + path)
	}
	return err
}

func (l *learner) drop(g inbox.Gotcha) error {
	err := l.box.Drop(g)
	if err == nil {
		l.tell("Dropped " + g.ID)
	}
	return err
}
