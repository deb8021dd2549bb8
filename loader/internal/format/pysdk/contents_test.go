package pysdk

import (
	"strings"
	"testing"

	"github.com/schemadiff/schemadiff/model"
)

func TestAnnotations(t *testing.T) {
	sdk := tree{
		"_inputs.py":           object("input", "RootArgs", "str"),
		"outputs.py":           object("output", "Root", "str"),
		"_enums.py":            "class Hue(str, Enum):\n    RED = 'red'\n",
		"provider.py":          strings.Replace(resource("Provider", "toy", "str"), "CustomResource", "ProviderResource", 1),
		"net/v1/link.py":       resource("Link", "toy:net.example.com/v1:Link", "str"),
		"net/v1/_inputs.py":    object("input", "PortArgs", "str"),
		"net/v1/outputs.py":    object("output", "Port", "str"),
		"lambda_/_enums.py":    "class Tier(str, Enum):\n    A = 'a'\n",
		"shop/_inputs.py":      object("input", "CartArgs", "str"),
		"shop/other_basket.py": resource("OtherBasket", "toy:shop:OtherBasket", "str"),
	}
	for annotation, want := range map[string]string{
		"Any":                                                         "any required",
		"pulumi.Input[Callable[[int], str]]":                          "&shop:Callable required",
		"Optional[Any]":                                               "any",
		"Optional[str]":                                               "string plain",
		"Sequence[pulumi.Input[str]]":                                 "list<string> required plain",
		"pulumi.Input[List[Optional[int]]]":                           "list<integer> required",
		"pulumi.Input[Literal[-1]]":                                   "integer required",
		"pulumi.Input[Literal['x]']]":                                 "string required",
		"pulumi.Input[pulumi.Archive]":                                "Archive required",
		"pulumi.Input[Union[pulumi.Asset, pulumi.Archive]]":           "Asset required",
		"pulumi.Input[Union[int, Union[str, 'Sequence[bool]']]]":      "integer|string|list<boolean> required",
		"pulumi.Input[Union[str, Union['CartArgs', 'CartArgsDict']]]": "string|shop:Cart required",
		"pulumi.Input['_root_inputs.RootArgs']":                       "index:Root required",
		"pulumi.Input['_root_outputs.Root']":                          "index:Root required",
		"pulumi.Input['_root_enums.Hue']":                             "index:Hue required",
		"pulumi.Input['_net.v1.PortArgs']":                            "net.example.com/v1:Port required",
		"pulumi.Input['_net.v1.outputs.Port']":                        "net.example.com/v1:Port required",
		"pulumi.Input['lambda_.Tier']":                                "lambda:Tier required",
		"pulumi.Input['_net.v1.Link']":                                "&net.example.com/v1:Link required",
		"pulumi.Input['OtherBasket']":                                 "&shop:OtherBasket required",
		"pulumi.Input['_other_basket.OtherBasket']":                   "&shop:OtherBasket required",
		"pulumi.Input['_provider.Provider']":                          "&index:Provider required",
		"pulumi.Input['Provider']":                                    "&index:Provider required",
		"pulumi.Input['pulumi_toy.Provider']":                         "&index:Provider required",
		"pulumi.Input['pulumi_cloud.store.Bin']":                      "&cloud/store:Bin required",
		"pulumi.Input['pulumi_cloud.store.RuleArgs']":                 "&cloud/store:Rule required",
		"pulumi.Input['pulumi_cloud.store.outputs.Rule']":             "&cloud/store:Rule required",
	} {
		got := render(mustRead(t, sdk.with(tree{"shop/basket.py": resource("Basket", "toy:shop:Basket", annotation)})))
		if !strings.Contains(got, "shop:Basket\n  in value "+want+"\n") {
			t.Errorf("%s: want %q in:\n%s", annotation, want, got)
		}
	}
}

func TestEnums(t *testing.T) {
	expect(t, tree{"_enums.py": `
@pulumi.type_token("toy:index:Size")
class Size(_builtins.str, Enum):
    """
    A size.
    """
    SMALL = "s"
    """
    The least.
    """
    TINY = "s"

class Step(float, Enum):
    BACK = -0.50
`}, `
string enum index:Size # A size.
  SMALL "s" # The least.
  TINY "s"
number enum index:Step
  BACK -0.5
`)
}

func TestMethodsAndSingleValues(t *testing.T) {
	expect(t, tree{"provider.py": strings.Replace(resource("Provider", "toy", "Any"), "CustomResource", "ProviderResource", 1) + `
    @pulumi.output_type
    class SignResult:
        @property
        @pulumi.getter
        def res(self) -> str: ...

    def sign(__self__, *, key_id: pulumi.Input[str], dry: Optional[bool] = None) -> pulumi.Output['Provider.SignResult']:
        """
        Signs.
        """
        pulumi.log.warn("""sign is deprecated: Use seal.""")
        __args__ = dict()
        __args__['__self__'] = __self__
        __args__['keyId'] = key_id
        __args__['dry'] = dry
        return pulumi.runtime.call('pulumi:providers:toy/sign', __args__, res=__self__, typ=Provider.SignResult)

    def seal(__self__) -> str:
        __args__ = dict()
        return _utilities.call_plain('pulumi:providers:toy/seal', __args__, res=__self__, typ=Provider.SignResult).res
`, "count.py": `
warnings.warn("""Gone soon.""", DeprecationWarning)
def count(of: Optional[str] = None) -> int:
    if of is None:
        of = 'all'
    __args__['of'] = of
    __ret__ = pulumi.runtime.invoke_single('toy:index:count', __args__, opts=opts).value
`, "ping.py": `
def ping() -> Awaitable[None]:
    __ret__ = pulumi.runtime.invoke('toy:index:ping', __args__, opts=opts).value
`}, `
provider index:Provider
  in value any required
method index:Provider/seal
  out string
method index:Provider/sign deprecated(Use seal.) # Signs.
  in dry boolean plain
  in keyId/key_id string required
  out res string required
function index:count deprecated(Gone soon.)
  in of string default="all"
  out integer
function index:ping
`)
}

func TestHandwrittenCode(t *testing.T) {
	expect(t, tree{"overlay.py": `
class Chart(pulumi.ComponentResource):
    parts: pulumi.Output[dict]
    def __init__(self, name: str, hooks: Sequence[Callable[[Any], None]] = ()):
        super(Chart, self).__init__("toy:helm/v3:Chart", name)
        pulumi.runtime.invoke('toy:helm:template', {'a': 1})

@pulumi.input_type
class AnythingArgs:
    @pulumi.getter
    def hook(self) -> Optional[Callable[..., None]]: ...

class Anything(pulumi.CustomResource):
    def __init__(__self__, kind, __props__=None):
        super(Anything, __self__).__init__(f"toy:{kind}", __props__)

def _decode(text: Tuple[str, ...]):
    return pulumi.runtime.invoke('toy:yaml:decode', {'text': text})
`}, "component helm/v3:Chart handwritten\n")
}

func TestTypeNames(t *testing.T) {
	function := func(result string) string {
		return object("output", "GetResult", result) + `
def get(rule: Optional['Rule'] = None):
    __args__['rule'] = rule
    __ret__ = pulumi.runtime.invoke('toy:index:get', __args__, typ=GetResult).value
`
	}
	expect(t, tree{
		"get.py":            function("Union['outputs.AllocationResult', 'outputs.GlueArgs']"),
		"_inputs.py":        object("input", "Rule", "str") + object("input", "RuleArgs", "pulumi.Input[str]") + object("input", "GlueArgsArgs", "str"),
		"outputs.py":        object("output", "AllocationResult", "Any") + object("output", "GlueArgs", "Any"),
		"config/outputs.py": object("output", "Unused", "str"),
	}, `
function index:get
  in rule index:Rule
  out value index:AllocationResult|index:GlueArgs required
output index:AllocationResult
  value any required
input index:GlueArgs
  value string required
output index:GlueArgs
  value any required
input index:Rule
  value string required
`)
	expect(t, tree{
		"get.py":     function("'outputs.RunResultResult'"),
		"_inputs.py": object("input", "Rule", "str"),
		"outputs.py": object("output", "RunResultResult", "Any") + object("output", "TestResult", "Any"),
	}, `
function index:get
  in rule index:Rule
  out value index:RunResult required
input index:Rule
  value string required
output index:RunResult
  value any required
output index:TestResult
  value any required
`)
}

func TestTwoWireNamesUnderOnePythonName(t *testing.T) {
	expect(t, tree{"outputs.py": `
@pulumi.output_type
class Key(dict):
    def __init__(__self__, *, uri: str, uri: str, odata_type: str):
        pulumi.set(__self__, "odata_type", '#Key')
    @pulumi.getter(name="URI")
    def uri(self) -> str: ...
    @pulumi.getter
    def uri(self) -> str: ...
    @pulumi.getter(name="@odata.type")
    def odata_type(self) -> str: ...
`}, `
output index:Key
  @odata.type/odata_type string required const="#Key"
  URI/uri string required
  uri string required
`)
}

func TestAStaleFileDoesNotHideTheImportedOne(t *testing.T) {
	for _, stale := range []string{"a.py", "z.py"} {
		expect(t, tree{
			"__init__.py": "from .pot import *",
			"pot.py":      resource("Pot", "toy:index:Pot", "Any"),
			stale:         resource("Pot", "toy:index:Pot", "int"),
		}, "resource index:Pot\n  in value any required\n")
	}
}

func TestSymbolsAndLocations(t *testing.T) {
	api := mustRead(t, tree{
		"net/v1/link.py":    resource("Link", "toy:net/v1:Link", "'PortArgs'"),
		"net/v1/_inputs.py": object("input", "PortArgs", "str"),
		"net/v1/outputs.py": object("output", "Port", "str"),
	})
	k := api.Kinds[0]
	if got, want := k.Symbol+" "+api.Types[0].Symbol+" "+api.Types[1].Symbol, "net.v1.Link net.v1.PortArgs net.v1.outputs.Port"; got != want {
		t.Errorf("got the symbols %q, want %q", got, want)
	}
	if want := (model.Location{File: "pulumi_toy/net/v1/link.py", Line: 8}); k.Location != want || k.Input.Fields[0].Line != 6 {
		t.Errorf("got %v with a field at line %d, want %v and 6", k.Location, k.Input.Fields[0].Line, want)
	}
}

func TestOlderGeneratorsSeeLess(t *testing.T) {
	const (
		utilities = "def get_env(*args): ...\n"
		twin      = "def get_tea_output(shop_id: pulumi.Input[Optional[str]] = None): ...\n"
	)
	for _, c := range []struct {
		facet          model.Facets
		blind, sighted tree
	}{
		{model.Integers, tree{"outputs.py": object("output", "A", "List[float]")}, tree{"outputs.py": object("output", "A", "Sequence[float]")}},
		{model.OutputUnions, tree{"outputs.py": object("output", "A", "Any")}, tree{"outputs.py": object("output", "A", "Union[int, str]")}},
		{model.OutputDeprecation, tree{"_utilities.py": utilities}, tree{"_utilities.py": utilities + "def deprecated(message): ...\n"}},
		{model.ArgumentRequiredness, tree{"get_tea.py": getTeaFile}, tree{"get_tea.py": getTeaFile + twin}},
	} {
		if !mustRead(t, c.blind).Blind.Has(c.facet) || mustRead(t, c.sighted).Blind.Has(c.facet) {
			t.Errorf("%s: want only the older SDK to be blind", c.facet.Names())
		}
	}
}
