#include "sim/wg-kernels.h"

const WgKernels *
wg_kernels_get (guint index)
{
  if (index == 0)
    return &wg_kernels_scalar;
#if WG_X86
  if (index == 1 && __builtin_cpu_supports ("sse2"))
    return &wg_kernels_sse2;
  if (index == 2 && __builtin_cpu_supports ("avx2"))
    return &wg_kernels_avx2;
  if (index == 3 && __builtin_cpu_supports ("avx512bw") && __builtin_cpu_supports ("avx512vbmi"))
    return &wg_kernels_avx512;
#endif
  return NULL;
}

const WgKernels *
wg_kernels_get_best (void)
{
  guint best = 0;

  while (wg_kernels_get (best + 1) != NULL)
    best++;
  return wg_kernels_get (best);
}
