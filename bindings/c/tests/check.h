// What the tests assert of a call.
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hideseek.h"

static void expect(hideseek_status found, hideseek_status wanted, const char *words, int line) {
    if (found == wanted && strstr(hideseek_last_error(), words)) return;
    fprintf(stderr, "line %d: status %d, and the last error is: %s\n", line, (int)found, hideseek_last_error());
    abort();
}

#define FAILS(call, status, words) expect(call, HIDESEEK_STATUS_##status, words, __LINE__)
#define OK(call) FAILS(call, OK, "")
