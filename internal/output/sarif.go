package output

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/startuplint/startuplint/internal/check"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sourceRoot  = "%SRCROOT%"
)

// The part of SARIF 2.1.0 that GitHub code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               check.ID  `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Enabled bool   `json:"enabled"`
			Level   string `json:"level"`
		} `json:"defaultConfiguration"`
		Properties struct {
			Tags []string `json:"tags"`
		} `json:"properties"`
	}
	sarifText struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifResult struct {
		RuleID       check.ID          `json:"ruleId"`
		RuleIndex    int               `json:"ruleIndex"`
		Level        string            `json:"level"`
		Message      sarifText         `json:"message"`
		Locations    []sarifLocation   `json:"locations"`
		Related      []sarifLocation   `json:"relatedLocations,omitempty"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		CodeFlows    []sarifCodeFlow   `json:"codeFlows,omitempty"`
	}
	sarifCodeFlow struct {
		ThreadFlows []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Locations []sarifFlowStep `json:"locations"`
	}
	sarifFlowStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI  string `json:"uri"`
				Base string `json:"uriBaseId,omitempty"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn,omitempty"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
)

// SARIF writes the report as a SARIF 2.1.0 log.
func SARIF(w io.Writer, r Report) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "startuplint", Version: r.Version}
	for _, entry := range check.Catalog() {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule(entry))
	}
	invocation := sarifInvocation{Successful: len(r.Errors) == 0}
	for _, message := range r.Errors {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: "error", Message: literal(message)})
	}
	for _, gap := range r.Gaps {
		invocation.Notifications = append(invocation.Notifications,
			sarifNotification{"warning", literal(gap.Reason), []sarifLocation{r.location(gap.Position)}})
	}
	run.Invocations = []sarifInvocation{invocation}
	for _, f := range r.Findings {
		run.Results = append(run.Results, r.result(f))
	}
	return writeJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

// Even in plain text, SARIF reads brackets as a link and braces as a placeholder.
var escapeSARIF = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// literal returns a message that viewers show as it is, though it may quote the source.
func literal(text string) sarifText { return sarifText{Text: escapeSARIF.Replace(text)} }

func rule(entry check.Entry) sarifRule {
	text := entry.Text()
	introduction, _, _ := strings.Cut(text, "\n### ")
	rule := sarifRule{
		ID:               entry.ID,
		ShortDescription: sarifText{Text: entry.Summary},
		FullDescription:  sarifText{Text: strings.Join(strings.Fields(introduction), " ")},
		Help:             sarifText{Text: Plain(text), Markdown: text},
	}
	rule.Default.Enabled, rule.Default.Level = !entry.OptIn, check.Error.String()
	rule.Properties.Tags = []string{"reliability", entry.Analyzer}
	return rule
}

func (r Report) result(f Finding) sarifResult {
	place := r.location(f.Position)
	place.Physical.Region.StartColumn = len(utf16.Encode([]rune(f.beforeColumn()))) + 1
	result := sarifResult{
		RuleID:       f.Check,
		RuleIndex:    slices.Index(check.IDs(), string(f.Check)),
		Level:        f.Severity.String(),
		Message:      literal(f.Message),
		Locations:    []sarifLocation{place},
		Fingerprints: map[string]string{"startuplint/v1": f.Fingerprint},
	}
	for i, use := range check.Distinct(f.Uses) {
		location := r.location(use.Position)
		// The schema wants related locations to differ, which two uses on one line would not.
		location.ID, location.Message = i+1, literal(describeUse(use))
		result.Related = append(result.Related, location)
	}
	var flow sarifThreadFlow
	for _, step := range f.Trace {
		location := r.location(step.Position)
		location.Message = literal(step.Note)
		flow.Locations = append(flow.Locations, sarifFlowStep{location})
	}
	if len(flow.Locations) > 0 {
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
	}
	return result
}

func (r Report) location(p check.Position) (l sarifLocation) {
	uri := url.URL{Path: slashPath(r.Dir, p.File)}
	if filepath.IsAbs(Relative(r.Dir, p.File)) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	} else {
		l.Physical.Artifact.Base = sourceRoot
	}
	l.Physical.Artifact.URI, l.Physical.Region.StartLine = uri.String(), max(p.Line, 1)
	return l
}
