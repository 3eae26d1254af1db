// A value, or the reason why there is none.
#pragma once

#include <string>
#include <utility>
#include <variant>

namespace stockstill {

/// Written for the user: it names the cause and, where there is one, the fix.
struct Error {
    std::string message;
};

/// What a `Result<>` holds when all went well.
struct Done {};

template <typename T = Done>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }
    T& operator*() { return std::get<0>(content_); }
    const T& operator*() const { return std::get<0>(content_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(content_); }

private:
    std::variant<T, Error> content_;
};

}  // namespace stockstill
