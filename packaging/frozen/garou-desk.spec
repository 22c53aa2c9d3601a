# PyInstaller's recipe. packaging/bundle.py runs it.
import shutil
import sys
from importlib import resources
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

HERE, WORK = Path(SPECPATH), Path(workpath)
ROOT = HERE.parents[1]
sys.path.insert(0, str(HERE))

import file_types
import icons
import notices
import trim

from garou_desk import __version__
from garou_desk.printing.typefaces import SHIPPED

shipped = [(str(ROOT / each), f"garou_desk/_data/{Path(each).parts[0]}") for each in ("resources", "cards", "docs/*.md")]
# A typeface's package holds many more weights than are ever printed.
fonts = [
    (str(resources.files(package) / "files" / name), f"{package}/files")
    for package, names in SHIPPED.values()
    for name in names
]
own_modules = collect_submodules("garou_desk", lambda name: not name.endswith("__main__"))

analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    # NumPy's compiled random numbers import secrets, which PyInstaller cannot see.
    hiddenimports=[*own_modules, *(package for package, _ in SHIPPED.values()), "secrets"],
    datas=shipped + fonts,
    excludes=trim.UNUSED_MODULES,
)
binaries, datas = trim.needed(analysis.binaries, analysis.datas)
notice = WORK / "THIRD-PARTY-NOTICES.txt"
notice.write_text(notices.text(analysis.scripts + analysis.pure, binaries), encoding="utf-8")
icon = icons.render(WORK / {"win32": "garou-desk.ico", "darwin": "garou-desk.icns"}.get(sys.platform, "garou-desk.png"))
modules = PYZ(analysis.pure)


def program(name, console):
    pictured = {} if sys.platform == "linux" else {"icon": str(icon)}
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, upx=False, **pictured)


programs = [program("garou-desk", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program either always has a console or never does, so the window gets one of its own.
    programs.append(program("Garou Desk", console=False))
if sys.platform == "darwin":
    # A file added to an .app afterwards would break its signature.
    datas.append((notice.name, str(notice), "DATA"))
folder = COLLECT(*programs, trim.shrunk(binaries, WORK / "shrunk"), datas, name="garou-desk", upx=False)

if sys.platform == "darwin":
    about = {"bundle_identifier": "garou-desk", "version": __version__, "info_plist": file_types.INFO_PLIST}
    BUNDLE(folder, name="Garou Desk.app", icon=str(icon), **about)
else:
    for_menu = [icon] if sys.platform == "linux" else []
    for file in (notice, *for_menu, *(HERE / name for name in file_types.BESIDE[sys.platform])):
        shutil.copy(file, folder.name)
