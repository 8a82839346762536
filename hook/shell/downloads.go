package shell

import (
	"cmp"
	"strings"

	"deputy/hook/shell/partial"
)

func curl(m *machine, c *command) string {
	names := c.all("o output")
	if c.has("O remote-name") {
		names = append(names, downloadNames(c.operands)...)
	}
	m.writeIn(c.value("output-dir"), names)
	return partial.Unknown
}

func wget(m *machine, c *command) string {
	if c.has("O output-document") {
		m.writeIn("", c.all("O output-document"))
	} else {
		m.writeIn(cmp.Or(c.value("P directory-prefix"), "."), downloadNames(c.operands))
	}
	return partial.Unknown
}

func downloadNames(urls []string) []string {
	var names []string
	for _, url := range urls {
		url, _, _ = strings.Cut(partial.Literal(url), "?")
		if _, address, _ := strings.Cut(url, "://"); strings.Contains(address, "/") {
			names = append(names, address[strings.LastIndexByte(address, '/')+1:])
		}
	}
	return names
}
