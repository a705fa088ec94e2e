// What this header offers to device code is built in, as it is with NVRTC.
