"""Open the sample in an installed Garou Desk, and visit all that needs a shipped file.

Run it with the Python of the environment under test, from outside the checkout.
"""

import os
import sys
import tempfile
from pathlib import Path


def lacking_for_themes() -> list[str]:
    """The emblems, scenery and typefaces that a built-in theme names and this copy does not have."""
    from PySide6.QtGui import QFontDatabase

    from garou_desk.data import data_path
    from garou_desk.printing import typefaces
    from garou_desk.storage.themes import built_in

    themes = built_in().values()
    drawings = {f"emblems/{look.emblem}.svg" for theme in themes for look in theme.kinds.values() if look.emblem}
    drawings |= {f"scenery/{theme.scenery}.svg" for theme in themes if theme.scenery}
    lacking = sorted(name for name in drawings if not data_path("resources", name).is_file())
    return lacking + [name for name in typefaces.SHIPPED if not QFontDatabase.hasFamily(typefaces.families(name)[0])]


def main() -> None:
    from PySide6.QtWidgets import QApplication

    import garou_desk
    from garou_desk.cli import main as command
    from garou_desk.ui.frame.help import PAGES, Help
    from garou_desk.ui.frame.window import MainWindow
    from garou_desk.ui.frame.workspaces import WORKSPACES
    from garou_desk.ui.settings.theme import QT_ARGUMENTS

    if not Path(garou_desk.__file__).is_relative_to(sys.prefix):
        sys.exit(f"This is not an installed copy: {garou_desk.__file__}")
    failures = []
    sys.excepthook = lambda *error: failures.append(error) or sys.__excepthook__(*error)
    sample = Path(os.environ["GAROU_DESK_HOME"], "sample.json")
    if command(["new", str(sample), "--sample"]):
        sys.exit("The sample could not be written.")
    app = QApplication(QT_ARGUMENTS)
    window = MainWindow(sample)
    window.show()
    for name in WORKSPACES:
        window.shell.go(name)
        app.processEvents()
    empty = [page for page in PAGES if not Help(window.shell, page).text.toPlainText()]
    cast = len(window.shell.session.campaign.characters)
    window.close()
    if lacking := lacking_for_themes():
        sys.exit(f"The installed copy lacks {', '.join(lacking)}.")
    if failures or empty or not cast:
        sys.exit(f"{len(failures)} errors, empty help pages {empty}, {cast} characters.")
    print(f"The installed copy opened the sample: {cast} characters, {len(PAGES)} help pages.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(GAROU_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        main()
