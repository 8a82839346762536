package model

import (
	"bytes"
	_ "embed"
	"encoding/gob"
	"sync"
)

// derived is the output of Derive for the built-in text. Training takes seconds, so "go generate"
// does it once and no rebuild of a hook has to.
//
//go:embed lexicon.gob
var derived []byte

// Builtin returns the built-in lexicon.
var Builtin = sync.OnceValue(func() *Derived {
	var l Derived
	if err := gob.NewDecoder(bytes.NewReader(derived)).Decode(&l); err != nil {
		panic("lexicon.gob is damaged; run go generate ./...: " + err.Error())
	}
	return &l
})
