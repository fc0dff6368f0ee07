"""`python -m bot` is `stature`."""

from bot.cli import main

raise SystemExit(main())
