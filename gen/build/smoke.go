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
	input, err := json.Marshal(map[string]string{"hook_event_name": "UserPromptSubmit", "cwd": dir, "prompt": prompt})
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	var complaint bytes.Buffer
	cmd := exec.CommandContext(ctx, hook)
	cmd.Env = append(cmd.Environ(), "CLAUDE_PROJECT_DIR="+dir)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(input), &complaint, time.Second
	out, err := cmd.Output()
	if complaint.Len() > 0 {
		err = errors.New(strings.TrimSpace(complaint.String()))
	}
	var reply struct {
		HookSpecificOutput struct{ AdditionalContext string }
	}
	if err == nil && len(out) > 0 {
		err = json.Unmarshal(out, &reply)
	}
	if err != nil {
		return "", fmt.Errorf("the hook did not answer a test event: %w", err)
	}
	return reply.HookSpecificOutput.AdditionalContext, nil
}
