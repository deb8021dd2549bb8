#!/usr/bin/env python3
"""Remakes the lockfiles under real/ with the real package managers.

    python3 remake.py TOOLS [CASE...]

TOOLS is a scratch folder into which the package managers are installed on the first run; go, helm, git, node, npm,
dotnet and gradle come from the PATH. Every package is invented here and served from a loopback port, whose address
becomes example.com.
"""

import base64
import functools
import hashlib
import http.server
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
import urllib.parse
import zipfile
from pathlib import Path

REAL = Path(__file__).resolve().parent / "real"
TOOLS = Path(sys.argv[1]).resolve()
NODE_TOOLS = {
    "bun": "bun@1",
    "npm6": "npm@6",
    "yarn1": "yarn@1",
    "berry": "@yarnpkg/cli-dist@4",
    "pnpm7": "pnpm@7",
    "pnpm8": "pnpm@8",
    "pnpm10": "pnpm@10",
    "pnpm11": "pnpm@11",
}


def install_tools():
    if not (TOOLS / "venv").exists():
        subprocess.run([sys.executable, "-m", "venv", TOOLS / "venv"], check=True)
        subprocess.run([TOOLS / "venv/bin/pip", "install", "-qU", "pip", "uv", "poetry", "pipenv"], check=True)
    if not (TOOLS / "node/node_modules/pnpm11").exists():
        aliases = [f"{alias}@npm:{package}" for alias, package in NODE_TOOLS.items()]
        subprocess.run(["npm", "install", "--silent", "--force", "--prefix", TOOLS / "node", *aliases], check=True)


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, text in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
    return buffer.getvalue()


def wheel(name, version, requires=()):
    module = name.lower().replace("-", "_").replace(".", "_")
    info = f"{module}-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nProvides-Extra: tls\n"
    files = {
        f"{module}/__init__.py": "",
        f"{info}/METADATA": metadata + "".join(f"Requires-Dist: {r}\n" for r in requires),
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{info}/RECORD"] = "".join(f"{f},,\n" for f in [*files, f"{info}/RECORD"])
    return f"{module}-{version}-py3-none-any.whl", zipped(files)


def publish_python(site):
    for name, version, requires in [
        ("pulumi_acme", "2.4.0", ["acme-core>=1"]),
        ("acme-core", "1.0.0", []),
        ("Pulumiverse.Gadget", "0.3.0a17", []),
    ]:
        file, data = wheel(name, version, requires)
        folder = site / "simple" / file.split("-")[0].replace("_", "-")
        write(folder / file, data)
        write(folder / "index.html", f'<a href="{file}#sha256={hashlib.sha256(data).hexdigest()}">{file}</a>')
    file, data = wheel("pulumi-direct", "9.0.0")
    write(site / "files" / file, data)


def publish_node(site, base):
    core = {"peerDependencies": {"@acme/core": "^1.0.0"}}
    for name, versions in {
        "@pulumi/acme": {"1.9.0": core, "2.4.0": core},
        "@acme/core": {"1.0.0": {}},
        "@pulumiverse/gadget": {"0.3.0-alpha.17": {}},
        "acme_kit": {"3.0.0": {"dependencies": {"@pulumi/acme": "^1.0.0", "version": "^5.0.0"}}},
        "version": {"5.0.0": {}},
        "acme-settings": {"1.0.0": {}},
    }.items():
        index = {"name": name, "versions": {}, "time": {}}
        for version, extra in versions.items():
            manifest = {"name": name, "version": version, **extra}
            data = tarred({"package/package.json": json.dumps(manifest)})
            path = f"npm/{name}/-/{name.split('/')[-1]}-{version}.tgz"
            write(site / path, data)
            integrity = "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()
            dist = {"tarball": f"{base}/{path}", "integrity": integrity, "shasum": hashlib.sha1(data).hexdigest()}
            index["versions"][version] = {**manifest, "dist": dist}
            index["time"][version] = "2024-01-01T00:00:00.000Z"
            index["dist-tags"] = {"latest": version}
        write(site / "npm" / name / "index.json", json.dumps(index))


def publish_go(site):
    for path, versions in {
        "example.com/pulumi-acme/sdk/v2": ["v2.4.0"],
        "example.com/pulumi-gadget/sdk": ["v0.2.0", "v0.3.0"],
        "example.com/pulumi-direct/sdk": ["v0.0.0-20240101000000-0123456789ab"],
    }.items():
        folder = site / "go" / path / "@v"
        write(folder / "list", "\n".join(versions))
        for version in versions:
            mod = f"module {path}\n\ngo 1.21\n"
            write(folder / f"{version}.info", json.dumps({"Version": version}))
            write(folder / f"{version}.mod", mod)
            write(folder / f"{version}.zip", zipped({f"{path}@{version}/go.mod": mod, f"{path}@{version}/a.go": "package sdk\n"}))


def publish_charts(site, base):
    entries = {}
    for name, version in [("acme", "2.4.0"), ("gadget", "v0.3.0")]:
        chart = {"apiVersion": "v2", "name": name, "version": version}
        write(site / f"charts/{name}-{version}.tgz", tarred({f"{name}/Chart.yaml": json.dumps(chart)}))
        entries[name] = [{**chart, "urls": [f"{base}/charts/{name}-{version}.tgz"]}]
    write(site / "charts/index.yaml", json.dumps({"apiVersion": "v1", "entries": entries}))


def publish_dotnet(site):
    for name, version in [("Pulumi.Acme", "2.4.0"), ("Pulumiverse.Gadget", "0.3.0-alpha.17")]:
        facts = f"<id>{name}</id><version>{version}</version><authors>acme</authors><description>None.</description>"
        write(site / f"nuget/{name}.{version}.nupkg", zipped({f"{name}.nuspec": f"<package><metadata>{facts}</metadata></package>"}))


def publish_java(site):
    for name, version in [("acme", "2.4.0"), ("gadget", "0.3.0"), ("kiln", "1.1.0")]:
        facts = f"<groupId>com.pulumi</groupId><artifactId>{name}</artifactId><version>{version}</version>"
        write(site / f"maven/com/pulumi/{name}/{version}/{name}-{version}.pom", f"<project>{facts}</project>")


class Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        local = Path(super().translate_path(urllib.parse.unquote(path)))
        return str(local / "index.json" if (local / "index.json").exists() else local)

    def log_message(self, *_):
        pass


def cases(base, site):
    """Yields the name of each case, the files that it starts from, its shell command and the files to keep."""
    direct = f"{base}/files/pulumi_direct-9.0.0-py3-none-any.whl"
    wanted = ["pulumi_acme[tls]>=2,<3", "Pulumiverse.Gadget==0.3.0a17 ; python_version >= '3'", f"pulumi-direct @ {direct}"]
    wanted_file = {"wanted.in": "\n".join(wanted)}
    project = f'[project]\nname = "pulumi-site"\nversion = "0.1.0"\nrequires-python = ">=3.9"\ndependencies = {json.dumps(wanted, indent=4)}\n'
    yield "pip-freeze", wanted_file, "pip install -q --target lib -r wanted.in && pip freeze --path lib >requirements.txt", ["requirements.txt"]
    yield "pip-lock", wanted_file, "pip lock -q -r wanted.in", ["pylock.toml"]
    yield "uv-compile", wanted_file, "uv pip compile -q --generate-hashes --emit-index-url wanted.in -o requirements.txt", ["requirements.txt"]
    yield "uv", {"pyproject.toml": project}, "uv lock -q && uv export -q -o pylock.dev.toml", ["pyproject.toml", "uv.lock", "pylock.dev.toml"]
    poetry = '[tool.poetry]\npackage-mode = false\n\n[tool.poetry.dependencies]\npython = "^3.9"\n'
    yield "poetry", {"pyproject.toml": poetry}, (
        f"poetry source add -q acme {base}/simple/ && poetry add -q --lock 'pulumi_acme[tls]@^2' {direct} "
        "&& poetry add -q --lock --group dev Pulumiverse.Gadget@0.3.0a17"
    ), ["pyproject.toml", "poetry.lock"]
    pipfile = (
        f'[[source]]\nurl = "{base}/simple"\nverify_ssl = false\nname = "acme"\n\n'
        f'[packages]\npulumi_acme = {{version = ">=2,<3", extras = ["tls"]}}\npulumi-direct = {{file = "{direct}"}}\n\n'
        '[tooling]\n"Pulumiverse.Gadget" = "==0.3.0a17"\n'
    )
    yield "pipenv", {"Pipfile": pipfile}, "pipenv lock", ["Pipfile", "Pipfile.lock"]

    dependencies = {
        "@acme/core": "^1.0.0",
        "@pulumi/acme": "^2.0.0",
        "@pulumi/direct": "file:direct.tgz",
        "acme_kit": "^3.0.0",
        "gadget": "npm:@pulumiverse/gadget@0.3.0-alpha.17",
    }
    node = {
        "package.json": json.dumps({"name": "site", "version": "0.1.0", "dependencies": dependencies}, indent=2) + "\n",
        "direct.tgz": tarred({"package/package.json": '{"name": "@pulumi/direct", "version": "9.0.0"}'}),
        ".npmrc": f"registry={base}/npm/\n",
        ".yarnrc": f'registry "{base}/npm/"\ndisable-self-update-check true\n',
    }
    modules = TOOLS / "node/node_modules"
    yield "npm-1", node, f"node {modules}/npm6/bin/npm-cli.js install", ["package-lock.json"]
    yield "npm-2", node, "npm install --lockfile-version 2", ["package-lock.json"]
    yield "npm-3", node, "npm install", ["package.json", "package-lock.json"]
    yield "yarn-1", node, f"node {modules}/yarn1/bin/yarn.js install", ["yarn.lock"]
    berry = f"npmRegistryServer: {base}/npm\nunsafeHttpWhitelist: [127.0.0.1]\nenableTelemetry: false\n"
    yield "yarn-4", {**node, ".yarnrc.yml": berry, "yarn.lock": ""}, f"node {modules}/berry/bin/yarn.js install", ["yarn.lock"]
    for major in 7, 8, 10:
        yield f"pnpm-{major}", node, f"node {modules}/pnpm{major}/bin/pnpm.cjs install", ["pnpm-lock.yaml"]
    # A configuration dependency makes pnpm 11 write two documents. It needs Node 22.
    pnpm = f"node {modules}/pnpm11/bin/pnpm.mjs"
    yield "pnpm-11", node, f"{pnpm} add --config acme-settings && {pnpm} install", ["pnpm-lock.yaml"]

    bun = f"{modules}/.bin/bun install"
    yield "bun", node, bun, ["bun.lock"]

    # Workspaces, whose projects get different releases of one package, and which keep an SDK of their own.
    def workspace(old, new, kept, **root):
        def project(name, **dependencies):
            return json.dumps({"name": name, "version": "0.1.0", "dependencies": {"@acme/core": "1.0.0", **dependencies}})

        return {
            **node,
            "package.json": json.dumps({"name": "site", "private": True, **root}),
            "apps/old/package.json": project("old", **{"@pulumi/acme": old}),
            "apps/new/package.json": project("new", **{"@pulumi/acme": new, "@pulumi/kept": kept}),
            "sdks/kept/package.json": '{"name": "@pulumi/kept", "version": "1.0.0"}',
        }

    linked = workspace("^1.0.0", "^2.0.0", "file:../../sdks/kept", workspaces=["apps/*"])
    yield "npm-workspace", linked, "npm install", ["package-lock.json"]
    yield "yarn-1-workspace", linked, f"node {modules}/yarn1/bin/yarn.js install", ["yarn.lock"]
    yield "yarn-4-workspace", {**linked, ".yarnrc.yml": berry, "yarn.lock": ""}, f"node {modules}/berry/bin/yarn.js install", ["yarn.lock"]
    yield "bun-workspace", workspace("^1.0.0", "^2.0.0", "workspace:*", workspaces=["apps/*", "sdks/*"]), bun, ["bun.lock"]
    catalogs = "packages: [apps/*, sdks/*]\ncatalog:\n  '@pulumi/acme': ^2.0.0\ncatalogs:\n  legacy:\n    '@pulumi/acme': ^1.0.0\n"
    yield "pnpm-workspace", {**workspace("catalog:legacy", "catalog:", "workspace:*"), "pnpm-workspace.yaml": catalogs}, (
        f"node {modules}/pnpm10/bin/pnpm.cjs install"
    ), ["pnpm-lock.yaml", "pnpm-workspace.yaml"]

    kept = {"sdks/kept/pyproject.toml": '[project]\nname = "pulumi_kept"\nversion = "1.0.0"\n'}
    empty = '[project]\nname = "site"\nversion = "0.1.0"\nrequires-python = ">=3.9"\n'
    yield "uv-kept", {**kept, "pyproject.toml": empty}, "uv add -q --no-sync --no-workspace --editable ./sdks/kept && uv export -q -o pylock.toml", [
        "pyproject.toml", "uv.lock", "pylock.toml"]
    # Rye has uv write its lock.
    yield "rye", {**kept, "wanted.in": "-e file:sdks/kept\npulumi_acme"}, "uv pip compile -q wanted.in -o requirements.lock", ["requirements.lock"]

    feed = f'<configuration><packageSources><clear/><add key="acme" value="{site}/nuget"/></packageSources></configuration>'
    add = (
        "dotnet new classlib -n site -o . --no-restore && dotnet add package Pulumi.Acme -v 2.4.0 "
        "&& dotnet add package Pulumiverse.Gadget -v 0.3.0-alpha.17"
    )
    yield "dotnet", {"nuget.config": feed}, f"{add} && dotnet restore --use-lock-file --disable-build-servers", ["site.csproj", "packages.lock.json"]
    yield "dotnet-central", {"nuget.config": feed}, f"dotnet new packagesprops && {add}", ["Directory.Packages.props"]
    gradle = {
        "settings.gradle": "rootProject.name = 'site'\n",
        "gradle/libs.versions.toml": '[versions]\nkiln = "1.1.0"\n\n[libraries]\nkiln = { module = "com.pulumi:kiln", version.ref = "kiln" }\n',
        "build.gradle": (
            "plugins { id 'java'; id 'maven-publish' }\ndef acmeVersion = '2.4.0'\n"
            f"repositories {{ maven {{ url = '{base}/maven'; allowInsecureProtocol = true }} }}\n"
            "dependencyLocking { lockAllConfigurations() }\ndependencies {\n"
            "    implementation \"com.pulumi:acme:$acmeVersion\"\n    implementation 'com.pulumi:gadget:0.3.0'\n    implementation libs.kiln\n}\n"
            "publishing { publications { site(MavenPublication) { groupId = 'com.example'; from components.java } } }\n"
        ),
    }
    yield "gradle", gradle, (
        "gradle -q --no-daemon dependencies --write-locks generatePomFileForSitePublication && cp build/publications/site/pom-default.xml pom.xml"
    ), ["gradle.lockfile", "pom.xml"]

    yield "go", {}, (
        "go mod init example.com/site && go get example.com/pulumi-acme/sdk/v2@v2.4.0 example.com/pulumi-gadget/sdk@v0.2.0 "
        "example.com/pulumi-direct/sdk@v0.0.0-20240101000000-0123456789ab "
        "&& go mod edit -replace example.com/pulumi-gadget/sdk=example.com/pulumi-gadget/sdk@v0.3.0"
    ), ["go.mod"]
    chart = (
        "apiVersion: v2\nname: site\nversion: 0.1.0\ndependencies:\n"
        f"  - name: acme\n    alias: operator\n    version: ^2.0.0\n    repository: {base}/charts\n"
        f"  - name: gadget\n    version: v0.3.0\n    repository: {base}/charts\n"
        "  - name: direct\n    version: 9.0.0\n    repository: file://direct\n"
    )
    files = {"Chart.yaml": chart, "direct/Chart.yaml": "apiVersion: v2\nname: direct\nversion: 9.0.0\n"}
    yield "helm", files, "helm dependency update", ["Chart.yaml", "Chart.lock"]


def main():
    install_tools()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=site))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}"
        publish_python(site)
        publish_node(site, base)
        publish_go(site)
        publish_charts(site, base)
        publish_dotnet(site)
        publish_java(site)
        # Nothing is inherited, so that no tool finds a registry but ours.
        env = {
            "PATH": f"{TOOLS}/venv/bin{os.pathsep}{os.environ['PATH']}",
            "HOME": f"{scratch}/home",
            "LANG": "C.UTF-8",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_INDEX_URL": f"{base}/simple",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
            "UV_NO_CONFIG": "1",
            "UV_DEFAULT_INDEX": f"{base}/simple",
            "POETRY_KEYRING_ENABLED": "false",
            "npm_config_registry": f"{base}/npm/",
            "npm_config_audit": "false",
            "npm_config_update_notifier": "false",
            "pnpm_config_update_notifier": "false",
            "DO_NOT_TRACK": "1",
            "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
            "GRADLE_USER_HOME": f"{scratch}/gradle",
            "GOPROXY": f"{base}/go",
            "GOSUMDB": "off",
            "GOFLAGS": "-modcacherw",
            "GOTOOLCHAIN": "local",
        }
        os.mkdir(env["HOME"])
        for name, files, command, keep in cases(base, site):
            if sys.argv[2:] and name not in sys.argv[2:]:
                continue
            folder = Path(scratch) / name
            folder.mkdir()
            for file, content in files.items():
                write(folder / file, content)
            subprocess.run(command, shell=True, check=True, cwd=folder, env=env, stdout=subprocess.DEVNULL)
            shutil.rmtree(REAL / name, ignore_errors=True)
            for file in keep:
                text = (folder / file).read_text().replace(base, "https://example.com")
                write(REAL / name / file, text.replace(urllib.parse.quote(base, safe=""), "https%3A%2F%2Fexample.com"))
            print(name)


if __name__ == "__main__":
    main()
