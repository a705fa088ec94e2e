#define __GPURTC_NO_TEXTURES "the CPU backend has no texture unit"
