package main

import (
	"go/ast"
	"log"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// The types that the engine has built in.
var primitives = map[string]string{
	metaPackage + ".Time":                             "Time",
	metaPackage + ".MicroTime":                        "MicroTime",
	"k8s.io/apimachinery/pkg/api/resource.Quantity":   "Quantity",
	"k8s.io/apimachinery/pkg/util/intstr.IntOrString": "IntOrString",
}

// Types of packages that are no targets. They are written into meta, under their qualified names.
var outsiders = map[string]struct{ name, definition string }{
	"k8s.io/apimachinery/pkg/types.UID":            {"types.UID", "string"},
	"k8s.io/apimachinery/pkg/types.NodeName":       {"types.NodeName", "string"},
	"k8s.io/apimachinery/pkg/runtime.RawExtension": {"runtime.RawExtension", "any"},
}

// The JSON form of the structs that decode themselves.
var selfDecoding = map[string]string{
	"FieldsV1":                     "any",
	"JSON":                         "any",
	"JSONSchemaPropsOrArray":       "JSONSchemaProps | []JSONSchemaProps",
	"JSONSchemaPropsOrBool":        "JSONSchemaProps | bool",
	"JSONSchemaPropsOrStringArray": "JSONSchemaProps | []string",
}

type model struct {
	sources map[string]*source
	// The text of each type that is wanted, by package and name.
	definitions map[string]map[string]string
	references  []reference
}

// A reference is a use of a type outside its own package.
type reference struct{ from, to, name string }

// A scope is where a type expression stands: which file of which package, and for which package it is written.
type scope struct {
	source  *source
	imports map[string]string
	writing string
}

func (m *model) define(in *source, name string) {
	definitions := m.definitions[in.importPath]
	if _, ok := definitions[name]; ok {
		return
	}
	declared, ok := in.types[name]
	if !ok {
		log.Fatalf("%s has no type %s", in.importPath, name)
	}
	// The name is taken first, as a type may contain itself.
	definitions[name] = ""
	at := scope{in, declared.imports, in.importPath}
	if form, ok := selfDecoding[name]; ok {
		definitions[name] = name + " = " + form + "\n"
	} else if structure, ok := declared.expression.(*ast.StructType); ok {
		definitions[name] = m.structure(at, name, declared.markers, structure)
	} else {
		definitions[name] = name + " = " + m.typeName(at, declared.expression) + enum(in, name) + "\n"
	}
}

func enum(in *source, name string) string {
	if !in.types[name].markers.has("enum") || len(in.choices[name]) == 0 {
		return ""
	}
	choices := slices.Clone(in.choices[name])
	slices.Sort(choices)
	return " enum=" + strings.Join(slices.Compact(choices), ",")
}

func (m *model) structure(at scope, name string, marks markers, structure *ast.StructType) string {
	fields := m.fields(at, structure, inlining{})
	head := name
	kindFields := []string{"kind string", "apiVersion string", "metadata ObjectMeta #1"}
	if len(fields) >= len(kindFields) && slices.Equal(fields[:len(kindFields)], kindFields) {
		head, fields = head+" kind", fields[len(kindFields):]
	}
	if marks.first("structType") == "atomic" {
		head += " atomic"
	}
	return strings.Join(append([]string{head}, fields...), "\n  ") + "\n"
}

// An inlining is the way to an inlined struct, which neither protobuf nor Go's errors leave out.
type inlining struct {
	numbers string
	structs []string
}

// fields returns a line for each field, with those of inlined structs in their place.
func (m *model) fields(at scope, structure *ast.StructType, outer inlining) []string {
	var lines []string
	for _, field := range structure.Fields.List {
		if field.Tag == nil {
			continue
		}
		tag := reflect.StructTag(unquote(field.Tag))
		name, _, _ := strings.Cut(tag.Get("json"), ",")
		number := ""
		if parts := strings.Split(tag.Get("protobuf"), ","); len(parts) > 1 {
			number = outer.numbers + parts[1]
		}
		switch name {
		case "-":
		case "":
			lines = append(lines, m.inlined(at, field.Type, inlining{number, outer.structs})...)
		default:
			lines = append(lines, m.field(at, field, tag, number, outer.structs))
		}
	}
	return lines
}

func (m *model) inlined(at scope, expression ast.Expr, way inlining) []string {
	importPath, name := at.resolve(expression)
	if name == "TypeMeta" {
		// In protobuf these are in the envelope.
		return []string{"kind string", "apiVersion string"}
	}
	declared := m.sources[importPath].types[name]
	inner := scope{m.sources[importPath], declared.imports, at.writing}
	return m.fields(inner, declared.expression.(*ast.StructType), inlining{way.numbers + ".", append(slices.Clone(way.structs), name)})
}

func (m *model) field(at scope, field *ast.Field, tag reflect.StructTag, number string, inlinedIn []string) string {
	options := strings.Split(tag.Get("json"), ",")
	marks := markersOf(field.Doc)
	words := []string{options[0], m.typeName(at, field.Type)}
	if words[1] == "JSONSchemaDependencies" {
		// Validation refuses this map even when it is empty, and the model keeps an empty value only behind a pointer.
		words[1] = "*" + words[1]
	}

	omitsEmpty := slices.Contains(options, "omitempty")
	if slices.Contains(options, "omitzero") {
		words = append(words, "omitzero")
	} else if !omitsEmpty {
		words = append(words, "always")
	}
	if !omitsEmpty && marks.has("optional") {
		words = append(words, "optional")
	} else if omitsEmpty && marks.has("required") {
		words = append(words, "required")
	}
	if value := at.defaultOf(marks); value != "" {
		words = append(words, "="+value)
	}
	words = append(words, ownership(marks)...)
	words = append(words, strategicMerge(tag)...)
	if len(inlinedIn) > 0 {
		words = append(words, "in="+strings.Join(inlinedIn, "."))
	}
	if number == "" {
		log.Fatalf("the field %s in %s has no protobuf number", options[0], at.source.importPath)
	}
	return strings.Join(append(words, "#"+number), " ")
}

// defaultOf returns the JSON of a `+default` marker.
func (at scope) defaultOf(marks markers) string {
	value := marks.first("default")
	if constant, ok := strings.CutPrefix(value, "ref("); ok {
		return strconv.Quote(at.source.constants[strings.TrimSuffix(constant, ")")])
	}
	return value
}

// ownership says how server-side apply divides a field. A list is atomic unless it is marked.
func ownership(marks markers) []string {
	switch {
	case marks.first("listType") == "map":
		return []string{"keys=" + strings.Join(marks["listMapKey"], ",")}
	case marks.first("listType") == "set":
		return []string{"set"}
	case marks.first("mapType") == "atomic", marks.first("structType") == "atomic":
		return []string{"atomic"}
	}
	return nil
}

func strategicMerge(tag reflect.StructTag) []string {
	var words []string
	for _, strategy := range strings.Split(tag.Get("patchStrategy"), ",") {
		if key := tag.Get("patchMergeKey"); strategy == "merge" && key != "" {
			words = append(words, "merge="+key)
		} else if strategy == "merge" || strategy == "retainKeys" || strategy == "replace" {
			words = append(words, strategy)
		}
	}
	return words
}

// typeName returns a type as the model spells it, and defines the named types in it.
func (m *model) typeName(at scope, expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.StarExpr:
		return "*" + m.typeName(at, expression.X)
	case *ast.MapType:
		return "map[string]" + m.typeName(at, expression.Value)
	case *ast.ArrayType:
		if item, ok := expression.Elt.(*ast.Ident); ok && item.Name == "byte" {
			return "bytes"
		}
		return "[]" + m.typeName(at, expression.Elt)
	}
	importPath, name := at.resolve(expression)
	if slices.Contains([]string{"string", "bool", "int32", "int64", "float64"}, name) {
		return name
	}
	if primitive, ok := primitives[importPath+"."+name]; ok {
		return primitive
	}
	if outsider, ok := outsiders[importPath+"."+name]; ok {
		m.definitions[metaPackage][outsider.name] = outsider.name + " = " + outsider.definition + "\n"
		return outsider.name
	}
	if strings.Contains(path.Base(importPath), "alpha") {
		// Its feature gate is off, so the server drops the field whatever it holds.
		return "any"
	}
	if m.sources[importPath] == nil {
		log.Fatalf("%s uses %s.%s, which is in no target", at.writing, importPath, name)
	}
	m.define(m.sources[importPath], name)
	if importPath != at.writing {
		m.references = append(m.references, reference{at.writing, importPath, name})
	}
	return name
}

func (at scope) resolve(expression ast.Expr) (importPath, name string) {
	if selector, ok := expression.(*ast.SelectorExpr); ok {
		return at.imports[selector.X.(*ast.Ident).Name], selector.Sel.Name
	}
	return at.source.importPath, expression.(*ast.Ident).Name
}

// checkReferences makes sure that unqualified names are enough. The engine looks for a name in the package
// that uses it, then in core, and then in meta.
func (m *model) checkReferences() {
	for _, used := range m.references {
		order := []string{used.from, corePackage, metaPackage}
		found := slices.IndexFunc(order, func(candidate string) bool { return m.definitions[candidate][used.name] != "" })
		if found < 0 || order[found] != used.to {
			log.Fatalf("in %s, the name %s would not lead to %s", used.from, used.name, used.to)
		}
	}
}
