"""Running a module's code for another system on this one."""

import sys


class _Sys:
    def __init__(self, platform):
        self.platform = platform

    def __getattr__(self, name):
        return getattr(sys, name)


def pretend(monkeypatch, platform, *modules):
    """Only these modules are told, since the standard library would try to load that system's."""
    for module in modules:
        monkeypatch.setattr(module, "sys", _Sys(platform))
