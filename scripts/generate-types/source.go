package main

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

// A source is the parsed declarations of one Go package.
type source struct {
	importPath string
	types      map[string]declaration
	// The values of the string constants, by their names and by their types.
	constants map[string]string
	choices   map[string][]string
}

type declaration struct {
	expression ast.Expr
	markers    markers
	// The packages that its file imports, by the names that it gives them.
	imports map[string]string
}

// Markers are the comment lines `+name` and `+name=value`.
type markers map[string][]string

func (m markers) has(name string) bool {
	return len(m[name]) > 0
}

func (m markers) first(name string) string {
	if !m.has(name) {
		return ""
	}
	return m[name][0]
}

func markersOf(comments ...*ast.CommentGroup) markers {
	found := markers{}
	for _, comment := range comments {
		for _, line := range strings.Split(comment.Text(), "\n") {
			if marker, ok := strings.CutPrefix(strings.TrimSpace(line), "+"); ok {
				name, value, _ := strings.Cut(marker, "=")
				found[name] = append(found[name], value)
			}
		}
	}
	return found
}

var moduleFolders = map[string]string{}

// folderOf downloads the module of a package unless Go has it, and returns the package's folder.
func folderOf(importPath, version string) string {
	parts := strings.SplitN(importPath, "/", 3)
	module := parts[0] + "/" + parts[1] + "@" + version
	if moduleFolders[module] == "" {
		command := exec.Command("go", "mod", "download", "-json", module)
		// Inside a module, the download would write a go.sum.
		command.Dir = os.TempDir()
		output, err := command.Output()
		var downloaded struct{ Dir string }
		if err != nil || json.Unmarshal(output, &downloaded) != nil {
			log.Fatalf("cannot download %s: %v\n%s", module, err, output)
		}
		moduleFolders[module] = downloaded.Dir
	}
	return filepath.Join(moduleFolders[module], parts[2])
}

func load(importPath, version string) *source {
	loaded := &source{importPath, map[string]declaration{}, map[string]string{}, map[string][]string{}}
	files, err := filepath.Glob(filepath.Join(folderOf(importPath, version), "*.go"))
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range files {
		if !declaresTypes(filepath.Base(name)) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		loaded.read(file)
	}
	return loaded
}

// declaresTypes tells the files of API types from the rest. FieldsV1 has had a file of its own since 1.36.
func declaresTypes(name string) bool {
	if strings.HasSuffix(name, "_test.go") || strings.HasSuffix(name, "_generated.go") {
		return false
	}
	return strings.HasPrefix(name, "types") || name == "group_version.go" || name == "fieldsv1_byte.go"
}

func (s *source) read(file *ast.File) {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath := unquote(spec.Path)
		if spec.Name != nil {
			imports[spec.Name.Name] = importPath
		} else {
			imports[path.Base(importPath)] = importPath
		}
	}
	for _, decl := range file.Decls {
		general, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range general.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.types[spec.Name.Name] = declaration{spec.Type, markersOf(general.Doc, spec.Doc), imports}
			case *ast.ValueSpec:
				s.readConstant(spec)
			}
		}
	}
}

func (s *source) readConstant(spec *ast.ValueSpec) {
	if len(spec.Values) != 1 {
		return
	}
	literal, ok := spec.Values[0].(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return
	}
	s.constants[spec.Names[0].Name] = unquote(literal)
	if of, ok := spec.Type.(*ast.Ident); ok {
		s.choices[of.Name] = append(s.choices[of.Name], unquote(literal))
	}
}

func unquote(literal *ast.BasicLit) string {
	text, err := strconv.Unquote(literal.Value)
	if err != nil {
		log.Fatal(err)
	}
	return text
}
