package output

import (
	"io"

	"github.com/startuplint/startuplint/internal/check"
)

// These field names are a promise to the programs that read them: add, but never rename.
type (
	jsonReport struct {
		Findings []jsonFinding `json:"findings"`
		Gaps     []jsonGap     `json:"gaps"`
	}
	jsonFinding struct {
		Analyzer string      `json:"analyzer"`
		Check    check.ID    `json:"check"`
		File     string      `json:"file"`
		Line     int         `json:"line"`
		Column   int         `json:"column"`
		Function string      `json:"function"`
		Message  string      `json:"message"`
		Severity string      `json:"severity"`
		Harm     string      `json:"harm"`
		Uses     []jsonPlace `json:"uses"`
		Trace    []jsonStep  `json:"trace"`
	}
	jsonPlace struct {
		File     string `json:"file"`
		Line     int    `json:"line"`
		Function string `json:"function"`
	}
	jsonGap struct {
		jsonPlace
		Reason string `json:"reason"`
	}
	jsonMap struct {
		Things []jsonThing `json:"things"`
		Gaps   []jsonGap   `json:"gaps"`
	}
	jsonThing struct {
		Kind check.ThingKind `json:"kind"`
		Name string          `json:"name"`
		jsonJudged
		Starts []jsonPlace  `json:"starts"`
		Waits  []jsonPlace  `json:"waits"`
		Uses   []jsonJudged `json:"uses"`
	}
	jsonJudged struct {
		jsonPlace
		Verdict string `json:"verdict"`
		Reason  string `json:"reason"`
	}
	jsonStep struct {
		File string `json:"file"`
		Line int    `json:"line"`
		Note string `json:"note"`
	}
)

// JSON writes the report as one JSON object. Its lists are never null.
func JSON(w io.Writer, r Report) error {
	in := jsonBase(r.Dir)
	return writeJSON(w, jsonReport{convert(r.Findings, in.finding), convert(r.Gaps, in.gap)})
}

// MapJSON writes the map as one JSON object. Its lists are never null.
func MapJSON(w io.Writer, m Map) error {
	in := jsonBase(m.Dir)
	return writeJSON(w, jsonMap{convert(m.Things, in.thing), convert(m.Gaps, in.gap)})
}

// convert never returns nil.
func convert[From, To any](list []From, f func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = f(element)
	}
	return converted
}

// A jsonBase is the folder to which paths are made relative.
type jsonBase string

func (in jsonBase) path(file string) string { return slashPath(string(in), file) }

func (in jsonBase) place(p check.Place) jsonPlace {
	return jsonPlace{in.path(p.File), p.Line, p.Function}
}

func (in jsonBase) event(e check.Event) jsonPlace { return in.place(e.Place) }

func (in jsonBase) gap(g check.Gap) jsonGap { return jsonGap{in.place(g.Place), g.Reason} }

func (in jsonBase) finding(f Finding) jsonFinding {
	entry, _ := check.Lookup(f.Check)
	return jsonFinding{
		Analyzer: entry.Analyzer, Check: f.Check, File: in.path(f.File), Line: f.Line, Column: f.Column,
		Function: f.Function, Message: f.Message, Severity: f.Severity.String(), Harm: f.Harm,
		Uses:  convert(check.Distinct(f.Uses), func(u check.Use) jsonPlace { return in.place(u.Place) }),
		Trace: convert(f.Trace, func(s check.Step) jsonStep { return jsonStep{in.path(s.File), s.Line, s.Note} }),
	}
}

func (in jsonBase) thing(t check.Thing) jsonThing {
	return jsonThing{
		Kind: t.Kind, Name: t.Name, jsonJudged: jsonJudged{in.place(t.Place), t.Verdict.String(), t.Reason},
		Starts: convert(t.Starts, in.event), Waits: convert(t.Waits, in.event),
		Uses: convert(t.Uses, func(u check.JudgedUse) jsonJudged {
			return jsonJudged{in.place(u.Place), u.Verdict.String(), u.Reason}
		}),
	}
}
