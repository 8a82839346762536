package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"deputy/cmd/deputy/install"
	"deputy/sources"
	"deputy/sources/diag"
	"deputy/sources/policy"
)

func trustCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trust",
		Short: "Show what would run in this project, and approve it",
		Long: `A project's .claude/deputy.md comes with its repository. Until you approve it, it cannot run a
command, read outside the project, change a model, or loosen an approval, budget or connection
rule. Approval is for the file's present content: any edit withdraws it.

Your own checks run the project's code, so they too wait for this approval, which for them lasts
until it is revoked.`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	yes := cmd.Flags().BoolP("yes", "y", false, "approve without asking")
	revoke := cmd.Flags().Bool("revoke", false, "withdraw the approval")
	cmd.MarkFlagsMutuallyExclusive("yes", "revoke")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir, err := os.Getwd()
		if err != nil {
			return err
		}
		project, err := sources.ProjectPolicy(dir)
		if err != nil {
			return err
		}
		if *revoke {
			return revokeTrust(cmd, project.Root, *asJSON)
		}
		request, err := policy.Inspect(project)
		switch {
		case err != nil:
			return err
		case request.Fault != nil && (len(request.Checks) == 0 || request.MayRun):
			return request.Fault
		case !*asJSON:
			return askTrust(cmd, request, *yes)
		case *yes && (request.Hash != "" || len(request.Checks) > 0 && !request.MayRun):
			if err := request.Approve(); err != nil {
				return err
			}
			applyTrust(cmd)
		}
		return jsonOutput(cmd).Encode(request)
	}
	return cmd
}

// applyTrust brings the installed hook, if there is one, into step with a change of trust. The
// change is recorded either way, so a failure is only reported.
func applyTrust(cmd *cobra.Command) {
	in, dir, err := installationHere()
	if err == nil {
		_, err = in.Sync(cmd.Context(), dir)
	}
	if err != nil && !errors.Is(err, install.ErrNotInstalled) {
		cmd.PrintErrln("deputy: the installed hook does not have this change yet:", diag.Printable(err.Error()))
	}
}

func askTrust(cmd *cobra.Command, request *policy.Request, yes bool) error {
	if request.Fault != nil {
		cmd.PrintErrln("deputy: the project's own file cannot be approved:", diag.Printable(request.Fault.Error()))
	}
	if request.Hash == "" && len(request.Checks) == 0 {
		say(cmd, "There is nothing to trust: "+request.Path+" is missing or empty, and you have no checks of your own.")
		return nil
	}
	question, lasts := "Trust this project?", "Trusted until `deputy trust --revoke`."
	if request.Hash != "" {
		question, lasts = "Trust this content?", "Trusted until the file changes; for your own checks, until `deputy trust --revoke`."
		say(cmd, fmt.Sprintf("With trust, %s (SHA-256 %.12s) may:", request.Path, request.Hash))
		for _, want := range request.Wants {
			say(cmd, fmt.Sprintf("  line %d: %s", want.Line, want.Action))
		}
		say(cmd, "  follow symbolic links out of the project, among its notes")
	}
	for _, check := range request.Checks {
		say(cmd, fmt.Sprintf("With trust, your own check %q runs here, and with it this project's code.", check))
	}
	if request.Trusted || request.Hash == "" && request.MayRun {
		say(cmd, "It is already trusted; `deputy trust --revoke` withdraws that.")
		return nil
	}
	if !yes && !confirmed(cmd, question) {
		return errors.New("not trusted; answer y, or pass --yes")
	}
	if err := request.Approve(); err != nil {
		return err
	}
	applyTrust(cmd)
	say(cmd, lasts)
	return nil
}

func confirmed(cmd *cobra.Command, question string) bool {
	cmd.PrintErr(question + " [y/N] ")
	answer, err := bufio.NewReader(cmd.InOrStdin()).ReadString('\n')
	if err != nil {
		cmd.PrintErrln()
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes"
}

func revokeTrust(cmd *cobra.Command, root string, asJSON bool) error {
	revoked, err := policy.Revoke(root)
	if revoked {
		applyTrust(cmd)
	}
	switch {
	case err != nil:
		return err
	case asJSON:
		return jsonOutput(cmd).Encode(map[string]bool{"revoked": revoked, "trusted": false})
	case revoked:
		say(cmd, "Trust is withdrawn.")
	default:
		say(cmd, "This project was not trusted.")
	}
	return nil
}
