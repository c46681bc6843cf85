"""Thin hosts: each carries one viewer's messages and views to a page."""
