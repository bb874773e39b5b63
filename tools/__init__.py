"""Commands for those who maintain the course. Run one as `python -m tools.NAME`."""
