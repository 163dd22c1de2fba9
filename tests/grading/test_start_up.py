"""The built-in engine loads no provider's SDK, and leaves AG2 whole for a program that uses it."""

import subprocess
import sys

PROGRAM = """
import sys, grader
grader.grade([sys.argv[1]], "argumentative", out=sys.argv[2])
assert "ag2" in sys.modules and not {"openai", "anthropic", "ollama"} & set(sys.modules)

from ag2.config import OpenAIConfig
assert OpenAIConfig(model="any").model == "any" and "openai" in sys.modules
"""


def test_an_sdk_is_imported_only_when_it_is_wanted(tmp_path):
    (essay := tmp_path / "ann.txt").write_text("Buses should be free, as they keep the air clean.")
    subprocess.run([sys.executable, "-c", PROGRAM, essay, tmp_path / "out"], check=True)
