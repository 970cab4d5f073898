"""Updating a corpus from newer files.

`matching` finds each old sentence among the new ones, `moves` follows occurrences there,
`carrying` and `replaying` work out what becomes of each decision, `reopening` which verdicts no
longer hold, and `update` stores it all.
"""
