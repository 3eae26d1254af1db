// Read by clang-tidy before each unit. Clang blames callers of stable_sort for a deprecated function that
// libstdc++ 12 uses inside it, so that warning is silenced in that one header.
#if defined(__cplusplus) && __has_include(<bits/stl_tempbuf.h>)
#include <iterator>
#include <new>
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include <bits/stl_tempbuf.h>
#pragma clang diagnostic pop
#endif
