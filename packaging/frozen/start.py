"""Where the bundle starts."""

import os
import sys

from garou_desk.cli import main

# A Windows program without a console has neither stream.
for name in ("stdout", "stderr"):
    if getattr(sys, name) is None:
        setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115

sys.exit(main())
