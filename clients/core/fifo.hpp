// A queue that keeps its memory, where std::deque would allocate for every few items that pass through.
#pragma once

#include <utility>
#include <vector>

namespace stockstill::client {

template <typename Item>
class Fifo {
public:
    bool empty() const { return first_ == items_.size(); }
    std::size_t size() const { return items_.size() - first_; }
    const Item& front() const { return items_[first_]; }

    template <typename Value>
    void push(Value&& value) {
        items_.emplace_back(std::forward<Value>(value));
    }
    Item pop() {
        Item item = std::move(items_[first_++]);
        if (first_ >= size()) items_.erase(items_.begin(), items_.begin() + std::exchange(first_, 0));
        return item;
    }

private:
    std::vector<Item> items_;
    std::size_t first_ = 0;
};

}  // namespace stockstill::client
