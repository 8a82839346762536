package catalog

import (
	"encoding/json"
	"errors"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"deputy/sources/diag"
	"deputy/sources/textfile"
)

// object is a JSON value. The client's files are read key by key, so that one odd value does not
// cost the rest.
type object = gjson.Result

func loadObject(path string) (object, error) {
	text, err := textfile.Read(path)
	if err != nil || strings.TrimSpace(text) == "" {
		return object{}, err
	}
	var keys map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &keys); err != nil {
		problem := diag.Problem{Path: path, Line: 1, Cause: "not a JSON object, so the client ignores the file"}
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem.Line = textfile.Line(text, int(syntax.Offset)-1)
			problem.Cause = "not valid JSON (" + syntax.Error() + "), so the client ignores the file"
		}
		return object{}, problem
	}
	return gjson.Parse(text), nil
}

// object reads a JSON file. A missing file is an empty one; any other fault is reported.
func (s *search) object(path string) (value object, ok bool) {
	s.consult(path)
	value, err := s.objects.Get(path, loadObject)
	if err != nil && !textfile.Missing(err) {
		s.Notices = append(s.Notices, problemOf(path, err))
		return value, false
	}
	return value, true
}

// list returns what a folder holds, by name. A missing folder is an empty one.
func (s *search) list(dir string) []os.DirEntry {
	s.consult(dir)
	entries, err := s.listings.Get(dir, os.ReadDir)
	if err != nil && !textfile.Missing(err) {
		s.Skipped = append(s.Skipped, problemOf(dir, err))
	}
	return entries
}

func (s *search) exists(path string) bool {
	s.consult(path)
	_, err := os.Stat(path)
	return err == nil
}

// realPath follows every symbolic link in path, if it can.
func (s *search) realPath(path string) string {
	resolved, _ := s.realPaths.Get(path, func(path string) (string, error) { return textfile.Real(path), nil })
	return resolved
}

// linkTarget returns the real path of a file whose folder is already real.
func linkTarget(path string) (string, error) {
	if _, err := os.Readlink(path); err != nil {
		return path, err
	}
	return textfile.Real(path), nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isLink(entry os.DirEntry) bool { return entry.Type()&(os.ModeSymlink|os.ModeIrregular) != 0 }

func problemOf(path string, err error) diag.Problem {
	if problem, ok := errors.AsType[diag.Problem](err); ok {
		return problem
	}
	return textfile.Problem(path, err)
}
