package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"deputy/hook/event"
)

// answerTime is far above what a hook needs, to allow for a virus scanner on a busy machine.
const answerTime = 30 * time.Second

// Smoke checks that a hook runs on this machine and answers a prompt without complaint.
func Smoke(ctx context.Context, hook string) error {
	_, err := Prompt(ctx, hook, "", "review this change and write tests for it")
	return err
}

// Prompt sends a hook the event for a prompt typed in dir, as the client would, and returns the
// hint, which may be empty.
func Prompt(ctx context.Context, hook, dir, prompt string) (string, error) {
	reply, err := try(ctx, hook, dir, event.UserPromptSubmit, prompt)
	return reply.Context, err
}

// Describe returns a hook's answer to [event.Describe] in dir.
func Describe(ctx context.Context, hook, dir string) (gate, manifest string, err error) {
	reply, err := try(ctx, hook, dir, event.Describe, "")
	return reply.Context, reply.Notice, err
}

// try sends a made-up event, which belongs to no client even if one has started this process.
func try(ctx context.Context, hook, dir, name, prompt string) (event.Reply, error) {
	input, err := json.Marshal(map[string]string{"hook_event_name": name, "cwd": dir, "prompt": prompt})
	if err != nil {
		return event.Reply{}, err
	}
	reply, err := Ask(ctx, hook, dir, string(input), "CLAUDE_PID=")
	if err != nil {
		err = fmt.Errorf("the hook did not answer a test event: %w", err)
	}
	return reply, err
}

// Ask sends a hook an event that is no tool call, and returns its reply. Env adds to the environment.
func Ask(ctx context.Context, hook, dir, input string, env ...string) (event.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, hook)
	cmd.Env = append(append(cmd.Environ(), "CLAUDE_PROJECT_DIR="+dir), env...)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(input), &complaint, time.Second
	out, err := cmd.Output()
	if complaint.Len() > 0 {
		err = errors.New(strings.TrimSpace(complaint.String()))
	}
	var reply struct {
		SystemMessage      string
		HookSpecificOutput struct {
			AdditionalContext string
			WatchPaths        []string
		}
	}
	if err == nil && len(out) > 0 {
		err = json.Unmarshal(out, &reply)
	}
	return event.Reply{Notice: reply.SystemMessage, Context: reply.HookSpecificOutput.AdditionalContext, WatchPaths: reply.HookSpecificOutput.WatchPaths}, err
}
