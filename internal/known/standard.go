package known

import "strings"

// standardPackages lists the standard library by the first element of a path, and then by the second. A module may be
// named "database/app" or "index", so the first alone proves nothing. "." stands for the first element by itself.
var standardPackages = func() map[string]map[string]bool {
	packages := map[string]map[string]bool{}
	for root := range setOf(`bufio bytes cmp context embed errors expvar flag fmt iter maps plugin reflect simd slices sort
		strconv strings structs syscall unique unsafe uuid weak`) {
		packages[root] = setOf(".")
	}
	for root, second := range map[string]string{
		"archive":   "tar zip",
		"compress":  "bzip2 flate gzip lzw zlib",
		"container": "heap list ring",
		"crypto": `. aes cipher des dsa ecdh ecdsa ed25519 elliptic fips140 hkdf hmac hpke md5 mldsa mlkem pbkdf2 rand rc4 rsa
			sha1 sha256 sha3 sha512 subtle tls x509`,
		"database": "sql",
		"debug":    "buildinfo dwarf elf gosym macho pe plan9obj",
		"encoding": ". ascii85 asn1 base32 base64 binary csv gob hex json pem xml",
		"go":       "ast build constant doc format importer parser printer scanner token types version",
		"hash":     ". adler32 crc32 crc64 fnv maphash",
		"html":     ". template",
		"image":    ". color draw gif jpeg png",
		"index":    "suffixarray",
		"io":       ". fs ioutil",
		"log":      ". slog syslog",
		"math":     ". big bits cmplx rand",
		"mime":     ". multipart quotedprintable",
		"net":      ". http mail netip rpc smtp textproto url",
		"os":       ". exec signal user",
		"path":     ". filepath",
		"regexp":   ". syntax",
		"runtime":  ". cgo coverage debug metrics pprof race trace",
		"sync":     ". atomic",
		"testing":  ". cryptotest fstest iotest quick slogtest synctest",
		"text":     "scanner tabwriter template",
		"time":     ". tzdata",
		"unicode":  ". utf16 utf8",
	} {
		packages[root] = setOf(second)
	}
	return packages
}()

// standing tells whether a path begins like one of the standard library, and whether it is one.
func standing(path string) (resembles, is bool) {
	root, rest, nested := strings.Cut(path, "/")
	second, _, _ := strings.Cut(rest, "/")
	if !nested {
		second = "."
	}
	return standardPackages[root] != nil, standardPackages[root][second]
}

// MayBeStandard reports whether a package that belongs to no module is part of the standard library, whose own
// internal and vendored packages count too.
func MayBeStandard(path string) bool {
	resembles, _ := standing(path)
	return resembles || strings.HasPrefix(path, "internal/") || strings.HasPrefix(path, "vendor/")
}
