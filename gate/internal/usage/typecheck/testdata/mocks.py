"""Runs the programs case0_main to case<argv[1] - 1>_main under Pulumi's mocks, and prints those that fail."""
import asyncio
import importlib
import os
import sys

import pulumi


class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args):
        return "id", args.inputs

    def call(self, args):
        return {}


asyncio.set_event_loop(asyncio.new_event_loop())
pulumi.runtime.set_mocks(Mocks())
sys.path.insert(0, ".")
for n in range(int(sys.argv[1])):
    try:
        importlib.import_module(f"case{n}_main")
    except Exception as error:
        print(f"case{n}_main:1: error: {error!r}", flush=True)
os._exit(0)
