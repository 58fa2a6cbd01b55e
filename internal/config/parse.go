package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/spelling"
)

// maxSize is far above any real settings file, and bounds the work that a wrong one can cause.
const maxSize = 1_000_000

const noBreakSpace = '\u00A0'

// A key is one entry of the settings file. It fills either a list or a single value.
type key struct {
	list     *[]string
	single   *string
	validate func(string) error
}

func keysOf(s *settings.Settings) map[string]key {
	return map[string]key{
		"enable":     {list: &s.Enable, validate: check.ValidateName},
		"disable":    {list: &s.Disable, validate: check.ValidateName},
		"severity":   {single: &s.Severity, validate: validateSeverity},
		"baseline":   {single: &s.Baseline, validate: validateFile},
		"exclude":    {list: &s.Exclude, validate: validatePattern},
		"launchers":  {list: &s.Launchers, validate: validateFunction},
		"waits":      {list: &s.Waits, validate: validateFunction},
		"polls":      {list: &s.Polls, validate: validateFunction},
		"publishers": {list: &s.Publishers, validate: validateFunction},
	}
}

func (k key) shape() string {
	if k.single != nil {
		return "one value"
	}
	return "a list of strings, with no empty or nested entry"
}

func (k key) add(name, entry string) error {
	if err := k.validate(entry); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	switch {
	case k.list != nil:
		*k.list = append(*k.list, entry)
	case *k.single != "":
		return fmt.Errorf("%s takes %s", name, k.shape())
	default:
		*k.single = entry
	}
	return nil
}

// Read returns the settings in a file.
func Read(file string) (settings.Settings, error) {
	f, err := os.Open(file)
	if err != nil {
		return settings.Settings{}, fmt.Errorf("reading settings: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxSize+1))
	if err != nil {
		return settings.Settings{}, fmt.Errorf("reading settings: %w", err)
	}
	s, err := Parse(data)
	if err != nil {
		return settings.Settings{}, fmt.Errorf("%s: %w", file, err)
	}
	s.Root, err = filepath.Abs(filepath.Dir(file))
	return s, err
}

// Parse returns the settings in a YAML document. An empty one gives the defaults.
func Parse(data []byte) (settings.Settings, error) {
	var s settings.Settings
	if len(data) > maxSize {
		return s, errors.New("the settings are larger than 1 MB")
	}
	root, err := onlyDocument(data)
	if err != nil || root == nil {
		return s, err
	}
	if root.Kind != yaml.MappingNode {
		return s, at(root, errors.New(`expected keys with lists, such as "disable: [poll-in-getter]"`))
	}
	keys, seen := keysOf(&s), map[string]bool{}
	for pair := range slices.Chunk(root.Content, 2) {
		name := resolve(pair[0]).Value
		k, ok := keys[name]
		if !ok {
			return s, at(pair[0], spelling.Unknown("key", name, slices.Sorted(maps.Keys(keys))))
		}
		if seen[name] {
			return s, at(pair[0], fmt.Errorf("%s appears twice; merge the two", name))
		}
		seen[name] = true
		if err := k.read(name, resolve(pair[1])); err != nil {
			return s, err
		}
	}
	return s, nil
}

// onlyDocument returns the one document that has content, or nil. Aliases stay unexpanded.
func onlyDocument(data []byte) (root *yaml.Node, _ error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case err == io.EOF:
			return root, nil
		case err != nil:
			return nil, explainYAML(data, err)
		case len(document.Content) == 0 || isNull(document.Content[0]):
		case root != nil:
			return nil, at(&document, errors.New("a second YAML document starts here; merge the two"))
		default:
			root = document.Content[0]
		}
	}
}

// explainYAML adds the likely cause to the errors that an unquoted pattern, a tab or pasted text gives.
func explainYAML(data []byte, err error) error {
	switch text := err.Error(); {
	case strings.Contains(text, "alphabetic or numeric character"), strings.Contains(text, "unknown anchor"):
		return fmt.Errorf("%w (a pattern that starts with * needs quotes)", err)
	case strings.Contains(text, "cannot start any token") && bytes.Contains(data, []byte("\n\t")):
		return fmt.Errorf("%w (YAML is indented with spaces, not tabs)", err)
	case bytes.Contains(data, []byte("```")):
		return fmt.Errorf("%w (remove the ``` lines of Markdown)", err)
	case bytes.ContainsRune(data, noBreakSpace):
		return fmt.Errorf("%w (the file has a no-break space; YAML needs a plain one)", err)
	}
	return err
}

// read accepts a list, or a single entry. Since lists do not nest, aliases cannot multiply.
func (k key) read(name string, value *yaml.Node) error {
	entries := []*yaml.Node{value}
	if isNull(value) {
		return nil
	} else if value.Kind == yaml.SequenceNode {
		entries = value.Content
	}
	size := 0
	for _, entry := range entries {
		text := resolve(entry)
		if text.Kind != yaml.ScalarNode || isNull(text) {
			return at(entry, fmt.Errorf("%s takes %s", name, k.shape()))
		}
		if size += len(text.Value); size > maxSize {
			return at(entry, fmt.Errorf("aliases expand %s to more than 1 MB", name))
		}
		if err := k.add(name, text.Value); err != nil {
			return at(entry, err)
		}
	}
	return nil
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func at(n *yaml.Node, err error) error { return fmt.Errorf("line %d: %w", n.Line, err) }

// A List is the value of a key in JSON, where one string may stand for a list of it.
type List []string

// UnmarshalJSON implements json.Unmarshaler.
func (list *List) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		*list = make(List, 1)
		return json.Unmarshal(data, &(*list)[0])
	}
	return json.Unmarshal(data, (*[]string)(list))
}

// FromLists returns the settings that a file with these keys and lists would give.
func FromLists(lists map[string]List) (settings.Settings, error) {
	var s settings.Settings
	keys := keysOf(&s)
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		k, ok := keys[name]
		if !ok {
			return s, spelling.Unknown("key", name, slices.Sorted(maps.Keys(keys)))
		}
		for _, entry := range lists[name] {
			if err := k.add(name, entry); err != nil {
				return s, err
			}
		}
	}
	return s, nil
}

func validateSeverity(name string) error {
	_, err := check.ParseSeverity(name)
	return err
}

func validateFile(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the name is empty; name a file, or leave the key out")
	case strings.Contains(name, `\`):
		return fmt.Errorf("%s has a backslash; separate folders with / on every system", name)
	}
	return nil
}

func validatePattern(pattern string) error {
	switch {
	case strings.TrimSpace(pattern) == "":
		return errors.New("an empty pattern would exclude everything")
	case strings.Contains(pattern, `\`):
		return fmt.Errorf("pattern %q has a backslash; separate folders with / on every system", pattern)
	case strings.HasSuffix(pattern, "/..."):
		return fmt.Errorf("pattern %q names packages; leave out the dots to name the folder", pattern)
	case strings.HasPrefix(pattern, "!"):
		return fmt.Errorf("pattern %q is negated, which is not supported", pattern)
	case !doublestar.ValidatePattern(pattern):
		return fmt.Errorf("pattern %q has an unmatched or empty bracket", pattern)
	}
	return nil
}

// functionName matches pkg.Func, pkg.Type.Method, (pkg.Type).Method and (*pkg.Type).Method.
var functionName = regexp.MustCompile(`^([^\s()*]+|\(\*?[^\s()*]+\.[\pL_][\pL\pN_]*\))\.[\pL_][\pL\pN_]*$`)

func validateFunction(name string) error {
	if !functionName.MatchString(name) {
		return fmt.Errorf("%q names no function; write example.com/pkg.Func or example.com/pkg.Type.Method", name)
	}
	return nil
}
