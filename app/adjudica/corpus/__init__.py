"""The product's words as types and table schemas."""
