"""How far several annotations of one text agree, and where they do not."""
