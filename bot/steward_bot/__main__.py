import sys

from steward_bot.cli.main import main

sys.exit(main())
