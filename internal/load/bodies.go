package load

import "bytes"

// emptyBodies cuts all but the line breaks out of the bodies of top-level functions, in place. Skipping over a body
// costs a small part of parsing it, and most of a program's source is in bodies that are never read.
func emptyBodies(source []byte) []byte {
	out := source[:0]
	copied := 0 // source[:copied] is accounted for in out.
	depth := 0
	inSignature := false
	for i := 0; i < len(source); i = skipToken(source, i) {
		switch source[i] {
		case '\n', ';':
			if depth == 0 {
				inSignature = source[i] == '\n' && startsFunc(source[i+1:])
			}
		case '/':
			// A comment may hide the end of a declaration, or stand between "struct" and its brace.
			inSignature = inSignature && depth > 0
		case '(', '[':
			depth++
		case ')', ']', '}':
			depth--
		case '{':
			if depth != 0 || !inSignature || opensType(source[copied:i]) {
				depth++
				continue
			}
			end := closingBrace(source, i)
			lines := bytes.Count(source[i:end], []byte{'\n'})
			out = append(out, source[copied:i+1]...)
			for range lines {
				out = append(out, '\n')
			}
			copied, i, inSignature = end, end, false
		}
	}
	return append(out, source[copied:]...)
}

func startsFunc(line []byte) bool {
	return bytes.HasPrefix(line, []byte("func ")) || bytes.HasPrefix(line, []byte("func("))
}

// opensType reports whether a brace after this text may belong to a struct or interface type in a signature.
func opensType(before []byte) bool {
	before = bytes.TrimRight(before, " \t\r")
	return bytes.HasSuffix(before, []byte("struct")) || bytes.HasSuffix(before, []byte("interface"))
}

// closingBrace returns the offset of the brace that closes the one at open, or len(source) if there is none.
func closingBrace(source []byte, open int) int {
	depth := 0
	for i := open; i < len(source); i = skipToken(source, i) {
		switch source[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(source)
}

// skipToken returns the offset after the comment or quoted literal that starts at i, or else after the byte there.
func skipToken(source []byte, i int) int {
	if i < len(source) && opensText[source[i]] {
		return skipText(source, i)
	}
	return i + 1
}

var opensText = [256]bool{'"': true, '\'': true, '`': true, '/': true}

func skipText(source []byte, i int) int {
	// find returns the offset of end at or after from, or len(source).
	find := func(from int, end string) int {
		if n := bytes.Index(source[from:], []byte(end)); n >= 0 {
			return from + n
		}
		return len(source)
	}
	switch first := source[i]; {
	case first == '`':
		return find(i+1, "`") + 1
	case first != '/':
		for i++; i < len(source) && source[i] != first && source[i] != '\n'; i++ {
			if source[i] == '\\' {
				i++
			}
		}
	case bytes.HasPrefix(source[i:], []byte("//")):
		return find(i+2, "\n")
	case bytes.HasPrefix(source[i:], []byte("/*")):
		return find(i+2, "*/") + 2
	}
	return i + 1
}
