"""The child process of native/kfd.c, which executes what ROCr puts in its queues."""
