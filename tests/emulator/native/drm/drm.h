/* linux/kfd_ioctl.h includes this header of libdrm's, but needs only the kernel's types of it. */
#include <linux/types.h>
