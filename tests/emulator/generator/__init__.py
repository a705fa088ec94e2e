"""Makes the emulator's tables and C code from the instruction sets that tinygrad packages."""
