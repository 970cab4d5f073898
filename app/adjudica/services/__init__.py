"""One file for each use. Pages, API and commands all call these.

What every use needs lies here at the top: the workspace, an open corpus and its tables.
"""
