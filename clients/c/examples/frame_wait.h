// Stands in for an engine's wait between frames.
#ifndef FRAME_WAIT_H
#define FRAME_WAIT_H

#ifdef _WIN32
#include <windows.h>

static void wait_for_next_frame(void) {
    Sleep(16);
}
#else
#include <poll.h>

static void wait_for_next_frame(void) {
    poll(0, 0, 16);
}
#endif

#endif
