"""Change sets: storing a draft's result, editing in bulk, the history, undo and redo."""
