package script

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"deputy/hook/shell/partial"
)

func env(language Language) Env {
	return Env{Language: language, Args: []string{"given"}, Getenv: func(string) string { return partial.Unknown }}
}

// Each program writes "d/given", removes "old", and only mentions "quoted".
var programs = [...]string{
	Python:     "def put(p):\n  open(f'd/{p}', 'w')  # open('quoted', 'w')\nput(sys.argv[1]); os.remove('old')\n'''\nos.remove('quoted')'''",
	JavaScript: "/* fs.rmSync('quoted') */ [process.argv[1]].map(p => fs.writeFileSync(`d/${p}`, /'/)); require('fs').rmSync('old')",
	Ruby:       "s = <<~END\n  File.delete 'quoted'\nEND\n%w[given].each { |p| File.write \"d/#{p}\", s }\nFile.delete 'old'",
	Perl:       "s{unlink 'quoted'}{'}; my $p = $ARGV[0]; open(F, '>', 'd/' . $p); unlink q(old);",
	PHP:        "$p = $argv[1]; fopen(\"d/$p\", 'a'); // unlink('quoted')\nunlink('old');",
}

func TestEveryLanguage(t *testing.T) {
	want := []Effect{{Write, []string{"d/given"}}, {Run, []string{"rm", "--", "old"}}}
	for language, program := range programs {
		got, _ := Analyze(program, env(Language(language)))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s\n%s", program, diff)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for language, program := range programs {
		f.Add(uint8(language), program)
	}
	f.Fuzz(func(t *testing.T, language uint8, program string) {
		AwkOutputs(program, nil)
		effects, _ := Analyze(program, env(Language(int(language)%len(programs))))
		for _, effect := range effects {
			if len(effect.Args) == 0 {
				t.Errorf("an effect with no arguments: %v", effect)
			}
		}
	})
}
