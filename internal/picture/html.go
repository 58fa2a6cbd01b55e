package picture

import (
	"embed"
	"html/template"
	"io"
	"io/fs"

	"github.com/startuplint/startuplint/internal/output"
)

//go:embed web
var web embed.FS

// HTML writes the map as one page that needs no other file and no network.
func HTML(w io.Writer, m output.Map) error {
	frame, err := template.ParseFS(web, "web/page.html")
	if err != nil {
		return err
	}
	style, err := joined("web/*.css")
	if err != nil {
		return err
	}
	script, err := joined("web/*.js")
	if err != nil {
		return err
	}
	return frame.Execute(w, struct {
		Version string
		Style   template.CSS
		Script  template.JS
		Data    page
	}{m.Version, template.CSS(style), template.JS(script), newPage(m)})
}

func joined(pattern string) ([]byte, error) {
	names, err := fs.Glob(web, pattern)
	if err != nil {
		return nil, err
	}
	var all []byte
	for _, name := range names {
		content, err := web.ReadFile(name)
		if err != nil {
			return nil, err
		}
		all = append(all, content...)
	}
	return all, nil
}
