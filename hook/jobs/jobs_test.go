package jobs_test

import (
	"fmt"
	"strings"
	"testing"

	"deputy/hook/jobs"
)

var prompts = map[string]string{
	"research competitors, draft the copy, build the page, then deploy it": "research competitors[] draft the copy[0] build the page[1] deploy it[2]",
	"add dark mode and write a changelog":                                  "add dark mode[] write a changelog[]",
	"fix the query. Meanwhile, audit the forms, then ship both":            "fix the query[] audit the forms[] ship both[0 1]",
	"before you deploy the api, review the diff":                           "review the diff[] deploy the api[0]",
	"deploy the api after you review the diff":                             "review the diff[] deploy the api[0]",
	"1. design a schema\n2. write the api\n3. commit":                      "design a schema[] write the api[0]",
	"add search to orders, invoices and users":                             "",
	"say \"build it, then deploy it\" in the footer":                       "",
}

func TestSplit(t *testing.T) {
	for prompt, want := range prompts {
		clauses := jobs.Split(prompt)
		var got []string
		for i, needs := range jobs.Needs(clauses) {
			got = append(got, fmt.Sprint(clauses[i].Text, needs))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", prompt, got, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	for prompt := range prompts {
		f.Add(prompt)
	}
	f.Fuzz(func(t *testing.T, prompt string) {
		clauses := jobs.Split(prompt)
		for i, needs := range jobs.Needs(clauses) {
			if clauses[i].Text == "" || !strings.Contains(prompt, clauses[i].Text) {
				t.Fatalf("bad clause %q", clauses[i].Text)
			}
			for _, n := range needs {
				if n >= i {
					t.Fatalf("step %d waits for step %d", i, n)
				}
			}
		}
	})
}
