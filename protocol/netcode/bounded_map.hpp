// A hash map for keys that strangers choose: its memory is reserved once, and its hash is secret.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "protocol/netcode/crypto.hpp"

namespace stockstill::netcode {

/// Entries lie side by side, chained by index from their buckets. Erasing moves the last one, so it ends pointers.
template <std::size_t KeyBytes, typename Value>
class BoundedMap {
public:
    using MapKey = std::array<std::uint8_t, KeyBytes>;

    explicit BoundedMap(std::size_t capacity) : capacity_(capacity), buckets_(std::bit_ceil(capacity), end_of_chain) {
        entries_.reserve(capacity);
        fill_random(hash_key_);
    }

    Value* find(const MapKey& key) {
        const std::uint32_t index = link_to(key);
        return index == end_of_chain ? nullptr : &entries_[index].value;
    }

    /// The key's value, which is `initial` if the key is new. Null if it is new and the map is full.
    Value* find_or_add(const MapKey& key, const Value& initial) {
        std::uint32_t& link = link_to(key);
        if (link == end_of_chain) {
            if (entries_.size() == capacity_) return nullptr;
            link = static_cast<std::uint32_t>(entries_.size());
            entries_.push_back({key, end_of_chain, initial});
        }
        return &entries_[link].value;
    }

    void erase(const MapKey& key) {
        std::uint32_t& link = link_to(key);
        const std::uint32_t index = link;
        if (index == end_of_chain) return;
        link = entries_[index].next;
        if (index != entries_.size() - 1) {
            link_to(entries_.back().key) = index;
            entries_[index] = entries_.back();
        }
        entries_.pop_back();
    }

    template <typename Predicate>
    void erase_if(Predicate is_over) {
        for (std::size_t index = entries_.size(); index-- > 0;) {
            if (is_over(entries_[index].value)) erase(entries_[index].key);
        }
    }

    std::size_t size() const { return entries_.size(); }

private:
    static constexpr std::uint32_t end_of_chain = UINT32_MAX;

    struct Entry {
        MapKey key;
        std::uint32_t next;
        Value value;
    };

    /// The link that leads to the key's entry, or the one that ends its chain.
    std::uint32_t& link_to(const MapKey& key) {
        std::uint32_t* link = &buckets_[keyed_hash(hash_key_, key) & (buckets_.size() - 1)];
        while (*link != end_of_chain && entries_[*link].key != key) link = &entries_[*link].next;
        return *link;
    }

    std::size_t capacity_;
    HashKey hash_key_{};
    std::vector<std::uint32_t> buckets_;
    std::vector<Entry> entries_;
};

}  // namespace stockstill::netcode
