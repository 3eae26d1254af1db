// Notices, to and from the schema's tables. Only the snapshot's codec includes this.
#pragma once

#include "protocol/messages/conversions.hpp"
#include "protocol/messages/snapshot.hpp"

namespace stockstill::messages {

std::size_t size_bound(const Notice& notice);
flatbuffers::Offset<wire::Notice> write_notice(flatbuffers::FlatBufferBuilder& builder, std::uint64_t number,
                                               const Notice& notice);
/// None if it is malformed.
std::optional<Notice> read_notice(const wire::Notice& table);

}  // namespace stockstill::messages
