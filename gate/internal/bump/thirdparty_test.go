package bump

import "testing"

// thirdParties has files in which "cloud" is a provider under a name that does not say so, or only in an unusual place.
// V stands for the version. "plain" moves too, and is none.
var thirdParties = []struct{ file, text, want string }{
	{"package.json", `{"dependencies": {"@acme/pulumi-cloud": "V", "plain": "V"}}`, "1 npm:@acme/pulumi-cloud@1.0.0 npm:@acme/pulumi-cloud@2.0.0"},
	{"package.json", `{"dependencies": {"pulumi-cloud": "V"}}`, "1 npm:pulumi-cloud@1.0.0 npm:pulumi-cloud@2.0.0"},
	{req, "acme_pulumi_cloud==V\npulumi==V\nplain==V", "1 pypi:acme-pulumi-cloud@1.0.0 pypi:acme-pulumi-cloud@2.0.0"},
	{
		"a.csproj", `<Project><PackageReference Include="Acme.PulumiPackage.Cloud" Version="V"/><PackageReference Include="Pulumi" Version="V"/>` +
			`<PackageReference Include="Pulumi.Automation" Version="V"/></Project>`, "1 unexamined: Acme.PulumiPackage.Cloud 1.0.0 2.0.0",
	},

	{req, "cloud==V\npulumi==V \\\n    --hash=sha256:0\n    # via\n    #   cloud\nplain==V\n    # via plain", "1" + cloudWheels},
	{"uv.lock", "[[package]]\nname = 'cloud'\nversion = 'V'\ndependencies = [{name = 'pulumi'}]" + plainWheel, "3" + cloudWheels},
	{"poetry.lock", "[[package]]\nname = 'cloud'\nversion = 'V'\n[package.dependencies]\npulumi = '>=3'" + plainWheel, "3" + cloudWheels},
	{"pdm.lock", "[[package]]\nname = 'cloud'\nversion = 'V'\ndependencies = ['pulumi<4,>=3']" + plainWheel, "3" + cloudWheels},

	{
		"package-lock.json", `{"packages": {"node_modules/cloud": {"version": "V", "peerDependencies": {"@pulumi/pulumi": "^3"}},` +
			`"node_modules/plain": {"version": "V"}}}`, "1" + cloudArchives,
	},
	{"package-lock.json", `{"dependencies": {"cloud": {"version": "V", "requires": {"@pulumi/pulumi": "^3"}}}}`, "1" + cloudArchives},
	{"yarn.lock", "cloud@*:\n  version \"V\"\n  dependencies:\n    \"@pulumi/pulumi\" \"^3\"\nplain@*:\n  version \"V\"", "2" + cloudArchives},
	{"yarn.lock", "__metadata: {}\ncloud@npm:*: {version: V, resolution: cloud@npm:V, dependencies: {'@pulumi/pulumi': npm:^3}}", "2" + cloudArchives},
	{"pnpm-lock.yaml", "lockfileVersion: '6.0'\npackages: {/cloud@V: {dependencies: {'@pulumi/pulumi': 3.0.0}}, /plain@V: {}}", "2" + cloudArchives},
	{
		"pnpm-lock.yaml", "lockfileVersion: '9.0'\npackages: {cloud@V: {}, plain@V: {}}\n" +
			"snapshots: {cloud@V(typescript@5.0.0): {dependencies: {'@pulumi/pulumi': 3.0.0}}}", "2" + cloudArchives,
	},
	{"bun.lock", `{"lockfileVersion": 1, "packages": {"cloud": ["cloud@V", "", {"dependencies": {"@pulumi/pulumi": "^3"}}]}}`, "1" + cloudArchives},
}

const (
	plainWheel    = "\n[[package]]\nname = 'plain'\nversion = 'V'\ndependencies = [{name = 'cloud'}]"
	cloudWheels   = " pypi:cloud@1.0.0 pypi:cloud@2.0.0"
	cloudArchives = " npm:cloud@1.0.0 npm:cloud@2.0.0"
)

func TestProvidersOfThirdParties(t *testing.T) {
	var tests []moveTest
	for _, p := range thirdParties {
		tests = append(tests, moving(p.file, p.file, p.text, nil, p.file+":"+p.want))
	}
	checkMoves(t, append(tests, moveTest{name: "one that is added may be anything", after: files{req: "acme-pulumi-cloud==1.0.0"}}))
}
