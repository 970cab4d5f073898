"""Suspects in dependency trees: wrong heads and wrong relations."""
