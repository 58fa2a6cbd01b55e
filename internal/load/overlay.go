package load

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// An overlay maps the path of a file to that of the file which stands in for it, as the go command's -overlay does.
type overlay map[string]string

// flagWord matches one word of GOFLAGS, which may be quoted as a whole.
var flagWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// readOverlay returns the overlay that goFlags name, if any. Paths are relative to dir.
func readOverlay(dir, goFlags string) (overlay, error) {
	file := ""
	for _, word := range flagWord.FindAllString(goFlags, -1) {
		if name, value, _ := strings.Cut(strings.Trim(word, `'"`), "="); strings.TrimLeft(name, "-") == "overlay" {
			file = value
		}
	}
	if file == "" {
		return nil, nil
	}
	data, err := os.ReadFile(inFolder(dir, file))
	if err != nil {
		return nil, fmt.Errorf("-overlay in GOFLAGS: %w", err)
	}
	var content struct{ Replace map[string]string }
	if err := json.Unmarshal(data, &content); err != nil {
		return nil, fmt.Errorf("-overlay in GOFLAGS: %s: %w", file, err)
	}
	o := overlay{}
	for replaced, actual := range content.Replace {
		o[filepath.Clean(inFolder(dir, replaced))] = inFolder(dir, actual)
	}
	return o, nil
}

// actual returns the files to read in place of the given ones.
func (o overlay) actual(files []string) []string {
	actual := make([]string, len(files))
	for i, file := range files {
		actual[i] = cmp.Or(o[file], file)
	}
	return actual
}
