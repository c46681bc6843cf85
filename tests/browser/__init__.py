"""Tests in a real browser. A package, so that its servers and Playwright stop when its tests end."""
