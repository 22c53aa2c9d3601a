"""Where the bundle starts."""

import sys

from garou_desk.cli import main

sys.exit(main())
