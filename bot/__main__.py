"""`python -m bot` is the `holecard` command."""

import sys

from bot._cli.main import main

sys.exit(main())
