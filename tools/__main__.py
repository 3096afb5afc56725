"""The entry point of the zip application."""
import sys

from ranger_report.command import main

sys.exit(main())
