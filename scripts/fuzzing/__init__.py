"""What `fuzz.py` feeds to each reader of users' text, files and messages. Nothing here needs atheris."""
