// The Stockstill client: connects a game to a Stockstill server, and says each frame where to draw its agents.
//
// A frame       stockstill_set_pose, stockstill_update, then stockstill_poll_event and stockstill_get_agent.
// Threads       There are none, and no globals. Use a client from one thread at a time. Only stockstill_resolve waits.
// Structs       Each begins with its `size`, so that later versions can add fields at the end. Prepare a struct that
//               you fill with its _init function; in one that the library fills, set `size` to its sizeof. None has
//               hidden padding. A truth value is a uint32_t, 0 for false. Text is UTF-8 and ends in a zero.
// Space         Positions, directions, lengths, speeds and yaws are in the axes and units of stockstill_config.axes.
// Enumerations  Later versions add values and never renumber. Ignore any that you do not know.
// Failure       A call that fails changes nothing, and stockstill_last_error says what was wrong.
#ifndef STOCKSTILL_CLIENT_H
#define STOCKSTILL_CLIENT_H

#include <stdint.h>

// Only the library's own build defines this.
#ifndef STOCKSTILL_EXPORT
#define STOCKSTILL_EXPORT
#endif

#ifdef __cplusplus
extern "C" {
#endif

// ---- Vocabulary -----------------------------------------------------------------------------------------------------

enum {
    STOCKSTILL_VERSION = 10100,  ///< of this header: major * 10000 + minor * 100 + patch
    STOCKSTILL_NAME_BYTES = 64,  ///< of a name or an address, with its final zero
    STOCKSTILL_USER_DATA_BYTES = 256,
    STOCKSTILL_PATH_BYTES = 128,    ///< of a path in the server's folder, with its final zero
    STOCKSTILL_MAX_PREFABS = 1024,  ///< for one LOAD_LEVEL
    STOCKSTILL_TOKEN_BYTES = 2048,
    STOCKSTILL_DATAGRAM_BYTES = 1232,  ///< no datagram is longer
    STOCKSTILL_MAX_HOSTED_PLAYERS = 256,
    STOCKSTILL_NO_DOOR = 0xFFFF,
};

typedef struct stockstill_client stockstill_client;

typedef struct stockstill_vec3 {
    float x, y, z;
} stockstill_vec3;

/// Never 0. An agent who is removed takes his id with him, so a stale id finds nobody.
typedef uint32_t stockstill_agent_id;
/// The game's own lasting id for a player. 0 is nobody.
typedef uint64_t stockstill_player_id;

// Generated from protocol/enumerations.toml by tools/generate.
typedef uint32_t stockstill_result;
enum {
    STOCKSTILL_OK = 0,
    STOCKSTILL_NOT_FOUND = 1,  ///< no such item, or no more of them: the usual end of a loop
    STOCKSTILL_BAD_ARGUMENT = 2,
    STOCKSTILL_BAD_SIZE = 3,  ///< a struct's `size` is unset, or it sets fields that this library is too old to know
    STOCKSTILL_BAD_ADDRESS = 4,
    STOCKSTILL_BAD_KEY = 5,
    STOCKSTILL_BAD_TOKEN = 6,
    STOCKSTILL_BAD_CALL = 7,  ///< not for this role, transport or state, or made from inside the line test
    STOCKSTILL_NOT_CONNECTED = 8,
    STOCKSTILL_TOO_MANY = 9,       ///< hosted players, or unanswered commands
    STOCKSTILL_SYSTEM_ERROR = 10,  ///< no memory, or no source of randomness
    STOCKSTILL_BAD_SAVE = 11,      ///< it is damaged, or of another world
    STOCKSTILL_FILE_ERROR = 12,    ///< a save's file could not be read or written
};

/// A yaw is the engine's own angle about its vertical, from -180 to 180.
typedef uint32_t stockstill_axes;
enum {
    STOCKSTILL_AXES_GLTF = 0,     ///< and Godot: metres, Y up, right-handed; yaw 0 faces +Z, and positive turns left
    STOCKSTILL_AXES_UNITY = 1,    ///< metres, Y up, left-handed; yaw 0 faces +Z, and positive turns right
    STOCKSTILL_AXES_UNREAL = 2,   ///< centimetres, Z up, left-handed; yaw 0 faces +X, and positive turns right
    STOCKSTILL_AXES_BLENDER = 3,  ///< metres, Z up, right-handed; yaw 0 faces -Y, and positive turns left
};

typedef uint32_t stockstill_transport;
enum {
    STOCKSTILL_TRANSPORT_UDP = 0,  ///< the library opens a socket
    STOCKSTILL_TRANSPORT_OWN = 1,  ///< the game carries the datagrams: see stockstill_take_datagram
};

typedef uint32_t stockstill_fov_axis;
enum {
    STOCKSTILL_FOV_AXIS_VERTICAL = 0,    ///< Unity, and Godot by default
    STOCKSTILL_FOV_AXIS_HORIZONTAL = 1,  ///< Unreal
};

typedef uint32_t stockstill_role;
enum {
    STOCKSTILL_ROLE_UNKNOWN = 0,
    STOCKSTILL_ROLE_PLAYER = 1,
    STOCKSTILL_ROLE_HOST = 2,       ///< the game's own server, which is trusted
    STOCKSTILL_ROLE_SPECTATOR = 3,  ///< neither watcher nor target; its camera only chooses what it is told of
};

typedef uint32_t stockstill_connection;
enum {
    STOCKSTILL_CONNECTION_DISCONNECTED = 0,
    STOCKSTILL_CONNECTION_CONNECTING = 1,
    /// and every archetype and door is known; CONNECTING again for a moment on a new level
    STOCKSTILL_CONNECTION_CONNECTED = 2,
};

/// stockstill_disconnection_text explains each.
typedef uint32_t stockstill_disconnection;
enum {
    STOCKSTILL_DISCONNECTION_NONE = 0,
    STOCKSTILL_DISCONNECTION_REQUESTED = 1,
    STOCKSTILL_DISCONNECTION_TOKEN_INVALID = 2,
    STOCKSTILL_DISCONNECTION_TOKEN_EXPIRED = 3,
    STOCKSTILL_DISCONNECTION_NO_ANSWER = 4,
    STOCKSTILL_DISCONNECTION_SERVER_FULL = 5,
    STOCKSTILL_DISCONNECTION_TIMED_OUT = 6,
    STOCKSTILL_DISCONNECTION_CLOSED_BY_SERVER = 7,
    STOCKSTILL_DISCONNECTION_VERSION_MISMATCH = 8,
    STOCKSTILL_DISCONNECTION_BAD_ROLE = 9,
    STOCKSTILL_DISCONNECTION_REPLACED = 10,
    STOCKSTILL_DISCONNECTION_SHUTTING_DOWN = 11,
    STOCKSTILL_DISCONNECTION_TOO_FAR_BEHIND = 12,
};

typedef uint32_t stockstill_behaviour;
enum {
    STOCKSTILL_BEHAVIOUR_UNKNOWN = 0,
    STOCKSTILL_BEHAVIOUR_GUARD = 1,
    STOCKSTILL_BEHAVIOUR_STALKER = 2,
};

/// From WAITING to DEAD a guard's, and from IDLE to FROZEN a stalker's. Both attack and can be stunned.
typedef uint32_t stockstill_state;
enum {
    STOCKSTILL_STATE_UNKNOWN = 0,
    STOCKSTILL_STATE_WAITING = 1,
    STOCKSTILL_STATE_PATROLLING = 2,
    STOCKSTILL_STATE_INVESTIGATING = 3,
    STOCKSTILL_STATE_CHASING = 4,
    STOCKSTILL_STATE_ATTACKING = 5,
    STOCKSTILL_STATE_SEARCHING = 6,
    STOCKSTILL_STATE_RETURNING = 7,
    STOCKSTILL_STATE_DEAD = 8,
    STOCKSTILL_STATE_IDLE = 9,
    STOCKSTILL_STATE_STALKING = 10,
    STOCKSTILL_STATE_LURKING = 11,
    STOCKSTILL_STATE_FROZEN = 12,
    STOCKSTILL_STATE_STUNNED = 13,
};

/// Why an agent changed state, skipped a marker, missed or is gone.
typedef uint32_t stockstill_reason;
enum {
    STOCKSTILL_REASON_UNKNOWN = 0,
    STOCKSTILL_REASON_SPAWNED = 1,
    STOCKSTILL_REASON_PAUSE_OVER = 2,
    STOCKSTILL_REASON_MARKER_REACHED = 3,
    STOCKSTILL_REASON_MARKER_UNREACHABLE = 4,
    STOCKSTILL_REASON_ROUTE_CHANGED = 5,
    STOCKSTILL_REASON_SAW_PLAYER = 6,
    STOCKSTILL_REASON_HEARD_NOISE = 7,
    STOCKSTILL_REASON_DAMAGED = 8,
    STOCKSTILL_REASON_IN_REACH = 9,
    STOCKSTILL_REASON_OUT_OF_REACH = 10,
    STOCKSTILL_REASON_LOST_SIGHT = 11,
    STOCKSTILL_REASON_TARGET_GONE = 12,
    STOCKSTILL_REASON_GAVE_UP = 13,
    STOCKSTILL_REASON_LEASHED = 14,
    STOCKSTILL_REASON_TARGET_UNREACHABLE = 15,
    STOCKSTILL_REASON_BACK_HOME = 16,
    STOCKSTILL_REASON_DISPLACED = 17,
    STOCKSTILL_REASON_KILLED = 18,
    STOCKSTILL_REASON_RESPAWNED = 19,
    STOCKSTILL_REASON_WATCHED = 20,
    STOCKSTILL_REASON_RELEASED = 21,
    STOCKSTILL_REASON_FOUND_PREY = 22,
    STOCKSTILL_REASON_NO_PREY = 23,
    STOCKSTILL_REASON_VIEW_AHEAD = 24,
    STOCKSTILL_REASON_VIEW_CLEAR = 25,
    STOCKSTILL_REASON_STUNNED = 26,
    STOCKSTILL_REASON_RECOVERED = 27,
    STOCKSTILL_REASON_TELEPORTED = 28,
    STOCKSTILL_REASON_STUCK = 29,
    STOCKSTILL_REASON_REMOVED = 30,
    STOCKSTILL_REASON_OUT_OF_INTEREST = 31,
    STOCKSTILL_REASON_BLOCKED = 32,          ///< something solid was in the way of a blow
    STOCKSTILL_REASON_PRESSURE_PEAKED = 33,  ///< he has frightened them enough for now
    STOCKSTILL_REASON_STALEMATE = 34,        ///< there is no unseen way to anyone
    STOCKSTILL_REASON_LULL_OVER = 35,        ///< he has waited as long as he meant to
    STOCKSTILL_REASON_ORDERED = 36,          ///< the host told him to
    STOCKSTILL_REASON_GLIMPSED = 37,         ///< he half saw someone, or the beam of a torch
    STOCKSTILL_REASON_CALLED = 38,           ///< another called him
    STOCKSTILL_REASON_BODY = 39,             ///< he found a body
    STOCKSTILL_REASON_DOOR = 40,             ///< he found a door open that should be shut
    STOCKSTILL_REASON_HIDING_PLACE = 41,     ///< he saw someone get into one, or heard or was shot from it
    STOCKSTILL_REASON_FINISHED = 42,         ///< he has carried out an order
    STOCKSTILL_REASON_TRANSITION = 43,       ///< the task of his authored mind called for it
    STOCKSTILL_REASON_RESTORED = 44,         ///< the match was restored from a save
};

typedef uint32_t stockstill_gait;
enum {
    STOCKSTILL_GAIT_UNKNOWN = 0,
    STOCKSTILL_GAIT_STAND = 1,
    STOCKSTILL_GAIT_WALK = 2,
    STOCKSTILL_GAIT_RUN = 3,
};

typedef uint32_t stockstill_attack_phase;
enum {
    STOCKSTILL_ATTACK_PHASE_NONE = 0,
    STOCKSTILL_ATTACK_PHASE_WIND_UP = 1,
    STOCKSTILL_ATTACK_PHASE_REST = 2,
};

/// Left and right are the agent's own, whatever the axes.
typedef uint32_t stockstill_turn_clip;
enum {
    STOCKSTILL_TURN_CLIP_NONE = 0,
    STOCKSTILL_TURN_CLIP_LEFT_90 = 1,
    STOCKSTILL_TURN_CLIP_LEFT_135 = 2,
    STOCKSTILL_TURN_CLIP_LEFT_180 = 3,
    STOCKSTILL_TURN_CLIP_RIGHT_90 = 4,
    STOCKSTILL_TURN_CLIP_RIGHT_135 = 5,
    STOCKSTILL_TURN_CLIP_RIGHT_180 = 6,
};

typedef uint32_t stockstill_door_state;
enum {
    STOCKSTILL_DOOR_STATE_UNKNOWN = 0,
    STOCKSTILL_DOOR_STATE_OPEN = 1,
    STOCKSTILL_DOOR_STATE_CLOSED = 2,
    STOCKSTILL_DOOR_STATE_LOCKED = 3,
};

/// With the fields of stockstill_command that each reads. A player may send the first four, if the world allows.
typedef uint32_t stockstill_command_kind;
enum {
    STOCKSTILL_COMMAND_KIND_UNKNOWN = 0,
    STOCKSTILL_COMMAND_KIND_NOISE = 1,               ///< position, amount (loudness; 1 carries 28 m), player
    STOCKSTILL_COMMAND_KIND_DAMAGE_AGENT = 2,        ///< agent, amount, position (of the muzzle), player, drawn_tick
    STOCKSTILL_COMMAND_KIND_USE_DOOR = 3,            ///< door, door_state (OPEN, CLOSED, or UNKNOWN to toggle)
    STOCKSTILL_COMMAND_KIND_RESPAWN = 4,             ///< player
    STOCKSTILL_COMMAND_KIND_SET_DOOR = 5,            ///< door, door_state
    STOCKSTILL_COMMAND_KIND_SET_ROUTE = 6,           ///< agent, route
    STOCKSTILL_COMMAND_KIND_STUN_AGENT = 7,          ///< agent, amount (seconds)
    STOCKSTILL_COMMAND_KIND_TELEPORT_AGENT = 8,      ///< agent, position, yaw_deg, is_unseen
    STOCKSTILL_COMMAND_KIND_SPAWN_AGENT = 9,         ///< name, archetype, position, yaw_deg, route, is_unseen
    STOCKSTILL_COMMAND_KIND_REMOVE_AGENT = 10,       ///< agent, is_unseen
    STOCKSTILL_COMMAND_KIND_SET_PLAYER_HEALTH = 11,  ///< player, amount
    STOCKSTILL_COMMAND_KIND_SET_PLAYER_FLAGS = 12,   ///< player, is_targetable, can_watch
    STOCKSTILL_COMMAND_KIND_REMOVE_PLAYER = 13,      ///< player
    STOCKSTILL_COMMAND_KIND_PAUSE = 14,
    STOCKSTILL_COMMAND_KIND_RESUME = 15,
    STOCKSTILL_COMMAND_KIND_RESET = 16,  ///< seed; starts a new round
    /// agent (0 for every stalker), name (hunting, ambushing or withdrawing), amount (seconds, or 0)
    STOCKSTILL_COMMAND_KIND_SET_PHASE = 17,
    STOCKSTILL_COMMAND_KIND_SET_LINK = 18,    ///< name (of the link), door_state (OPEN or CLOSED)
    STOCKSTILL_COMMAND_KIND_ADD_PREFAB = 19,  ///< file, name, position, yaw_deg; for the next LOAD_LEVEL
    /// file (a world, or empty), amount (how many prefabs were added for it), seed; answered once it has loaded
    STOCKSTILL_COMMAND_KIND_LOAD_LEVEL = 20,
    STOCKSTILL_COMMAND_KIND_SET_OBSTACLE = 21,  ///< name, position (of its centre), dimensions, yaw_deg, is_see_through
    STOCKSTILL_COMMAND_KIND_REMOVE_OBSTACLE = 22,  ///< name
    STOCKSTILL_COMMAND_KIND_SET_LIGHT = 23,        ///< name, amount (1 for on, 0 for off)
    STOCKSTILL_COMMAND_KIND_MOVE_TO = 24,          ///< agent, position; he walks there, and stays until released
    STOCKSTILL_COMMAND_KIND_RUN_TO = 25,           ///< agent, position; likewise, running
    STOCKSTILL_COMMAND_KIND_FACE = 26,             ///< agent, position; he stays until released
    /// agent, position, amount (seconds to look about once there, or 0 for 5)
    STOCKSTILL_COMMAND_KIND_INVESTIGATE = 27,
    STOCKSTILL_COMMAND_KIND_HUNT = 28,     ///< agent, player; until they die or leave
    STOCKSTILL_COMMAND_KIND_ACT = 29,      ///< agent, name (one of his archetype's activities), amount (seconds)
    STOCKSTILL_COMMAND_KIND_RELEASE = 30,  ///< agent; back to his own mind
    STOCKSTILL_COMMAND_KIND_SIGNAL = 31,   ///< agent (0 for all who listen for it), name
    /// agent, name (a key of his archetype), amount (its value; 1 for true, 0 for false)
    STOCKSTILL_COMMAND_KIND_SET_TUNING = 32,
    STOCKSTILL_COMMAND_KIND_SET_ARCHETYPE = 33,  ///< agent, archetype, is_unseen; the answer gives his new id
    STOCKSTILL_COMMAND_KIND_ASK_PATH = 34,       ///< agent (whose body walks it), position, to; a REPLY for each corner
    STOCKSTILL_COMMAND_KIND_ASK_FLOOR = 35,      ///< agent, position; a REPLY with the nearest floor that he can get to
    /// position, to; ACCEPTED if nothing opaque lies between, or else NO_CLEAR_LINE
    STOCKSTILL_COMMAND_KIND_ASK_LINE = 36,
    STOCKSTILL_COMMAND_KIND_ASK_WATCHERS = 37,  ///< agent; a REPLY for each player who sees him
};

/// The answer to a command. All but ACCEPTED and CONNECTION_LOST mean that nothing changed.
typedef uint32_t stockstill_outcome;
enum {
    STOCKSTILL_OUTCOME_UNKNOWN = 0,
    STOCKSTILL_OUTCOME_ACCEPTED = 1,
    STOCKSTILL_OUTCOME_MALFORMED = 2,
    STOCKSTILL_OUTCOME_NOT_ALLOWED = 3,
    STOCKSTILL_OUTCOME_OUT_OF_RANGE = 4,
    STOCKSTILL_OUTCOME_NO_CLEAR_LINE = 5,
    STOCKSTILL_OUTCOME_TOO_OFTEN = 6,
    STOCKSTILL_OUTCOME_TOO_SOON = 7,
    STOCKSTILL_OUTCOME_TOO_OLD = 8,
    STOCKSTILL_OUTCOME_STALE_ROUND = 9,
    STOCKSTILL_OUTCOME_NO_SUCH_AGENT = 10,
    STOCKSTILL_OUTCOME_NO_SUCH_PLAYER = 11,
    STOCKSTILL_OUTCOME_NO_SUCH_DOOR = 12,
    STOCKSTILL_OUTCOME_NO_SUCH_ROUTE = 13,
    STOCKSTILL_OUTCOME_NO_SUCH_ARCHETYPE = 14,
    STOCKSTILL_OUTCOME_NAME_TAKEN = 15,
    STOCKSTILL_OUTCOME_OFF_THE_FLOOR = 16,
    STOCKSTILL_OUTCOME_DOOR_LOCKED = 17,
    STOCKSTILL_OUTCOME_INVULNERABLE = 18,
    STOCKSTILL_OUTCOME_WRONG_STATE = 19,
    STOCKSTILL_OUTCOME_PAUSED = 20,
    STOCKSTILL_OUTCOME_FULL = 21,
    STOCKSTILL_OUTCOME_CONNECTION_LOST = 22,  ///< it may or may not have been carried out
    STOCKSTILL_OUTCOME_DOOR_BLOCKED = 23,     ///< an agent is opening the door, or standing in it
    STOCKSTILL_OUTCOME_NO_SUCH_PHASE = 24,
    STOCKSTILL_OUTCOME_NO_SUCH_LINK = 25,
    STOCKSTILL_OUTCOME_BAD_LEVEL = 26,  ///< it did not load: see stockstill_level_problems
    STOCKSTILL_OUTCOME_NO_SUCH_OBSTACLE = 27,
    STOCKSTILL_OUTCOME_NO_SUCH_LIGHT = 28,
    STOCKSTILL_OUTCOME_IN_VIEW = 29,  ///< it was to be unseen, and a player could see it
    STOCKSTILL_OUTCOME_NO_SUCH_ACTIVITY = 30,
    STOCKSTILL_OUTCOME_NO_SUCH_SIGNAL = 31,
    STOCKSTILL_OUTCOME_NO_SUCH_TUNING = 32,  ///< his archetype has no such key, or it cannot change while he lives
    STOCKSTILL_OUTCOME_NO_PATH = 33,
};

/// With the fields of stockstill_event that each sets.
typedef uint32_t stockstill_event_type;
enum {
    STOCKSTILL_EVENT_TYPE_UNKNOWN = 0,
    STOCKSTILL_EVENT_TYPE_STATE = 1,              ///< agent, from_state, to_state, reason, player (his target)
    STOCKSTILL_EVENT_TYPE_MARKER_REACHED = 2,     ///< agent, route, order; only a host is told
    STOCKSTILL_EVENT_TYPE_MARKER_SKIPPED = 3,     ///< agent, route, order, reason; only a host is told
    STOCKSTILL_EVENT_TYPE_HIT = 4,                ///< agent, player, amount (damage), position, struck_tick
    STOCKSTILL_EVENT_TYPE_TURN = 5,               ///< agent, turn_clip, amount (degrees, signed as a yaw), player
    STOCKSTILL_EVENT_TYPE_DOOR = 6,               ///< door, door_state
    STOCKSTILL_EVENT_TYPE_NOISE = 7,              ///< position, amount (loudness), player
    STOCKSTILL_EVENT_TYPE_AGENT_DAMAGED = 8,      ///< agent, amount (damage), player
    STOCKSTILL_EVENT_TYPE_REWIND = 9,             ///< agent, player (who held him), position, amount (distance)
    STOCKSTILL_EVENT_TYPE_PLAYER_JOINED = 10,     ///< player
    STOCKSTILL_EVENT_TYPE_PLAYER_LEFT = 11,       ///< player
    STOCKSTILL_EVENT_TYPE_PLAYER_DIED = 12,       ///< player
    STOCKSTILL_EVENT_TYPE_PLAYER_RESPAWNED = 13,  ///< player
    STOCKSTILL_EVENT_TYPE_ROUND = 14,             ///< round
    STOCKSTILL_EVENT_TYPE_PAUSED = 15,
    STOCKSTILL_EVENT_TYPE_RESUMED = 16,
    STOCKSTILL_EVENT_TYPE_APPEARED = 17,  ///< agent: spawn his figure
    STOCKSTILL_EVENT_TYPE_GONE = 18,      ///< agent, reason (removed or out of interest): destroy it
    /// command, outcome, agent (the one spawned or replaced), name (of the field that is OUT_OF_RANGE)
    STOCKSTILL_EVENT_TYPE_ANSWER = 19,
    /// agent, player, position. His blow falls in this frame: play its sound. For the victim and the host. A HIT or a
    /// MISS follows.
    STOCKSTILL_EVENT_TYPE_BLOW = 20,
    STOCKSTILL_EVENT_TYPE_MISS = 21,       ///< agent, player, reason, position, struck_tick
    STOCKSTILL_EVENT_TYPE_STALEMATE = 22,  ///< agent, player (whose view keeps him off)
    STOCKSTILL_EVENT_TYPE_PRESSURE = 23,   ///< player, amount (from 0 to 1, in steps of 0.05)
    /// another level has begun: the archetypes and doors are its own, and no pose stands
    STOCKSTILL_EVENT_TYPE_LEVEL = 24,
    /// agent, position (that he calls the others to), player (whom he saw, if anyone)
    STOCKSTILL_EVENT_TYPE_CALL = 25,
    STOCKSTILL_EVENT_TYPE_FOUND = 26,  ///< agent, reason (BODY or DOOR), position
    /// agent, name (of the hiding place), position, player (who was in it, if anyone)
    STOCKSTILL_EVENT_TYPE_HIDING_PLACE_OPENED = 27,
    /// agent, name (of the order), reason (FINISHED, or why not); only a host is told
    STOCKSTILL_EVENT_TYPE_ORDER_ENDED = 28,
    STOCKSTILL_EVENT_TYPE_STATE_ENTERED = 29,  ///< agent, name (of the state of his authored mind), player (his target)
    /// command, position, amount (distance), player; each comes before the command's ANSWER
    STOCKSTILL_EVENT_TYPE_REPLY = 30,
};

typedef uint32_t stockstill_link_kind;
enum {
    STOCKSTILL_LINK_KIND_UNKNOWN = 0,
    STOCKSTILL_LINK_KIND_LADDER = 1,
    STOCKSTILL_LINK_KIND_DROP = 2,
    STOCKSTILL_LINK_KIND_JUMP = 3,
    STOCKSTILL_LINK_KIND_CRAWL = 4,
};

/// Which enumeration a value belongs to, for stockstill_name_of.
typedef uint32_t stockstill_enum;
enum {
    STOCKSTILL_ENUM_RESULT = 0,
    STOCKSTILL_ENUM_AXES = 1,
    STOCKSTILL_ENUM_TRANSPORT = 2,
    STOCKSTILL_ENUM_FOV_AXIS = 3,
    STOCKSTILL_ENUM_ROLE = 4,
    STOCKSTILL_ENUM_CONNECTION = 5,
    STOCKSTILL_ENUM_DISCONNECTION = 6,
    STOCKSTILL_ENUM_BEHAVIOUR = 7,
    STOCKSTILL_ENUM_STATE = 8,
    STOCKSTILL_ENUM_REASON = 9,
    STOCKSTILL_ENUM_GAIT = 10,
    STOCKSTILL_ENUM_ATTACK_PHASE = 11,
    STOCKSTILL_ENUM_TURN_CLIP = 12,
    STOCKSTILL_ENUM_DOOR_STATE = 13,
    STOCKSTILL_ENUM_COMMAND_KIND = 14,
    STOCKSTILL_ENUM_OUTCOME = 15,
    STOCKSTILL_ENUM_EVENT_TYPE = 16,
    STOCKSTILL_ENUM_LINK_KIND = 17,
};
// End of generated code.

/// The end of a constant's name in lower case, such as "frozen", or "" if there is no such value. Never freed.
STOCKSTILL_EXPORT const char* stockstill_name_of(stockstill_enum enumeration, uint32_t value);
/// A sentence that gives the cause and the cure, or "" if there is no such value. Never freed.
STOCKSTILL_EXPORT const char* stockstill_disconnection_text(stockstill_disconnection disconnection);
/// The STOCKSTILL_VERSION of the library that was loaded.
STOCKSTILL_EXPORT uint32_t stockstill_version(void);

// ---- A client -------------------------------------------------------------------------------------------------------

typedef struct stockstill_config {
    uint32_t size;
    stockstill_axes axes;            ///< GLTF by default
    stockstill_transport transport;  ///< UDP by default
} stockstill_config;

/// Like every _init function, it takes the struct's sizeof, and fills in that and the defaults.
STOCKSTILL_EXPORT stockstill_result stockstill_config_init(stockstill_config* config, uint32_t size);

/// A null `config` means the defaults.
STOCKSTILL_EXPORT stockstill_result stockstill_create(const stockstill_config* config, stockstill_client** client);
/// Disconnects first. It does nothing with null, or from inside the line test.
STOCKSTILL_EXPORT void stockstill_destroy(stockstill_client* client);
/// What was wrong with this client's last failed call, or with its socket, or "". Valid until the client's next call.
STOCKSTILL_EXPORT const char* stockstill_last_error(const stockstill_client* client);

// ---- Connecting -----------------------------------------------------------------------------------------------------

/// A token admits one connection, once, and fixes its role and its player.
typedef struct stockstill_token_request {
    uint32_t size;
    stockstill_role role;         ///< PLAYER by default
    stockstill_player_id player;  ///< 0, the default, has the server choose one
    uint64_t now_unix_s;          ///< 0, the default, reads the system's clock
    uint32_t lifetime_s;          ///< 30 by default; it must be the server's token lifetime
    int32_t timeout_s;            ///< the silence that ends the connection: 5 by default, negative for never
    /// Up to 32 addresses with commas between, tried in turn: "127.0.0.1:7717" (the default), "[::1]:7717" or
    /// "localhost:7717". Other host names need stockstill_resolve.
    const char* servers;
    const char* key;  ///< as `stockstill keygen` prints it; null or "", the default, is the development key
} stockstill_token_request;

STOCKSTILL_EXPORT stockstill_result stockstill_token_request_init(stockstill_token_request* request, uint32_t size);

/// For a backend or a game server: writes a token of STOCKSTILL_TOKEN_BYTES, to be sent to its player in private.
STOCKSTILL_EXPORT stockstill_result stockstill_mint_token(const stockstill_token_request* request, uint8_t* token,
                                                          uint32_t capacity);
/// Turns "name:port" into an address, for which STOCKSTILL_NAME_BYTES are enough. It WAITS for the name service, so
/// call it behind a loading screen or on a thread of your own.
STOCKSTILL_EXPORT stockstill_result stockstill_resolve(const char* name_and_port, char* address, uint32_t capacity);

/// Ends any connection, and starts one at the next update. The token is raw bytes, or those in base64.
STOCKSTILL_EXPORT stockstill_result stockstill_connect(stockstill_client* client, const void* token, uint32_t length);
/// For development, and for a host. The client mints its own token, and another for the same player whenever it needs
/// one, so it stays CONNECTING until it gets through or is turned away for good. Whoever has the key can be anyone:
/// never ship one to players. A null `request` means the defaults.
STOCKSTILL_EXPORT stockstill_result stockstill_connect_with_key(stockstill_client* client,
                                                                const stockstill_token_request* request);
/// As on any loss of the connection, every agent is then GONE and every open command answered CONNECTION_LOST.
STOCKSTILL_EXPORT stockstill_result stockstill_disconnect(stockstill_client* client);

/// The connection, the match and the client's own player, as of the last update.
typedef struct stockstill_status {
    uint32_t size;
    stockstill_connection connection;
    /// Why the last attempt ended; NONE on calling connect, and when connected.
    stockstill_disconnection disconnection;
    uint32_t needs_token;         ///< trying again may help: get a token for `player`, and connect
    stockstill_player_id player;  ///< kept when the connection ends
    uint64_t world_hash;          ///< as `stockstill check` prints it, to notice a wrong level
    double drawn_tick;            ///< the moment that this frame shows
    double round_time_s;          ///< with pauses left out
    stockstill_role role;
    uint32_t tick_hz;
    uint32_t round;
    uint32_t is_paused;
    float health;  ///< this and the next two are of the client's own player
    uint32_t is_dead;
    uint32_t can_watch;
    uint32_t agent_count;  ///< of those that this client is told of
    uint32_t archetype_count;
    uint32_t door_count;
    float round_trip_s;
    float jitter_s;
    float loss;           ///< the share of the server's datagrams lost lately
    float drawn_delay_s;  ///< how far the drawn world is behind the server's
    uint64_t bytes_received;
    uint64_t bytes_sent;
    float light;         ///< on the client's own player, from 0 to 1, for a light meter
    uint32_t is_hidden;  ///< they are in a hiding place that nobody has opened
} stockstill_status;

STOCKSTILL_EXPORT stockstill_result stockstill_get_status(const stockstill_client* client, stockstill_status* status);

// ---- Each frame -----------------------------------------------------------------------------------------------------

/// A player's body and camera.
typedef struct stockstill_pose {
    uint32_t size;
    stockstill_vec3 feet;
    stockstill_vec3 camera_position;
    stockstill_vec3 camera_forward;  ///< of any length; it has no default
    stockstill_vec3 camera_up;       ///< the top of the screen, of any length, not along `camera_forward`; no default
    float fov_deg;                   ///< from edge to edge; 60 by default
    stockstill_fov_axis fov_axis;    ///< VERTICAL by default
    float aspect;                    ///< width over height; 16:9 by default
    float view_range;                ///< how far they can see now, in darkness or fog; infinite by default
    float visibility;                ///< from 0 to 1, the default: scales how far off guards see them, as light does
    uint32_t is_crouching;
    uint32_t has_eyes_closed;  ///< a blink, a blindfold, a full-screen menu: a target, and not a watcher
    uint32_t is_bodiless;      ///< for a host alone: a security camera, which watches and is never a target
    uint32_t has_torch;  ///< it is lit, and points along `camera_forward`: it shows them, and its beam draws a look
} stockstill_pose;

STOCKSTILL_EXPORT stockstill_result stockstill_pose_init(stockstill_pose* pose, uint32_t size);

/// Returns non-zero if nothing opaque lies between two points, of which `from` is not always the camera. Agents,
/// players and glass must not count. It is called only from inside stockstill_update, and may call only the library's
/// functions that take a const client, or none.
typedef uint32_t (*stockstill_line_test)(void* context, const stockstill_vec3* from, const stockstill_vec3* to);

/// Gives the library the game's ray cast; null takes it away. Without one a stalker may be seen to slide, though he
/// still never strikes while he is on the screen.
STOCKSTILL_EXPORT stockstill_result stockstill_set_line_test(stockstill_client* client, stockstill_line_test is_clear,
                                                             void* context);
/// The pose that the next frame is drawn from. It stands until the next call.
STOCKSTILL_EXPORT stockstill_result stockstill_set_pose(stockstill_client* client, const stockstill_pose* pose);
/// The next update draws every held stalker where the server has him. That is a jump, so call it for a frame that the
/// player cannot see, such as a flicker of the lights. Unlike `has_eyes_closed`, it does not let him move.
STOCKSTILL_EXPORT stockstill_result stockstill_release_holds(stockstill_client* client);
/// For a host: one of its players as they were `age_s` before the next update. The first call makes them join.
STOCKSTILL_EXPORT stockstill_result stockstill_feed_player(stockstill_client* client, stockstill_player_id player,
                                                           const stockstill_pose* pose, float age_s);
/// Once a frame, after the camera is final: receives, works out what to draw, and sends. `now_s` is from any clock
/// that keeps real time and never goes back.
STOCKSTILL_EXPORT stockstill_result stockstill_update(stockstill_client* client, double now_s);
/// Such a clock.
STOCKSTILL_EXPORT double stockstill_clock_s(void);

// ---- What to draw ---------------------------------------------------------------------------------------------------

/// An agent as he should be drawn in this frame. A stalker held on the screen is FROZEN, with no velocity and the gait
/// that he had.
typedef struct stockstill_agent {
    uint32_t size;
    stockstill_agent_id id;
    uint32_t archetype;  ///< an index for stockstill_get_archetype
    stockstill_behaviour behaviour;
    char name[STOCKSTILL_NAME_BYTES];

    stockstill_vec3 position;  ///< between his feet
    stockstill_vec3 velocity;  ///< a second
    stockstill_vec3 forward;   ///< `yaw_deg` as a direction
    float yaw_deg;
    stockstill_gait gait;
    uint32_t jumps;  ///< changes whenever he did not walk to where he is: reset trails, cloth and smoothing

    stockstill_state state;
    stockstill_reason reason;  ///< for entering it
    int64_t state_start_tick;
    stockstill_player_id target;
    float state_time_s;  ///< since `state_start_tick`, with pauses left out
    stockstill_attack_phase attack_phase;
    float attack_time_s;  ///< since that phase began, likewise
    float health;
    float awareness;  ///< a guard's, from 0 to 1

    // The rest is a stalker's. A guard with `has_gaze` has the look, the head and the turn too.
    uint32_t is_held;              ///< kept at the pose in which this player caught him
    stockstill_player_id look_at;  ///< whose eye he looks into, or 0
    stockstill_vec3 look_point;    ///< that eye
    float head_yaw_deg;            ///< relative to his body
    float head_pitch_deg;          ///< positive is up, whatever the axes
    float lean;                    ///< from 0, upright, to 1, stooped
    /// `yaw_deg` already includes the turn, so discard or warp the clip's own rotation, or he turns twice.
    stockstill_turn_clip turn_clip;
    float turn_start_yaw_deg;
    float turn_angle_deg;  ///< signed as a yaw
    float turn_progress;   ///< from 0 to 1 through the clip
    /// How far a held stalker is drawn from where the server has frozen him, and so from where others may see him.
    /// Usually 0. See stockstill_release_holds.
    float hold_error;

    float opacity;  ///< of any agent: it falls from 1 to 0 before he is too far off to be told of, so fade him by it
    /// What he is doing, more finely than `state` says: "flanking", "suspicious", a designer's own activity and so on,
    /// or else his state's name.
    char activity[STOCKSTILL_NAME_BYTES];

    // Of any agent, while he is on a ladder, a drop, a jump or a crawl. Otherwise all of these are 0.
    stockstill_link_kind link_kind;
    float link_progress;         ///< from 0 at `link_entry` to 1 at `link_exit`
    stockstill_vec3 link_entry;  ///< where he left the floor
    stockstill_vec3 link_exit;   ///< where he will meet it again: he is climbing up if this is the higher
    char link[STOCKSTILL_NAME_BYTES];
} stockstill_agent;

/// A kind of agent, as the world file defines it.
typedef struct stockstill_archetype {
    uint32_t size;
    uint32_t index;
    stockstill_behaviour behaviour;
    char name[STOCKSTILL_NAME_BYTES];
    char user_data[STOCKSTILL_USER_DATA_BYTES];  ///< the designer's own text, such as the path of a prefab
    float radius;
    float height;
    float stooped_height;
    float max_health;
    float walk_speed;
    float run_speed;
    float wind_up_s;
    float rest_s;
    float turn_90_s;
    float turn_135_s;
    float turn_180_s;
} stockstill_archetype;

typedef struct stockstill_door {
    uint32_t size;
    uint32_t index;
    char name[STOCKSTILL_NAME_BYTES];
    stockstill_vec3 centre;
    stockstill_vec3 dimensions;  ///< of its box when shut, along each axis, before it is turned
    float yaw_deg;               ///< how far that box is turned about its centre
    stockstill_door_state state;
    float progress;           ///< from 0, shut, to 1, open; it hides nothing once above 0
    uint32_t is_see_through;  ///< it hides nothing even when shut
} stockstill_door;

/// See stockstill_event_type for the fields that each type sets.
typedef struct stockstill_event {
    uint32_t size;
    stockstill_event_type type;
    int64_t tick;
    int64_t struck_tick;
    uint64_t command;  ///< the number that stockstill_send_command gave
    stockstill_player_id player;
    stockstill_agent_id agent;
    stockstill_state from_state;
    stockstill_state to_state;
    stockstill_reason reason;
    stockstill_turn_clip turn_clip;
    uint32_t door;  ///< an index for stockstill_get_door, or STOCKSTILL_NO_DOOR
    stockstill_door_state door_state;
    stockstill_outcome outcome;
    stockstill_vec3 position;
    float amount;
    uint32_t round;
    int32_t order;
    char route[STOCKSTILL_NAME_BYTES];
    char name[STOCKSTILL_NAME_BYTES];
} stockstill_event;

/// Each event once, in order, when the drawn world reaches its tick; answers do not wait. NOT_FOUND when none is left.
STOCKSTILL_EXPORT stockstill_result stockstill_poll_event(stockstill_client* client, stockstill_event* event);

/// These count from 0, and return NOT_FOUND past the end. An agent's index may change at each update.
STOCKSTILL_EXPORT stockstill_result stockstill_get_agent(const stockstill_client* client, uint32_t index,
                                                         stockstill_agent* agent);
STOCKSTILL_EXPORT stockstill_result stockstill_get_archetype(const stockstill_client* client, uint32_t index,
                                                             stockstill_archetype* archetype);
STOCKSTILL_EXPORT stockstill_result stockstill_get_door(const stockstill_client* client, uint32_t index,
                                                        stockstill_door* door);

STOCKSTILL_EXPORT stockstill_result stockstill_find_agent(const stockstill_client* client, stockstill_agent_id id,
                                                          stockstill_agent* agent);
STOCKSTILL_EXPORT stockstill_result stockstill_find_door(const stockstill_client* client, const char* name,
                                                         stockstill_door* door);

// ---- Commands -------------------------------------------------------------------------------------------------------

/// See stockstill_command_kind for the fields that each kind reads.
typedef struct stockstill_command {
    uint32_t size;
    stockstill_command_kind kind;
    stockstill_player_id player;  ///< who did it, or whom it is about; a player's own connection leaves it 0
    int64_t drawn_tick;           ///< the tick on the shooter's screen; 0, the default, is this client's
    uint64_t seed;
    stockstill_agent_id agent;
    uint32_t door;
    stockstill_door_state door_state;
    stockstill_vec3 position;
    float yaw_deg;
    float amount;
    uint32_t is_targetable;  ///< 1 by default
    uint32_t can_watch;      ///< 1 by default
    char name[STOCKSTILL_NAME_BYTES];
    char archetype[STOCKSTILL_NAME_BYTES];
    char route[STOCKSTILL_NAME_BYTES];  ///< "" or "None" for no route
    char file[STOCKSTILL_PATH_BYTES];   ///< a path in the server's folder
    stockstill_vec3 dimensions;         ///< of an obstacle along each axis, before `yaw_deg` turns it about its centre
    uint32_t is_see_through;
    stockstill_vec3 to;
    uint32_t is_unseen;  ///< refuse it with IN_VIEW unless no player could see it happen
} stockstill_command;

STOCKSTILL_EXPORT stockstill_result stockstill_command_init(stockstill_command* command, uint32_t size);

/// The command survives loss, is carried out at most once, and gets exactly one ANSWER event, which carries the
/// number, never 0, that is written to `number` unless that is null.
STOCKSTILL_EXPORT stockstill_result stockstill_send_command(stockstill_client* client,
                                                            const stockstill_command* command, uint64_t* number);

/// Why the last LOAD_LEVEL that was answered BAD_LEVEL failed, one problem to a line, or "". Valid until the client's
/// next call that is not given a const client.
STOCKSTILL_EXPORT const char* stockstill_level_problems(const stockstill_client* client);

// ---- The game's own transport ---------------------------------------------------------------------------------------

/// Already encrypted. The transport may lose, repeat and reorder datagrams, but must keep each one whole.
typedef struct stockstill_datagram {
    uint32_t size;
    uint32_t length;
    char address[STOCKSTILL_NAME_BYTES];  ///< the server that it is for
    uint8_t bytes[STOCKSTILL_DATAGRAM_BYTES];
} stockstill_datagram;

/// The next datagram to send, or NOT_FOUND. Take them all after each update, and after disconnecting.
STOCKSTILL_EXPORT stockstill_result stockstill_take_datagram(stockstill_client* client, stockstill_datagram* datagram);
/// Hands over a datagram from the server, with when it arrived by the clock of stockstill_update.
STOCKSTILL_EXPORT stockstill_result stockstill_give_datagram(stockstill_client* client, const void* bytes,
                                                             uint32_t length, double now_s);

#ifdef __cplusplus
}
#endif

#endif
