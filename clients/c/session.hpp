// A client with its link and its tokens: when to connect, when to try again, and what to tell the game about it.
#pragma once

#include <limits>
#include <optional>
#include <string>

#include "clients/c/link.hpp"
#include "clients/c/tokens.hpp"
#include "clients/core/client.hpp"

namespace stockstill::c_api {

class Session {
public:
    /// `trouble` is where to explain what goes wrong outside any one call.
    Session(stockstill_transport transport, std::string& trouble);

    /// The attempt starts at the next update, so its time-out does not run while the game is still loading.
    void connect(Bytes token, std::optional<Mint> renewer = std::nullopt);
    void disconnect();
    void receive(ByteView datagram, double now_s);
    void update(double now_s);

    stockstill_status status() const;
    Link& link() { return link_; }
    client::Client& client() { return client_; }
    const client::Client& client() const { return client_; }

private:
    static constexpr double never_s = -std::numeric_limits<double>::infinity();

    void start_attempt();
    void note_progress();

    std::string& trouble_;
    Link link_;
    client::Client client_{link_};

    Bytes next_token_;
    std::optional<Mint> renewer_;
    bool is_attempting_ = false;  // from using a token until its connection ends
    Disconnection disconnection_ = Disconnection::none;
    PlayerId player_ = no_player;
    double timeout_s_ = 0;

    double now_s_ = never_s;  // the latest that any call has given
    double updated_s_ = never_s;
    double attempt_start_s_ = never_s;
    double first_attempt_start_s_ = never_s;
};

}  // namespace stockstill::c_api
