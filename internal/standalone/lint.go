package standalone

import (
	"context"
	"path/filepath"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/output"
	"github.com/startuplint/startuplint/internal/picture"
)

func (c Command) lint(ctx context.Context, o options) (Status, error) {
	if o.writeBaseline != "" {
		if err := checkBaselineTarget(o.writeBaseline); err != nil {
			return Failed, err
		}
	}
	s, err := c.survey(ctx, o)
	if err != nil {
		return Failed, err
	}
	if o.writeBaseline != "" {
		c.writeBaseline(o, s)
	} else {
		c.applyBaselines(o, s)
	}
	hidden := s.dropHidden()
	if o.diff {
		err = c.printFixes(o, s)
	} else {
		if o.fix {
			c.applyFixes(o, s)
		}
		err = c.print(o, s)
	}
	for _, message := range s.errors {
		c.say("%s", message)
	}
	c.sayWhatIsLeftOut(s, hidden)
	switch {
	case len(s.errors) > 0:
		return Failed, err
	case len(s.found) > 0:
		return Findings, err
	}
	return Clean, err
}

func (c Command) print(o options, s *survey) error {
	report := output.Report{Findings: s.findings(), Gaps: s.gaps(), Errors: s.errors, Dir: o.dir, Version: version()}
	switch o.format {
	case formatJSON:
		return output.JSON(c.Stdout, report)
	case formatSARIF:
		return output.SARIF(c.Stdout, c.fromWorkspace(report))
	case formatGitHub:
		return output.GitHub(c.Stdout, c.fromWorkspace(report))
	case formatMarkdown:
		return picture.Markdown(c.Stdout, s.mapIn(c.fromWorkspace(report).Dir))
	}
	err := output.Text(c.Stdout, report, c.style(o))
	if c.Stderr.Terminal && len(s.found) > 0 {
		c.say("%s; for the reasons and the remedy, run: startuplint explain %s",
			count(len(s.found), "finding", "findings"), s.found[0].Check)
	}
	return err
}

func (c Command) style(o options) output.Style {
	return output.Style{
		Detail: c.Stdout.Terminal || o.verbose,
		Colour: c.Stdout.Terminal && c.Getenv("NO_COLOR") == "" && c.Getenv("TERM") != "dumb",
	}
}

// sayWhatIsLeftOut keeps silence from passing for safety.
func (c Command) sayWhatIsLeftOut(s *survey, hidden int) {
	if hidden > 0 {
		c.say("%s hidden; -severity=note shows notes", count(hidden, "note is", "notes are"))
	}
	unknown := 0
	for _, thing := range s.things() {
		if thing.Kind == check.Cache && thing.Verdict == check.Unknown {
			unknown++
		}
	}
	if unknown > 0 {
		c.say("the verdict on %s is unknown; startuplint map says why", count(unknown, "cache", "caches"))
	} else if gaps := len(s.gaps()); gaps > 0 {
		c.say("a limit on size cut the analysis short in %s; startuplint map says where", count(gaps, "place", "places"))
	}
}

// fromWorkspace makes paths relative to the repository inside GitHub Actions, which resolves them from there even if
// the module lies in a folder below.
func (c Command) fromWorkspace(report output.Report) output.Report {
	if root := c.Getenv("GITHUB_WORKSPACE"); root != "" && !filepath.IsAbs(output.Relative(root, report.Dir)) {
		report.Dir = root
	}
	return report
}
