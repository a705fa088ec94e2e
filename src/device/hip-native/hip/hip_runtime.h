// hiprtc's built-in header already has what this one would give.
