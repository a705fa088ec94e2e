"""The checks that selftest.py makes of the emulator."""
