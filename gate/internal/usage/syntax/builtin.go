package syntax

// Builtin is what a well-known function, method or class does. The zero value stands for any other.
type Builtin uint8

// The builtins that make, read or pass on a value, each with an example.
const (
	// Identity returns its first argument: Object.freeze(x).
	Identity Builtin = iota + 1
	// Interop is an Identity that a compiler may define in the file itself: __importStar(x).
	Interop
	// Inspect reads no part of its arguments by name, and returns a scalar: len(x).
	Inspect
	// ToString returns its argument as a string: str(x).
	ToString
	// Reword returns a string that is made from its arguments: x.lower().
	Reword
	// Serialize reads all of its arguments, changes nothing and returns a string: JSON.stringify(x).
	Serialize
	// Deserialize reads what Serialize writes: JSON.parse(text).
	Deserialize
	// Environment is no function, but the variables of the process, which are strings: os.environ.
	Environment
	// GetVariable returns one of those, or else its second argument: os.getenv("IP", "192.0.2.1").
	GetVariable
	// StartsWith, EndsWith and Contains test their first argument against their second: x.includes(y).
	StartsWith
	EndsWith
	Contains
	// IsInstance tests the class of a value: isinstance(x, C). IsList tests for one class: Array.isArray(x).
	IsInstance
	IsList
	// Cast returns its second argument as the type that the first states: typing.cast(T, x).
	Cast
	// Copy and DeepCopy return a new container with the same parts: x.copy().
	Copy
	DeepCopy
	// Collect returns its arguments as a list, or as an object if they are named: Output.all(a, b).
	Collect

	// ToList returns the items of its argument in their order, and Items in any order or number: list(x), sorted(x).
	ToList
	Items
	// Keys, Values and Pairs return lists of the parts of an object or a list: Object.entries(x).
	Keys
	Values
	Pairs
	// Enumerate returns each item with a number, and Zip the items of its arguments side by side.
	Enumerate
	Zip
	// Range returns numbers.
	Range
	// AnyItem returns one item of its first argument, or else its second: next(x, None).
	AnyItem
	// Concat returns the items of all its arguments, and Flatten those of the items of its first: x.flat().
	Concat
	Flatten
	// Append adds the other arguments to the first, Insert adds the last at some place, and Extend adds their items.
	Append
	Insert
	Extend
	// Reorder moves or drops items in place: x.sort().
	Reorder
	// Remove takes a key or an item out, and returns its value: x.pop("a").
	Remove

	// MakeObject merges its arguments, which are objects or lists of pairs, into a new object: dict(x, a=1).
	MakeObject
	// MergeInto merges the other arguments into the first: Object.assign(x, y).
	MergeInto
	// DeepMerge does so at every depth: lodash.merge(x, y).
	DeepMerge
	// WithDefaults returns a map that calls its argument for a missing key: defaultdict(list).
	WithDefaults
	// Get returns the value of a key, or else its third argument: x.get("a", 1). Set assigns one, and SetDefault does
	// so unless the key is there.
	Get
	Set
	SetDefault
	// GetAttr is Get for the attributes of an instance: getattr(x, "a").
	GetAttr
	// Fields returns the fields of an instance as an object: dataclasses.asdict(x).
	Fields
	// Replace returns a copy of an instance with some fields changed: dataclasses.replace(x, a=1).
	Replace
)

// The builtins that call a function.
const (
	// Apply calls its second argument with its first: x.then(f).
	Apply Builtin = iota + Replace + 1
	// Map, FlatMap, Filter, Find, Visit and Reduce call their second argument with each item of their first: x.map(f).
	Map
	FlatMap
	Filter
	Find
	Visit
	Reduce
	// MapWith, FilterWith and ReduceWith take the function first: map(f, x).
	MapWith
	FilterWith
	ReduceWith
	// Partial gives a function some of its arguments: functools.partial(f, 1). Bind gives it its receiver too.
	Partial
	Bind
	// CallOn calls a function with a receiver: f.call(x, 1).
	CallOn
	// Decorator leaves a function as it is, with or without arguments of its own: functools.lru_cache.
	Decorator
	// Wraps returns a Decorator, whatever it is given: functools.wraps(f).
	Wraps
)

// The builtins that shape a class.
const (
	// PlainBase is a base class that does nothing with its instances: abc.ABC.
	PlainBase Builtin = iota + Wraps + 1
	// Record is a base class or a decorator that makes fields of a constructor's arguments: dataclasses.dataclass.
	Record
	// Settings is a Record whose fields may also come from the environment: pydantic's BaseSettings.
	Settings
	// Dictionary is the base of a class whose instances are plain objects: typing.TypedDict.
	Dictionary
	// Enum is the base of a class whose members stand for their values.
	Enum
	// FieldDefault returns the default of a field of a Record: dataclasses.field(default=1).
	FieldDefault
	// Validator returns a decorator for a method that may replace the fields of a Record: pydantic.field_validator("a").
	Validator
)

// The builtins that reach modules and variables.
const (
	// Load returns the module that a string names: require("a").
	Load Builtin = iota + Validator + 1
	// Eval can reach every name of its file: eval(text).
	Eval
	// Locals can reach the data in the variables around it: locals().
	Locals
	// ModuleObject and ExportsObject are no functions, but CommonJS's `module` and `exports`.
	ModuleObject
	ExportsObject
	// DefineProperty sets a key from a descriptor: Object.defineProperty(x, "a", {value: 1}).
	DefineProperty
)

// The builtins of Pulumi.
const (
	// MakeOptions returns the options of a resource, from others or from named arguments: ResourceOptions(parent=x).
	MakeOptions Builtin = iota + DefineProperty + 1
	// Component is the base class of a component, whose constructor takes options.
	Component
	// RegisterTransform has a function rewrite the inputs of every resource, and TransformResult is what that returns.
	RegisterTransform
	TransformResult
	// Config returns the configuration of a stack.
	Config
)
