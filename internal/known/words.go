package known

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// cutWord returns an identifier's first word, and what follows it: "parseHTTPReply" has the words parse, HTTP and Reply.
func cutWord(name string) (word, rest string) {
	name = strings.TrimLeftFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	afterUpper := false
	for i, r := range name {
		if !unicode.IsLetter(r) {
			return name[:i], name[i:]
		}
		isUpper := unicode.IsUpper(r)
		if isUpper && i > 0 {
			next, _ := utf8.DecodeRuneInString(name[i+utf8.RuneLen(r):])
			if endsAcronym := unicode.IsLower(next); endsAcronym || !afterUpper {
				return name[:i], name[i:]
			}
		}
		afterUpper = isUpper
	}
	return name, ""
}

// isAmong reports whether the set has the words, joined and in lower case. It is asked too often to allocate.
func isAmong(set map[string]bool, words ...string) bool {
	joined := make([]byte, 0, 64)
	for _, word := range words {
		for _, r := range word {
			joined = utf8.AppendRune(joined, unicode.ToLower(r))
		}
	}
	return set[string(joined)]
}

// begins reports whether a name's first word is in the set. Its first two count as one too, as in "ShutDown".
func begins(name string, set map[string]bool) bool {
	first, rest := cutWord(name)
	second, _ := cutWord(rest)
	return isAmong(set, first) || isAmong(set, first, second)
}

// mentions reports whether any word of a name is in the set.
func mentions(name string, set map[string]bool) bool {
	for word, rest := cutWord(name); word != ""; word, rest = cutWord(rest) {
		if isAmong(set, word) {
			return true
		}
	}
	return false
}

// ends reports whether a name's last word is in the set.
func ends(name string, set map[string]bool) bool {
	last := ""
	for word, rest := cutWord(name); word != ""; word, rest = cutWord(rest) {
		last = word
	}
	return isAmong(set, last)
}
