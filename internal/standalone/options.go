package standalone

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/startuplint/startuplint/analyzers/settings"
	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/spelling"
)

const usage = `startuplint finds code that uses something before it is ready, or waits for it in the wrong place.

Usage:
  startuplint [flags] [packages]    analyze packages; the default is ./...
  startuplint map [flags] [packages]
                                    list each cache and piece of start-up state, with its verdict
  startuplint explain [CHECK]       list the checks, or explain one
  startuplint version
  go vet -vettool=$(which startuplint) ./...

Flags:
  -format FORMAT         text (default), json, sarif, github or markdown (with diagrams)
  -severity LEVEL        the least severity shown: error (default) or note; also under go vet
  -enable ID,...         switch on checks or whole analyzers, with their notes; also under go vet
  -disable ID,...        switch off checks or whole analyzers; also under go vet
  -C DIR                 run as if started in DIR
  -tags TAG,...          build tags, as for the go command
  -all-modules           let ./... go on into the modules below its folder
  -cache DIR|off         where results are kept between runs; the default is $STARTUPLINT_CACHE or the user's cache
  -config FILE           settings; the default is the nearest .startuplint.yaml at or above the module
  -baseline FILE         report only the findings that FILE lacks; the settings can name one too
  -no-baseline           report the findings in the settings' baseline too
  -write-baseline FILE   record the present findings in FILE
  -fix                   apply the fixes that are certainly safe
  -diff                  print those fixes as a patch, and change nothing
  -v                     show traces, uses and timings

Flags of map, besides -C, -tags, -all-modules, -cache and -config:
  -format FORMAT         text (default), json, html (one page) or mermaid (a diagram)
  -only TEXT             only the things whose name or package contains TEXT

Silence one finding with a comment on its line or the line above:
  //startuplint:ignore CHECK reason

Exit status: 0 clean, 1 findings, 2 error.
`

// The values of -format.
const (
	formatText     = "text"
	formatJSON     = "json"
	formatSARIF    = "sarif"
	formatGitHub   = "github"
	formatMarkdown = "markdown"
)

// options hold the command line. Their paths are absolute.
type options struct {
	dir          string
	format, tags string
	// choice holds -enable, -disable and -severity.
	choice                          settings.Settings
	config, baseline, writeBaseline string
	noBaseline                      bool
	fix, diff, verbose              bool
	allModules                      bool
	cache                           string
	// mapping tells that the subcommand is map, to which only belongs.
	mapping bool
	only    string
	// patterns is never empty.
	patterns []string
}

func parseOptions(args []string) (o options, err error) {
	flags := flag.NewFlagSet("startuplint", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	for name, list := range map[string]*[]string{"enable": &o.choice.Enable, "disable": &o.choice.Disable} {
		flags.Func(name, "", func(value string) error {
			*list = append(*list, check.SplitNames(value)...)
			return nil
		})
	}
	flags.StringVar(&o.format, "format", formatText, "")
	flags.StringVar(&o.choice.Severity, "severity", "", "")
	flags.StringVar(&o.only, "only", "", "")
	flags.StringVar(&o.dir, "C", ".", "")
	flags.StringVar(&o.tags, "tags", "", "")
	flags.BoolVar(&o.allModules, "all-modules", false, "")
	flags.StringVar(&o.cache, "cache", "", "")
	flags.StringVar(&o.config, "config", "", "")
	flags.StringVar(&o.baseline, "baseline", "", "")
	flags.StringVar(&o.writeBaseline, "write-baseline", "", "")
	flags.BoolVar(&o.noBaseline, "no-baseline", false, "")
	flags.BoolVar(&o.fix, "fix", false, "")
	flags.BoolVar(&o.diff, "diff", false, "")
	flags.BoolVar(&o.verbose, "v", false, "")
	version := flags.Bool("version", false, "")
	err = flags.Parse(args)
	if err == nil && flags.Arg(0) == "map" {
		o.mapping, err = true, flags.Parse(flags.Args()[1:])
	}
	if err != nil {
		return o, explainFlagError(flags, err)
	}
	if *version {
		return options{patterns: []string{"version"}}, nil
	}
	if o.patterns = flags.Args(); len(o.patterns) == 0 {
		o.patterns = []string{"./..."}
	}
	if err := o.validate(); err != nil {
		return o, err
	}
	return o, o.resolvePaths()
}

func explainFlagError(flags *flag.FlagSet, err error) error {
	name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: ")
	if !unknown {
		return err
	}
	valid := []string{"-format=json"}
	flags.VisitAll(func(f *flag.Flag) { valid = append(valid, "-"+f.Name) })
	return fmt.Errorf("%w\nstartuplint -h lists the flags", spelling.Unknown("flag", name, valid))
}

func (o options) validate() error {
	for _, pattern := range o.patterns {
		if pattern == "-h" || pattern == "-help" || pattern == "--help" {
			return flag.ErrHelp
		} else if strings.HasPrefix(pattern, "-") {
			return fmt.Errorf("%s follows %s; flags come first", pattern, o.patterns[0])
		}
	}
	if o.mapping {
		return o.validateMap()
	}
	switch formats := []string{formatText, formatJSON, formatSARIF, formatGitHub, formatMarkdown}; {
	case !slices.Contains(formats, o.format):
		return spelling.Unknown("format", o.format, formats)
	case o.noBaseline && o.baseline != "":
		return errors.New("-no-baseline cannot be combined with -baseline")
	case o.only != "":
		return errors.New("-only belongs to startuplint map")
	case o.diff && o.format != formatText:
		return errors.New("-diff prints a patch, so it cannot be combined with -format")
	case o.writeBaseline != "" && (o.baseline != "" || o.fix || o.diff):
		return errors.New("-write-baseline records every finding, so it cannot be combined with -baseline, -fix or -diff")
	}
	return nil
}

func (o options) validateMap() error {
	switch {
	case mapFormats[o.format] == nil:
		return spelling.Unknown("format", o.format, slices.Sorted(maps.Keys(mapFormats)))
	case o.baseline != "", o.writeBaseline != "", o.fix, o.diff:
		return errors.New("map shows every verdict and changes nothing, so it takes no -baseline, -write-baseline, -fix or -diff")
	}
	return nil
}

func (o options) needsTimeline() bool { return o.mapping || o.format == formatMarkdown }

func (o options) appliesBaseline() bool { return !o.noBaseline && !o.mapping && o.writeBaseline == "" }

func (o *options) resolvePaths() (err error) {
	if o.dir, err = filepath.Abs(o.dir); err != nil {
		return err
	}
	if info, err := os.Stat(o.dir); err != nil {
		return fmt.Errorf("-C: %w", err)
	} else if !info.IsDir() {
		return fmt.Errorf("-C: %s is not a folder", o.dir)
	}
	for _, file := range []*string{&o.config, &o.baseline, &o.writeBaseline} {
		if *file != "" && !filepath.IsAbs(*file) {
			*file = filepath.Join(o.dir, *file)
		}
	}
	return nil
}
