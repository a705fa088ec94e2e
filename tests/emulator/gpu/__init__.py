"""An emulated AMD GPU: its memory, its waves and the instructions that they run."""
