package python

import (
	"slices"
	"strings"

	"github.com/schemadiff/schemadiff/gate/internal/usage/syntax"
	"github.com/schemadiff/schemadiff/gate/internal/usage/use"
)

// Language is Python.
var Language = &syntax.Language{
	Name: "Python", Dialect: use.Python, Extensions: []string{".py"}, Runtimes: []string{"python"}, Parse: parse,
	Modules: syntax.Modules{
		ExportsAll: true, FolderFile: "__init__", MainFile: "__main__", FoldersAreModules: true, Split: split, IsTest: isTest, HasTests: hasTests,
	},
	Semantics: syntax.Semantics{
		Constructor: "__init__", CallMethod: "__call__", AfterInit: []string{"__post_init__", "model_post_init", "__attrs_post_init__"},
		IndexMethod: "__getitem__", SubclassHook: "__init_subclass__", TruthMethods: []string{"__bool__", "__len__"},
		ReceiverIsArgument: true, EmptyIsFalse: true, IteratesKeys: true,
	},
	Builtins: syntax.Table(builtins), Methods: syntax.Table(methods), Types: syntax.Table(types), Predeclared: isPredeclared,
}

func isTest(name string) bool {
	return strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test.py") || name == "conftest.py"
}

// hasTests tells test_network.py from test_environment.py, which may deploy one.
func hasTests(f *syntax.File) bool {
	for name, v := range f.Exports {
		if v != nil && v.Declaration != nil && strings.HasPrefix(strings.ToLower(name), "test") && !f.Mentions[name] {
			return true
		}
	}
	return slices.ContainsFunc(f.Imports, func(n *syntax.Node) bool { return n.Text == "pytest" || n.Text == "unittest" })
}

func split(specifier string) (name string, steps []string) {
	steps = strings.Split(specifier, ".")
	return steps[0], steps[1:]
}

var builtins = map[syntax.Builtin]string{
	syntax.Identity: "textwrap.dedent inspect.cleandoc types.MappingProxyType dataclasses.InitVar",
	syntax.Inspect: "len print bool int float round abs sum any all hasattr callable id hash type issubclass repr " +
		"Exception ValueError TypeError KeyError RuntimeError NotImplementedError warnings.warn sys.exit " +
		"logging.debug logging.info logging.warning logging.error",
	syntax.ToString:    "str",
	syntax.Serialize:   "json.dumps json.dump yaml.dump yaml.safe_dump yaml.dump_all yaml.safe_dump_all pprint.pprint",
	syntax.Deserialize: "json.loads", syntax.Environment: "os.environ", syntax.GetVariable: "os.getenv os.environ.get",
	syntax.IsInstance: "isinstance", syntax.Cast: "typing.cast",
	syntax.Copy: "copy.copy", syntax.DeepCopy: "copy.deepcopy",
	syntax.ToList: "list tuple iter", syntax.Items: "sorted reversed set frozenset itertools.cycle itertools.islice",
	syntax.Enumerate: "enumerate", syntax.Zip: "zip", syntax.Range: "range", syntax.AnyItem: "next",
	syntax.Concat: "itertools.chain", syntax.Flatten: "itertools.chain.from_iterable",
	syntax.WithDefaults: "collections.defaultdict",
	syntax.MakeObject:   "dict collections.OrderedDict types.SimpleNamespace",
	syntax.GetAttr:      "getattr", syntax.Set: "setattr object.__setattr__",
	syntax.Fields: "dataclasses.asdict attr.asdict attrs.asdict", syntax.Replace: "dataclasses.replace copy.replace attrs.evolve",
	syntax.MapWith: "map", syntax.FilterWith: "filter", syntax.ReduceWith: "functools.reduce",
	syntax.Partial: "functools.partial", syntax.Wraps: "functools.wraps",
	syntax.Decorator: "functools.lru_cache functools.cache abc.abstractmethod typing.final typing.override typing.overload " +
		"typing.runtime_checkable enum.unique pydantic.computed_field pydantic.validate_call",
	syntax.PlainBase: "object abc.ABC typing.Generic typing.Protocol",
	syntax.Record: "dataclasses.dataclass pydantic.dataclasses.dataclass pydantic.BaseModel typing.NamedTuple " +
		"attrs.define attrs.frozen attr.define attr.s",
	syntax.Settings:     "pydantic.BaseSettings pydantic_settings.BaseSettings",
	syntax.Dictionary:   "typing.TypedDict typing_extensions.TypedDict",
	syntax.Enum:         "enum.Enum enum.StrEnum enum.IntEnum",
	syntax.FieldDefault: "dataclasses.field pydantic.Field pydantic.PrivateAttr attrs.field attr.ib",
	syntax.Validator:    "pydantic.field_validator pydantic.validator pydantic.model_validator pydantic.root_validator",
	syntax.Load:         "importlib.import_module __import__",
	syntax.Eval:         "eval exec globals", syntax.Locals: "locals vars",
}

var methods = map[syntax.Builtin]string{
	syntax.Inspect:   "index count debug info warning warn error exception",
	syntax.Serialize: "model_dump_json", syntax.StartsWith: "startswith", syntax.EndsWith: "endswith",
	syntax.Reword: "format join lower upper strip lstrip rstrip replace title capitalize removeprefix removesuffix",
	syntax.Copy:   "copy", syntax.Keys: "keys", syntax.Values: "values", syntax.Pairs: "items",
	syntax.Append: "append add", syntax.Insert: "insert", syntax.Extend: "extend", syntax.Concat: "union",
	syntax.Reorder: "sort reverse remove discard clear", syntax.Remove: "pop",
	syntax.MergeInto: "update", syntax.Get: "get", syntax.SetDefault: "setdefault",
	syntax.Fields: "model_dump dict _asdict", syntax.Replace: "model_copy _replace",
}

var types = map[syntax.TypeForm]string{
	syntax.StringType: "str", syntax.IntegerType: "int", syntax.NumberType: "float", syntax.BooleanType: "bool",
	syntax.UnionType: "Union", syntax.OptionalType: "Optional NotRequired",
	syntax.WrapperType: "Awaitable Final ClassVar Annotated Required",
	syntax.ListType:    "List list Sequence MutableSequence Iterable Iterator Collection Set set Tuple tuple",
	syntax.MapType:     "Dict dict Mapping MutableMapping",
}

// isPredeclared knows the built-in names that take containers, and that no SDK defines.
func isPredeclared(name string) bool {
	switch name {
	case "dict", "list", "tuple", "set", "len", "str", "int", "float", "bool", "print", "range", "enumerate", "zip", "map",
		"filter", "sorted", "reversed", "iter", "next", "min", "max", "sum", "any", "all", "isinstance", "getattr", "setattr",
		"delattr", "vars", "locals", "globals", "eval", "exec", "super", "type", "__import__":
		return true
	}
	return false
}
