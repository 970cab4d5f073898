"""One file for each use. Pages, API and commands all call these."""
