# PyInstaller's recipe, which `scripts/package` runs.
# Django and the rules find modules by name, where PyInstaller cannot follow, so packages are taken whole.
import os
import shutil
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

ROOT = Path(SPECPATH).parent
OURS = ["turnwright", "campaign", "combat", "rules"]
NAMED_IN_SETTINGS = [
    "axes",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "servestatic",
    "template_partials",
]
# Libraries import these if they can, and a developer's environment has them.
UNUSED = ["_pytest", "hypothesis", "mypy", "numpy", "playwright", "pytest", "rich", "setuptools", "tkinter"]

# PyInstaller loads the settings, which must not touch the builder's own data.
os.environ["TURNWRIGHT_DATA"] = str(Path(workpath, "data"))

folders = [ROOT / name for name in (*OURS, "templates", "static")]
folders += [Path(find_spec(name).origin).parent for name in NAMED_IN_SETTINGS]
modules, data = [], copy_metadata("django-axes")
for folder in folders:
    for file in filter(Path.is_file, folder.rglob("*")):
        inside = file.relative_to(folder.parent)
        if file.suffix == ".py":
            modules.append(".".join(inside.with_suffix("").parts).removesuffix(".__init__"))
        elif file.suffix != ".pyc":
            data.append((file, inside.parent))

found = Analysis([ROOT / "manage.py"], pathex=[str(ROOT)], hiddenimports=modules, datas=data, excludes=UNUSED)
# The pages are in English alone, and Django's translations are thousands of files.
files = [entry for entry in found.datas if Path(entry[0]).suffix not in (".po", ".mo") or "en" in Path(entry[0]).parts]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="turnwright", upx=False)
COLLECT(program, found.binaries, files, name="turnwright", upx=False)
shutil.copy(ROOT / "LICENSE", Path(DISTPATH, "turnwright", "LICENSE.txt"))
