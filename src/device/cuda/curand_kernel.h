// cuRAND's device interface. The generators give NVIDIA's sequences, and their states have its
// layout, so a state saved on one backend continues on another.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include <curand.h>
#include <gpurtc/curand/poisson.h>
#include <gpurtc/curand/sobol.h>
#include <gpurtc/curand/xorwow.h>
#include <gpurtc/implied.h>
#ifdef __GPURTC_NAMES_LIBCU__
#include <cuda/std/type_traits>
#endif

// These need tables that only NVIDIA's host library makes.
typedef struct curandStateMtgp32 curandStateMtgp32_t;
__GPURTC_REFUSED("cuRAND's MTGP32 generator is not supported on this backend")
unsigned curand(curandStateMtgp32 *);
__GPURTC_UNIFORM(curandStateMtgp32, curand(__state))
__GPURTC_REFUSED("curand_discrete is not supported on this backend")
unsigned curand_discrete(void *, curandDiscreteDistribution_t);

#endif
