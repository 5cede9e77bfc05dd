import re
import subprocess
import sys

from tests.server import ROOT, Server


def test_the_worked_example_prints_what_the_manual_says(tmp_path):
    program, printed = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
    with Server(tmp_path / "data") as server:
        environment = {"SERVER": server.url, "TOKEN": server.manage("token", "gm").split()[-1], "PYTHONUTF8": "1"}
        assert subprocess.check_output([sys.executable, "-c", program], env=environment, encoding="utf-8") == printed
