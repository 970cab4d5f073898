"""The pages. They only show: what they change, they change through the API.

Each module has a `router`.
"""
