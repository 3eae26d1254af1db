// How a call of the C API is turned down. A refusal is thrown by the check that fails, and never leaves the library.
#pragma once

#include <string>

#include <stockstill/client.h>

namespace stockstill::c_api {

struct Refusal {
    stockstill_result result;
    std::string cause;
};

inline void require(bool is_so, const char* otherwise, stockstill_result result = STOCKSTILL_BAD_ARGUMENT) {
    if (!is_so) throw Refusal{result, otherwise};
}

}  // namespace stockstill::c_api
