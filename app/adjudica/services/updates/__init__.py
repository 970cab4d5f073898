"""Updating a corpus from newer files. Start at `update.py`.

`reading` opens the files, `matching` finds each old sentence among the new ones, and `moves`
follows occurrences there. `chains` gathers the decisions, `carrying` and `replaying` work out what
becomes of each, and `reopening` what becomes of the verdicts. `copying` and `storing` write it
all down, and `changes/undoing_updates.py` takes it back.
"""
