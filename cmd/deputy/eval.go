package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/eval"
	"deputy/hook/router"
	"deputy/sources/textfile"
)

// thresholds are percentages that a run must meet.
type thresholds struct {
	right, first, precision, falseHints float64
}

func evalCommand() *cobra.Command {
	var flags catalogFlags
	var limits thresholds
	cmd := &cobra.Command{
		Use:   "eval FILE... | --history",
		Short: "Score routing on labelled prompts",
		Long: `Score routing on labelled prompts. Each line of a file is {"prompt": "...", "gold": ["name", ...]}.
Any name in gold is right, and an empty gold asks for silence.

With --history, show what the hook would have said in your past sessions. Nothing need be installed.`,
		Example: "  deputy eval prompts.jsonl --min-right 70 --max-false 3",
	}
	flags.register(cmd)
	var period periodFlags
	period.register(cmd)
	past := cmd.Flags().Bool("history", false, "replay the prompts of your past sessions")
	asJSON := jsonFlag(cmd)
	misses := cmd.Flags().Int("misses", 20, "list at most `N` misses (--json has them all)")
	cmd.Flags().Float64Var(&limits.right, "min-right", 0, "exit 1 if the right-hint rate is below this `PERCENT`")
	cmd.Flags().Float64Var(&limits.first, "min-first", 0, "exit 1 if the first-pick rate is below this `PERCENT`")
	cmd.Flags().Float64Var(&limits.precision, "min-precision", 0, "exit 1 if precision is below this `PERCENT`")
	cmd.Flags().Float64Var(&limits.falseHints, "max-false", 100, "exit 1 if the false-hint rate is above this `PERCENT`")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if *past == (len(paths) > 0) {
			return errors.New("give either files of labelled prompts or --history")
		} else if *past {
			score, err := evalHistory(cmd, &flags, &period, *asJSON, *misses)
			return cmp.Or(err, limits.check(score))
		} else if err := needsHistory(cmd); err != nil {
			return err
		}
		cases, err := readCases(paths)
		if err != nil {
			return err
		}
		_, set, err := flags.compile(cmd)
		if err != nil {
			return err
		}
		warn(cmd, eval.Unknown(cases, set.Profiles[0].Catalog.Entries))
		result := eval.Run(router.New(set.Lexicon, &set.Profiles[0]), cases)
		if *asJSON {
			err = jsonOutput(cmd).Encode(result)
		} else {
			err = printEval(cmd, result, *misses)
		}
		return errors.Join(err, limits.check(result.Score))
	}
	return cmd
}

func readCases(paths []string) ([]eval.Case, error) {
	var all []eval.Case
	for _, path := range paths {
		text, err := textfile.Read(path)
		if err != nil {
			return nil, textfile.Problem(path, err)
		}
		cases, err := eval.ParseCases(path, text)
		if err != nil {
			return nil, err
		}
		all = append(all, cases...)
	}
	return all, nil
}

func (t thresholds) check(s eval.Score) error {
	var errs []error
	atLeast := func(name string, rate eval.Rate, floor float64) {
		if rate.Total == 0 && floor > 0 {
			errs = append(errs, fmt.Errorf("%s has no cases to be measured on", name))
		} else if rate.Percent() < floor {
			errs = append(errs, fmt.Errorf("%s is %s, below %g%%", name, rate, floor))
		}
	}
	atLeast("the right-hint rate", s.Right, t.right)
	atLeast("the first-pick rate", s.First, t.first)
	atLeast("precision", s.Precision, t.precision)
	if s.FalseHints.Total == 0 && t.falseHints < 100 {
		errs = append(errs, errors.New("the false-hint rate has no cases to be measured on"))
	} else if s.FalseHints.Percent() > t.falseHints {
		errs = append(errs, fmt.Errorf("the false-hint rate is %s, above %g%%", s.FalseHints, t.falseHints))
	}
	return errors.Join(errs...)
}

func printEval(cmd *cobra.Command, result eval.Result, misses int) error {
	rows := [][]string{{"WORDS", "RIGHT HINT", "FIRST PICK", "PRECISION", "FIRST-NAME PRECISION", "FALSE HINT"}}
	for _, b := range append(result.ByLength, eval.Band{Words: "all", Score: result.Score}) {
		rows = append(rows, []string{b.Words, b.Right.String(), b.First.String(), b.Precision.String(), b.FirstPrecision.String(), b.FalseHints.String()})
	}
	if err := printTable(cmd, rows); err != nil {
		return err
	}
	if result.Forbidden.Total > 0 {
		say(cmd, "A name listed as wrong came first: "+result.Forbidden.String())
	}
	shown := result.Misses[:max(0, min(misses, len(result.Misses)))]
	if len(shown) > 0 {
		say(cmd, "")
		say(cmd, fmt.Sprintf("Misses (%d of %d):", len(shown), len(result.Misses)))
	}
	for _, m := range shown {
		want, got := "silence", "silence: "+string(m.Silent)
		if len(m.Gold) > 0 {
			want = excerpt(strings.Join(m.Gold, " or "), 100)
		} else if len(m.Not) > 0 {
			want = "not " + strings.Join(m.Not, " or ")
		}
		if len(m.Named) > 0 {
			got = strings.Join(m.Named, ", ")
		}
		say(cmd, "  "+excerpt(m.Prompt, 110))
		say(cmd, "    wanted "+want+"; got "+got)
	}
	return nil
}
