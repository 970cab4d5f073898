"""Each module's `command` is the command of its name: a function, or a group of them.

A command imports what is heavy when it runs, so that the others start quickly.
"""
