package examples

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Every value is made up. A "~" is removed at test time, so that no scanner takes one for real.
func TestSecretsAreDropped(t *testing.T) {
	filler := strings.Repeat("and so on ", maxPrompt)
	for kind, prompts := range map[string][]string{
		"prose": {"my pass~word is hunter2", "it wants a pasword, type madeup", "login with admin / S3cret!", "pw: madeup", "PIN 0000 opens it",
			"get in with root and madeup", "user ci and madeup1", "it is madeup77",
			"try Mad3up", "use the token madeup", "the key is madeup", "sudo wants Made4up!", "das Passwort lautet erfunden"},
		"command":    {"mysql -p~foo", "curl -~u a:b", "smbclient -U a%b", "openssl enc -k madeup", "tool -storepass madeup"},
		"assignment": {"FOO_SEC~RET=madeup", "PGPASS=madeup", "api key: madeup", `{"signingKey": "madeup"}`, "Authorization: Bea~rer madeup"},
		"address":    {"postgres:/~/a:b@example.com", "https://example.com/?X-Sig=madeup", "https://example.com/?access_tok~en=madeup"},
		"prefix":     {"gh~p_madeupmadeupmade", "AK~IAMADEUPMADEUP", "s~k-made-up-made-up", "ey~JmadeUpMadeUp.a.b", "-----BE~GIN MADE UP-----"},
		"look": {strings.Repeat("madeup", 4), strings.Repeat("aB3", 4), strings.Repeat("xY_z-", 5), strings.Repeat("ab+C/", 5) + "==",
			strings.Repeat("f00d", 8), "aaaaaaaa-bbbb-cccc-dddd-eeeeeeeeeeee"},
		"recovery": {strings.Repeat("zoo ", 12), strings.Repeat("1. zoo\n", 12), strings.Repeat(`"zoo",`, 12), "aaaa-bbbb-cccc-dddd", "AAAA BBBB CCCC DDDD"},
		"number":   {"000-00~-0000", "GB00 MADE 0000 00", "de00 0000 0000 0000 0000 00", "QQ 12 34 56 C", "00000000T"},
		"cut":      {"madeup, " + filler + "is my password"},
		"tidied":   {"0000|0000|0000|0000"},
	} {
		for _, prompt := range prompts {
			if row := tidy("look at this, " + strings.ReplaceAll(prompt, "~", "")); row != "" {
				t.Errorf("%s: kept %q", kind, row)
			}
		}
	}
}

func TestOrdinaryPromptsAreKept(t *testing.T) {
	for _, prompt := range []string{
		"make the tests pass without a new dependency",
		"add a foreign key to the orders table",
		"why does the login page flicker",
		"rename parseConfigurationFile in internal/settings/loader_test.go",
		"what changed on 2026-03-01 12:30 in https://example.com/app/pull/1234",
		"how many tokens did that use",
	} {
		if tidy(prompt) != prompt {
			t.Errorf("dropped %q", prompt)
		}
	}
}

func TestAnyCardIsDropped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		digits, sum := rapid.SliceOfN(rapid.IntRange(0, 9), 12, 18).Draw(t, "digits"), 0
		card := ""
		for i, digit := range digits {
			card += strconv.Itoa(digit) + rapid.SampledFrom([]string{"", " ", "-", " - ", "\n", "\u00a0"}).Draw(t, "gap")
			if (len(digits)-i)%2 == 1 {
				digit = digit*2/10 + digit*2%10
			}
			sum += digit
		}
		card += strconv.Itoa((10 - sum%10) % 10) // Luhn's check digit
		if row := tidy("look at this " + rapid.String().Draw(t, "before") + card + rapid.String().Draw(t, "after")); row != "" {
			t.Fatalf("kept %q", row)
		}
	})
}
