// threadIdx and blockDim under --warp-per-wave=true, where a wave has 64 lanes.
//
// The launch doubles the block along x. The first 32 lanes of each wave stand for one warp, and the
// others leave at once.
#ifndef __GPURTC_WARP_PER_WAVE_H
#define __GPURTC_WARP_PER_WAVE_H

#ifndef __GPURTC_IR_STAGE__
#error "--warp-per-wave=true needs the IR stage, which is turned off or which this compiler lacks"
#endif

// Tells the library how to launch the kernels.
__device__ __attribute__((__used__, __weak__)) char __gpurtc_warp_per_wave;

__GPURTC_COORDINATES(blockDim, __ockl_get_local_size(0) / 2, __ockl_get_local_size(1),
                     __ockl_get_local_size(2));

namespace __gpurtc {

__GPURTC_INLINE unsigned __lane_in_block()
{
    return __builtin_amdgcn_workitem_id_x() +
           2 * blockDim.x *
               (__builtin_amdgcn_workitem_id_y() + blockDim.y * __builtin_amdgcn_workitem_id_z());
}

// Counts within the block, x fastest.
__GPURTC_INLINE unsigned __thread_in_block()
{
    return (__lane_in_block() / 64 * 32 + __lane_in_block() % 32) % 512;
}

} // namespace __gpurtc

// The IR stage makes each kernel start by asking this.
extern "C" __device__ inline __attribute__((__always_inline__, __nodebug__, __used__)) bool
__gpurtc_lane_is_thread()
{
    return __gpurtc::__lane_in_block() % 64 < 32 &&
           __gpurtc::__thread_in_block() < blockDim.x * blockDim.y * blockDim.z;
}

__GPURTC_COORDINATES(threadIdx, __gpurtc::__thread_in_block() % blockDim.x,
                     __gpurtc::__thread_in_block() / blockDim.x % blockDim.y,
                     __gpurtc::__thread_in_block() / (blockDim.x * blockDim.y));

#endif
