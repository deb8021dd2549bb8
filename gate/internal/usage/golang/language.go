// Package golang lowers Go to the tree of package syntax, with go/parser.
//
// A file is lowered by itself and without type information, so what a name stands for is left to the evaluator. Pointers
// are not in the tree: &x and *x are x, with a flag. Neither are errors, which hold nothing of an SDK: a function's last result is
// dropped if it is one.
package golang

import (
	"bytes"
	"go/types"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/pulumi"
	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// Language is Go.
var Language = &syntax.Language{
	Name: "Go", Dialect: use.Go, Extensions: []string{".go"}, Runtimes: []string{"go"},
	Parse: parse,
	Modules: syntax.Modules{
		ExportsAll: true, SharedScope: true, MainFile: "main", Split: pulumi.SplitGoImport, IsProgram: isProgram, Aliases: aliasesIn,
		IsTest: func(name string) bool { return strings.HasSuffix(name, "_test.go") },
	},
	Semantics: syntax.Semantics{Unordered: true, MissingIsNull: true, TakesContext: true},
	Builtins:  syntax.Table(builtins), Methods: syntax.Table(methods), Types: syntax.Table(typeForms),
	Predeclared: isPredeclared,
}

// The names that the lowering makes up for what Go writes with keywords. No program can spell them.
const (
	structBase = "<struct>"
	namedBase  = "<named>"
	sliceType  = "<slice>"
	mapType    = "<map>"
	pointer    = "<pointer>"
	// A file need not import the core SDK to use its options, so these stand for its names.
	contextName = "pulumi.Context"
	optionsName = "pulumi.ResourceOptions"
)

// isProgram reports whether a file imports something of Pulumi's, and is no part of a generated SDK.
func isProgram(source []byte) bool {
	head := source[:min(len(source), 300)]
	return bytes.Contains(source, []byte("/pulumi")) && !bytes.Contains(head, []byte("WARNING: Do not edit by hand"))
}

func isPredeclared(name string) bool {
	return types.Universe.Lookup(name) != nil || strings.ContainsAny(name, "<.")
}

const integers = "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 byte rune"

var builtins = map[syntax.Builtin]string{
	syntax.Record: structBase, syntax.Enum: namedBase,
	syntax.Identity: "string bool float32 float64 any " + integers + " " + wrappers(),
	syntax.Inspect: "len cap min max print println errors.New errors.Is fmt.Errorf fmt.Print fmt.Printf fmt.Println " +
		"log.Print log.Printf log.Println log.Fatal log.Fatalf " +
		"pulumi.Context.Log.Debug pulumi.Context.Log.Info pulumi.Context.Log.Warn pulumi.Context.Log.Error " +
		"pulumi.Context.RegisterResourceOutputs pulumi.Context.DryRun",
	syntax.ToString: "strconv.Itoa",
	syntax.Reword: "fmt.Sprint fmt.Sprintf pulumi.Sprintf strings.Join strings.ToLower strings.ToUpper strings.TrimSpace " +
		"strings.ReplaceAll pulumi.Context.Stack pulumi.Context.Project pulumi.Context.Organization",
	syntax.Serialize:  "encoding/json.Marshal encoding/json.MarshalIndent pulumi.JSONMarshal pulumi.Context.Export",
	syntax.StartsWith: "strings.HasPrefix", syntax.EndsWith: "strings.HasSuffix", syntax.Contains: "strings.Contains slices.Contains",
	syntax.Copy: "maps.Clone slices.Clone", syntax.MergeInto: "maps.Copy",
	syntax.Keys: "maps.Keys", syntax.Values: "maps.Values", syntax.Items: "slices.Collect slices.Sorted",
	syntax.Concat: "append slices.Concat", syntax.Reorder: "sort.Strings slices.Sort slices.Reverse",
	syntax.Collect: "pulumi.All",

	syntax.CallOn: "pulumi.Run pulumi.RunErr", syntax.Config: "pulumi.config.New",
	syntax.Component: "pulumi.Context.RegisterComponentResource pulumi.Context.RegisterComponentResourceV2",
	syntax.RegisterTransform: "pulumi.Context.RegisterStackTransformation pulumi.Context.RegisterStackTransform " +
		"pulumi.Context.RegisterResourceTransform",
}

// wrappers lists the functions that only make an input or a pointer of a value, such as pulumi.StringPtr.
func wrappers() string {
	names := []string{"Any", "ID", "URN", "ToSecret", "Unsecret", "ToOutput", "ToMap", "ToArray", "Map", "Array"}
	for _, scalar := range []string{"String", "Int", "Float64", "Bool"} {
		names = append(names, scalar, scalar+"Ptr", scalar+"Ref", scalar+"PtrFromPtr")
		for _, container := range []string{"Array", "Map", "ArrayMap", "MapArray", "MapMap", "ArrayArray"} {
			names = append(names, scalar+container, "To"+scalar+container, "To"+scalar+container+"Output")
		}
	}
	return "pulumi." + strings.Join(names, " pulumi.")
}

var methods = map[syntax.Builtin]string{syntax.Apply: "ApplyT", syntax.Get: "Index MapIndex", syntax.Identity: "Elem"}

var typeForms = map[syntax.TypeForm]string{
	syntax.StringType: "string", syntax.IntegerType: integers, syntax.NumberType: "float32 float64", syntax.BooleanType: "bool",
	syntax.ListType: sliceType, syntax.MapType: mapType, syntax.OptionalType: pointer,
}
