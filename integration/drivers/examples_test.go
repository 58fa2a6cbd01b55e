package drivers

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/imports"

	"github.com/startuplint/startuplint/internal/check"
	"github.com/startuplint/startuplint/internal/checktest"
)

// exampleHeader has every import that an example may leave unsaid.
const exampleHeader = `package example

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

`

const integrationModule = "github.com/startuplint/startuplint/integration"

// kubernetesProject returns a module with the files of a txtar archive and the requirements of the integration module.
// Its folder is new, so go vet has cached nothing for it: a result cached for a dependency would lack its findings.
func kubernetesProject(t *testing.T, module, archive string) project {
	dir := checktest.Folder(t, archive)
	for _, name := range []string{"go.mod", "go.sum"} {
		content := checktest.Read(t, filepath.Join("..", name))
		content = strings.Replace(content, "module "+integrationModule, "module "+module, 1)
		checktest.Write(t, filepath.Join(dir, name), strings.ReplaceAll(content, "=> ../", "=> "+repository+"/"))
	}
	return project{dir: dir}
}

// addExamples writes the catalogue's examples as the packages wrong/CHECK and right/CHECK.
func addExamples(t *testing.T, p project) {
	for _, entry := range check.Catalog() {
		wrong := exampleHeader + entry.Example("Wrong")
		for folder, source := range map[string]string{"wrong": wrong, "right": corrected(t, wrong, entry.Example("Right"))} {
			file := filepath.Join(p.dir, folder, string(entry.ID), "example.go")
			tidy, err := imports.Process(file, []byte(source), nil)
			require.NoError(t, err, entry.ID)
			checktest.Write(t, file, string(tidy))
		}
	}
}

// corrected returns the wrong program with the right example's functions in place of their namesakes.
func corrected(t *testing.T, wrong, right string) string {
	before := functions(t, wrong)
	for name, text := range functions(t, "package example\n"+right) {
		require.Contains(t, before, name)
		wrong = strings.Replace(wrong, before[name], text, 1)
	}
	return wrong
}

func functions(t *testing.T, source string) map[string]string {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	require.NoError(t, err)
	texts := map[string]string{}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			texts[fn.Name.Name] = source[fn.Pos()-file.FileStart : fn.End()-file.FileStart]
		}
	}
	return texts
}

func TestCatalogExamples(t *testing.T) {
	p := kubernetesProject(t, "example.com/app", "")
	addExamples(t, p)
	found := checksByFolder(p.standalone(t, "-enable="+strings.Join(check.IDs(), ",")))
	for _, id := range check.IDs() {
		t.Run(id, func(t *testing.T) {
			assert.Equal(t, []string{id}, found[filepath.Join("wrong", id)], "the wrong example")
			assert.Empty(t, found[filepath.Join("right", id)], "the right example")
		})
	}
}
