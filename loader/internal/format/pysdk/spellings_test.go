package pysdk

import (
	"strings"
	"testing"
)

const kettleFile = `
warnings.warn("""Use "Pot".""", DeprecationWarning)

@pulumi.input_type
class KettleArgs:
    def __init__(__self__, *, size_ml: pulumi.Input[int], label: Optional[pulumi.Input[str]] = None):
        """
        The set of arguments for constructing a Kettle resource.
        :param pulumi.Input[int] size_ml: How much it holds.
        """
        pulumi.set(__self__, "size_ml", size_ml)
        if label is not None:
            warnings.warn("""Use tags.""", DeprecationWarning)
            pulumi.log.warn("""label is deprecated: Use tags.""")
        if label is None:
            label = (_utilities.get_env('A', 'B') or 'tea')
        if label is not None:
            pulumi.set(__self__, "label", label)

    @property
    @pulumi.getter(name="sizeMl")
    def size_ml(self) -> pulumi.Input[int]:
        """
        How much it holds.
        """
        return pulumi.get(self, "size_ml")

    @size_ml.setter
    def size_ml(self, value: pulumi.Input[int]):
        pulumi.set(self, "size_ml", value)

    @property
    @pulumi.getter
    def label(self) -> Optional[pulumi.Input[str]]:
        return pulumi.get(self, "label")

    @property
    @pulumi.getter
    def model(self) -> Optional[pulumi.Input[str]]:
        return pulumi.get(self, "model")

    @property
    @pulumi.getter
    def lids(self) -> Optional[pulumi.Input[Sequence[pulumi.Input['LidArgs']]]]:
        return pulumi.get(self, "lids")

class Kettle(pulumi.CustomResource):
    @overload
    def __init__(__self__, resource_name: str, opts=None, size_ml: Optional[pulumi.Input[int]] = None, __props__=None):
        """
        Boils "water" at C:\\kitchen.

        :param str resource_name: The name of the resource.
        """
        ...
    @overload
    def __init__(__self__, resource_name: str, args: KettleArgs):
        """
        The second overload is not read.
        """
        ...
    def __init__(__self__, resource_name: str, *args, **kwargs):
        resource_args, opts = _utilities.get_resource_args_opts(KettleArgs, pulumi.ResourceOptions, *args, **kwargs)

    def _internal_init(__self__, resource_name: str, opts=None, __props__=None):
        if opts.id is None:
            if size_ml is None and not opts.urn:
                raise TypeError("Missing required property 'size_ml'")
            __props__.__dict__["size_ml"] = size_ml
            __props__.__dict__["label"] = None if label is None else pulumi.Output.secret(label)
            __props__.__dict__["model"] = 'k1'
            __props__.__dict__["serial_no"] = None
        alias_opts = pulumi.ResourceOptions(aliases=[pulumi.Alias(type_="toy:old/pan:Pan"), pulumi.Alias(type_="toy:index/kettle:Kettle")])
        secret_opts = pulumi.ResourceOptions(additional_secret_outputs=["serialNo"])
        replace_on_changes = pulumi.ResourceOptions(replace_on_changes=["lids[*].not"])
        super(Kettle, __self__).__init__(
            'toy:index/kettle:Kettle',
            resource_name,
            __props__,
            opts)

    @staticmethod
    def get(resource_name: str, id: pulumi.Input[str]) -> 'Kettle':
        __props__.__dict__["size_ml"] = None
        return Kettle(resource_name, __props__=__props__)

    @property
    @pulumi.getter(name="serialNo")
    def serial_no(self) -> pulumi.Output[Mapping[str, bool]]:
        return pulumi.get(self, "serial_no")
`

const lidFile = `
@pulumi.input_type
class LidArgs:
    def __init__(__self__, *, not_: Optional[pulumi.Input[float]] = None):
        """
        Keeps heat in.
        :param pulumi.Input[float] not_: A keyword.
        """
        if not_ is None:
            not_ = -1.50
        if not_ is not None:
            pulumi.set(__self__, "not_", not_)

    @property
    @pulumi.getter(name="not")
    def not_(self) -> Optional[pulumi.Input[float]]:
        """
        A keyword.
        """
        return pulumi.get(self, "not_")
`

const kettleModel = `
resource index:Kettle was=old:Pan deprecated(Use "Pot".) # Boils "water" at C:\kitchen.
  in label string secret default="tea" env=A,B deprecated(Use tags.)
  in lids list<index:Lid>
  in model string const="k1"
  in sizeMl/size_ml integer required # How much it holds.
  out serialNo/serial_no map<boolean> required secret
input index:Lid # Keeps heat in.
  not/not_ number replaces default=-1.5 # A keyword.
`

func TestEverySpellingGivesOneModel(t *testing.T) {
	const (
		constructorWarning = "            warnings.warn(\"\"\"Use tags.\"\"\", DeprecationWarning)\n"
		labelGetter        = "    def label(self) -> Optional[pulumi.Input[str]]:\n"
		lidClass           = "@pulumi.input_type\nclass LidArgs:"
		kettleClass        = "class Kettle(pulumi.CustomResource):\n"
	)
	for name, edits := range map[string][]string{
		"as it is":  {},
		"builtins":  {"[str", "[builtins.str", "[int]", "[builtins.int]", "bool]", "builtins.bool]"},
		"_builtins": {"[str", "[_builtins.str", "[float]", "[_builtins.float]", "@property", "@_builtins.property"},
		"Optional inside Input": {
			"Optional[pulumi.Input[", "pulumi.Input[Optional[",
		},
		"InputType":             {"'LidArgs'", "pulumi.InputType['LidArgs']"},
		"class or dict":         {"'LidArgs'", "Union['LidArgs', 'LidArgsDict']"},
		"class, dict or output": {"'LidArgs'", "Union['LidArgs', 'LidArgsDict', 'outputs.LidResult']"},
		"TypedDict":             {lidClass, "class LidArgsDict(TypedDict):\n    not_: NotRequired[float]\n    \"\"\"\nA.\"\"\"\n" + lidClass},
		"TypedDict under if": {
			lidClass, "if not MYPY:\n    class LidArgsDict(TypedDict):\n        pass\nelif False:\n    LidArgsDict: TypeAlias = Mapping[str, Any]\n" + lidClass,
		},
		"List":     {"Sequence[", "List["},
		"Literal":  {"model(self) -> Optional[pulumi.Input[str]]", "model(self) -> pulumi.Input[Optional[Literal['k1']]]"},
		"InitArgs": {"KettleArgs", "KettleInitArgs"},
		"state":    {kettleClass, object("input", "_KettleState", "'Undefined'") + kettleClass},
		"_configure": {
			"        if not_ is None:\n", `        LidArgs._configure(lambda key, value: pulumi.set(__self__, key, value), not_=not_)
    @staticmethod
    def _configure(_setter: Callable[[Any, Any], None], not_=None, **kwargs):
        if not_ is None and 'not' in kwargs:
            not_ = kwargs['not']
        if not_ is None:
`, `pulumi.set(__self__, "not_", `, `_setter("not_", `,
		},
		"props as a dict":           {"__props__.__dict__[", "__props__["},
		"type_token":                {kettleClass, "@pulumi.type_token(\"toy:index/kettle:Kettle\")\n" + kettleClass},
		"pulumi_type":               {kettleClass, kettleClass + "    pulumi_type = \"toy:index/kettle:Kettle\"\n"},
		"warning in plain quotes":   {`warn("""Use tags."""`, `warn("Use tags."`},
		"warning in the getter":     {constructorWarning, "", labelGetter, labelGetter + constructorWarning[4:]},
		"deprecated as a decorator": {constructorWarning, "", labelGetter, "    @_utilities.deprecated(\"\"\"Use tags.\"\"\")\n" + labelGetter},
		"blank lines before :param": {"        :param", "\n\n        :param"},
		"escaped quotes":            {`"water"`, `\"water\"`},
		"examples":                  {"kitchen.\n", "kitchen.\n\n        ```python\n        toy.Kettle('a')\n        ```\n        {{% /example %}}\n"},
		"CRLF":                      {"\n", "\r\n"},
		"tabs":                      {"    ", "\t"},
		"byte-order mark":           {"\nwarnings.warn(", "\xef\xbb\xbfwarnings.warn("},
		"a formatter":               {"'LidArgs'", "\n  \"LidArgs\"  # a lid\n", "(self)", "(\n self,\n)"},
		"a union with None":         {"label(self) -> Optional[pulumi.Input[str]]", "label(self) -> pulumi.Input[str] | None"},
	} {
		t.Run(name, func(t *testing.T) {
			for i, text := 0, kettleFile+lidFile; i < len(edits); i += 2 {
				if !strings.Contains(text, edits[i]) {
					t.Fatalf("the files do not hold %q", edits[i])
				}
			}
			r := strings.NewReplacer(edits...)
			expect(t, tree{"kettle.py": r.Replace(kettleFile), "_inputs.py": r.Replace(lidFile)}, kettleModel)
		})
	}
}

func TestResourceWithoutAnArgsClass(t *testing.T) {
	expect(t, tree{"_inputs.py": lidFile, "_tables.py": `SNAKE_TO_CAMEL_CASE_TABLE = {"size_ml": "sizeMl"}`, "kettle.py": `
warnings.warn("Use \"Pot\".", DeprecationWarning)

class Kettle(pulumi.CustomResource):
    def __init__(__self__, resource_name: str, opts: Optional[pulumi.ResourceOptions] = None,
                 label: Optional[pulumi.Input[str]] = None,
                 lids: Optional[pulumi.Input[List[pulumi.Input[pulumi.InputType['LidArgs']]]]] = None,
                 model: Optional[pulumi.Input[str]] = None,
                 size_ml: Optional[pulumi.Input[int]] = None,
                 __props__=None, __name__=None, __opts__=None):
        """
        Boils "water" at C:\\kitchen.

        :param str resource_name: The name of the resource.
        :param pulumi.Input[int] size_ml: How much
               it holds.
        """
        if __name__ is not None:
            warnings.warn("explicit use of __name__ is deprecated", DeprecationWarning)
        if opts is None:
            opts = pulumi.ResourceOptions()
        if opts.id is None:
            if label is None:
                label = _utilities.get_env('A', 'B') or 'tea'
            if label is not None and not opts.urn:
                warnings.warn("Use tags.", DeprecationWarning)
            __props__['label'] = pulumi.Output.secret(label)
            __props__['model'] = 'k1'
            if size_ml is None:
                raise TypeError("Missing required property 'size_ml'")
        alias_opts = pulumi.ResourceOptions(aliases=[pulumi.Alias(type_="toy:old/pan:Pan")])
        more = pulumi.ResourceOptions(additional_secret_outputs=["serialNo"], replace_on_changes=["lids[*].not"])
        super(Kettle, __self__).__init__('toy:index/kettle:Kettle', resource_name, __props__, opts)

    @property
    @pulumi.getter(name="serialNo")
    def serial_no(self) -> pulumi.Output[Mapping[str, bool]]:
        return pulumi.get(self, "serial_no")
`}, kettleModel)
}

const getTeaFile = `
@pulumi.output_type
class GetTeaResult:
    def __init__(__self__, leaves=None):
        pulumi.set(__self__, "leaves", leaves)
    @property
    @pulumi.getter
    def leaves(self) -> Sequence['outputs.GetTeaLeafResult']:
        return pulumi.get(self, "leaves")

class AwaitableGetTeaResult(GetTeaResult):
    def __await__(self):
        return GetTeaResult(leaves=self.leaves)

def get_tea(shop_id: Optional[str] = None,
            leaf: Optional[pulumi.InputType['GetTeaLeafArgs']] = None,
            extra: Optional[Any] = None,
            opts: Optional[pulumi.InvokeOptions] = None) -> AwaitableGetTeaResult:
    """
    Use this data source to access information about an existing resource.

    :param Literal['a: b'] shop_id: Where: the shop,
           by its ID.
    """
    __args__ = dict()
    __args__['shopId'] = shop_id
    __args__['leaf'] = leaf
    __args__['extra'] = extra
    __ret__ = pulumi.runtime.invoke('toy:index/getTea:getTea', __args__, opts=opts, typ=GetTeaResult).value
    return AwaitableGetTeaResult(leaves=pulumi.get(__ret__, 'leaves'))
`

func TestFunctionAndItsOutputForm(t *testing.T) {
	for name, twin := range map[string]string{
		"lifted": `
@_utilities.lift_output_func(get_tea)
def get_tea_output(shop_id: Optional[pulumi.Input[str]] = None, extra: Optional[Optional[Any]] = None,
                   leaf: Optional[pulumi.Input[Optional[pulumi.InputType['GetTeaLeafArgs']]]] = None) -> pulumi.Output[GetTeaResult]:
    ...
`,
		"invoke_output": `
def get_tea_output(shop_id: pulumi.Input[Optional[_builtins.str]] = None, extra: Optional[Any] = None,
                   leaf: pulumi.Input[Optional[Optional[Union['GetTeaLeafArgs', 'GetTeaLeafArgsDict']]]] = None) -> pulumi.Output[GetTeaResult]:
    __args__ = dict()
    __ret__ = pulumi.runtime.invoke_output('toy:index/getTea:getTea', __args__, opts=opts, typ=GetTeaResult)
`,
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, tree{
				"get_tea.py": getTeaFile + twin,
				"_inputs.py": object("input", "GetTeaLeafArgs", "str"),
				"outputs.py": object("output", "GetTeaLeafResult", "str"),
			}, `
function index:getTea
  in extra any
  in leaf index:GetTeaLeaf
  in shopId/shop_id string required # Where: the shop, by its ID.
  out leaves list<index:GetTeaLeaf> required
input index:GetTeaLeaf
  value string required
output index:GetTeaLeaf
  value string required
`)
		})
	}
}
