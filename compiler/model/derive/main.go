// Derive trains the built-in lexicon from its text and writes it to the file that it is given.
package main

import (
	"bytes"
	"encoding/gob"
	"log"
	"os"

	"deputy/compiler/model"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: derive FILE")
	}
	if err := derive(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func derive(path string) error {
	l, err := model.Derive()
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(l); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}
