"""Compiles the templates once, where every app would do it again."""

from functools import cache

from flask import Flask
from flask.templating import Environment
from jinja2 import BytecodeCache

from cribpi.config.layouts import load_layout
from cribpi_bridge.settings import StripSettings
from cribpi_web.templating import set_up_templates


class Compiled(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


class Sharing(Environment):
    compiled = Compiled()

    def __init__(self, app, **options):
        super().__init__(app, bytecode_cache=self.compiled, **options)


@cache
def share_compiled_templates():
    Flask.jinja_environment = Sharing
    app = Flask("cribpi_web.app")
    set_up_templates(app, load_layout(StripSettings()))
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
