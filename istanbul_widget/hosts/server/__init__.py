"""Serves viewers to guests who come by a link. It runs on a thread of its own, inside the kernel."""
