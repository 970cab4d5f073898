"""Accounts, roles and several reviewers."""
